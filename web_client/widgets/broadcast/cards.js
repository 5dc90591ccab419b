/** What fills the picture when no game does: the sign-up, the bracket or table, and the podium. */
import { minerIcon } from '../../games/caves/painter/icons.js';
import { h } from '../../lib/dom.js';
import { listNames } from '../../lib/format.js';
import { countdownTo } from '../../lib/start_time.js';
import { route, shareUrl } from '../../session/router.js';
import { isCup } from '../../session/tournament/heats.js';
import { isElimination, isPremiere, isQualifying } from '../../session/tournament/state.js';
import { describe } from '../../session/tournament/words.js';
import { fittedBracket } from '../tournament/bracket.js';
import { groupTable } from '../tournament/groups.js';
import { heatsOnAir } from '../tournament/heats.js';
import { qualifyingTable, windowStatus } from '../tournament/qualifying.js';
import { podium, standingsTable } from '../tournament/standings.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */

const ROSTER_PLACES = 32;
const TABLE_ROWS = 10;

/** @param {Tournament} tournament */
const isInGroups = ({ matches }) => matches.some(({ group, state }) => group && state !== 'done');

/** @type {(title: Child, lead: Child, body: Child) => Child} */
const card = (title, lead, body) => [
  h('h1', { class: 'clip' }, title),
  h('p', { class: 'cast-lead clip' }, lead),
  h('div', { class: 'cast-card-body' }, body),
];

/**
 * One of the pages that a long list is shown in by turns.
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 * @param {number} turn
 */
export function pageOf(items, size, turn) {
  const first = (turn % Math.max(1, Math.ceil(items.length / size))) * size;
  return items.slice(first, first + size);
}

/** @type {(tournament: Tournament, joinUrl: string | null) => HTMLElement} */
function invitation({ id, sign_up_open: open }, joinUrl) {
  const url = joinUrl || shareUrl(route(['tournament', id]));
  return h(
    'div',
    { class: 'cast-invitation' },
    h('h2', {}, open ? 'Scan to enter' : 'Scan to follow'),
    h('img', { src: `api/qr?text=${encodeURIComponent(url)}`, alt: 'QR code of the address' }),
    h('p', {}, url.replace(/^https?:\/\//, '').replace('#', '\n#')),
  );
}

/** @type {(tournament: Tournament, turn: number, joinUrl: string | null) => Child} */
function signUp(tournament, turn, joinUrl) {
  const shown = pageOf(tournament.entrants, ROSTER_PLACES, turn);
  const places = Array.from({ length: ROSTER_PLACES }, (_, i) => shown.at(i)).map((entrant) =>
    entrant
      ? h('li', {}, minerIcon(entrant.id), h('span', { class: 'clip', dir: 'auto' }, entrant.name))
      : h('li', { class: 'vacant' }),
  );
  return h(
    'div',
    { class: 'cast-sign-up' },
    h('ol', { class: 'cast-roster' }, places),
    invitation(tournament, joinUrl),
  );
}

/** @type {(tournament: Tournament, turn: number) => Child} The bracket, or the table. */
export function progress(tournament, turn) {
  if (tournament.state === 'signup') return null;
  if (isQualifying(tournament) || isPremiere(tournament)) {
    const rows = pageOf(tournament.qualifying, TABLE_ROWS, turn);
    return rows.length > 0 && qualifyingTable(tournament, { rows });
  }
  if (isInGroups(tournament)) {
    const groups = pageOf(tournament.groups, tournament.settings.group_size > 4 ? 2 : 4, turn);
    return h(
      'div',
      { class: 'cast-groups' },
      groups.map((group) => groupTable(group)),
    );
  }
  if (isCup(tournament)) return heatsOnAir(tournament, turn);
  if (isElimination(tournament)) return fittedBracket(tournament, turn);
  const standings = pageOf(tournament.standings, TABLE_ROWS, turn);
  return standingsTable({ ...tournament, standings });
}

/** @param {Tournament} tournament The podium, with a miner on each step. */
function ceremony(tournament) {
  const steps = podium(tournament);
  steps.querySelectorAll('.icon').forEach((icon, place) => icon.after(minerIcon(place)));
  return steps;
}

/** @type {(tournament: Tournament | undefined, turn: number, joinUrl: string | null) => Child} */
export function cardFor(tournament, turn, joinUrl) {
  if (!tournament) return card('Stand by', 'Waiting for the tournament', null);
  const lead = describe(tournament);
  if (tournament.called_off) return card('Called off', tournament.called_off, null);
  if (tournament.state === 'signup') {
    const at = tournament.on_air_at ?? tournament.settings.starts_at;
    const title = at ? ['Starting in ', countdownTo(at)] : 'Starting soon';
    return card(title, lead, signUp(tournament, turn, joinUrl));
  }
  if (tournament.state === 'finished') {
    const champions = tournament.podium.filter(({ rank }) => rank === 1).map(({ name }) => name);
    return card(
      champions.length ? `${listNames(champions, ' & ')} wins` : 'Finished',
      lead,
      ceremony(tournament),
    );
  }
  if (isQualifying(tournament)) {
    const body = progress(tournament, turn) || signUp(tournament, turn, joinUrl);
    return card(
      isPremiere(tournament) ? 'The premiere' : 'The qualifier',
      windowStatus(tournament),
      body,
    );
  }
  if (isInGroups(tournament)) return card('The groups', lead, progress(tournament, turn));
  const title = isCup(tournament)
    ? 'The heats'
    : isElimination(tournament)
      ? 'The bracket'
      : 'The standings';
  return card(tournament.paused ? 'Play is paused' : title, lead, progress(tournament, turn));
}
