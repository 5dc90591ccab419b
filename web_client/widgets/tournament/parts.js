/** What the public pages and the organiser's have in common. */
import { badge, button } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { route, shareUrl } from '../../session/router.js';
import { isCup } from '../../session/tournament/heats.js';
import { apiPath, isElimination } from '../../session/tournament/state.js';
import { describe } from '../../session/tournament/words.js';
import { download } from '../share.js';
import { bracket } from './bracket.js';
import { groupBoard } from './groups.js';
import { createHeatBoard } from './heats.js';
import { matchCard } from './match_card.js';
import { standingsTable } from './standings.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Match, Summary, Tournament } from '../../session/tournament/state.js' */

/** @param {string} id */
export const publicLink = (id) => shareUrl(route(['tournament', id]));

/** @param {Summary} tournament */
export function stateBadge(tournament) {
  const { state, paused, settings, qualifier } = tournament;
  if (tournament.called_off) return badge('Called off', 'bad');
  if (tournament.on_air_at) return badge('Starting', 'live');
  if (state === 'signup') return badge(settings.sign_up ? 'Sign-up open' : 'Not started', 'good');
  if (state === 'finished') return badge('Finished');
  if (!paused && qualifier?.phase === 'open') return badge('Open to play', 'good');
  if (!paused && qualifier?.phase === 'sealed') return badge('Sealed', 'amber');
  return paused ? badge('Paused', 'amber') : badge('Live', 'live');
}

/** @type {(tournament: Summary, href: string, note: Child) => HTMLElement} For a list. */
export const tournamentCard = (tournament, href, note) =>
  h(
    'a',
    { class: 'card glowing event-card stack tight', href, 'data-key': tournament.id },
    h('div', { class: 'row spread' }, h('h2', {}, tournament.name), stateBadge(tournament)),
    h('p', { class: 'muted' }, describe(tournament)),
    note && h('p', { class: 'row tight' }, note),
  );

/** @returns {Promise<Summary[]>} A server holds no more than one page can. */
export const listTournaments = async () =>
  (await api.get('api/tournaments', { limit: 200, explain: true })).items;

/**
 * @param {Summary} tournament
 * @param {import('../../net/api.js').Api} [organiser] Gets them without the delay.
 */
export function downloads({ id }, organiser) {
  const files = [
    ['Standings CSV', 'standings.csv', 'standings.csv'],
    ['Standings JSON', 'standings', 'standings.json'],
    ['Archive', 'archive', 'archive.json'],
  ];
  const links = files.map(([text, path, name]) => {
    const label = [icon('download'), text];
    if (!organiser) return button(label, apiPath(id, path), 'small', { download: `${id}-${name}` });
    const save = async () =>
      download(`${id}-${name}`, new Blob([await organiser.bytes(apiPath(id, `admin/${path}`))]));
    return button(label, save, 'small');
  });
  return h('div', { class: 'row' }, links);
}

/** @param {Tournament} tournament Nothing until a game has been played. */
export function highlightsButton({ id, matches }) {
  async function film() {
    const { filmHighlights } = await import('../video/highlights.js');
    void filmHighlights(id);
  }
  return (
    matches.some(({ games }) => games.length > 0) &&
    button([icon('film'), 'Highlights'], film, 'small', { 'data-key': 'highlights' })
  );
}

/**
 * The bracket, or else the table and one round's matches. It keeps its scroll position and its
 * round from one update to the next.
 * @param {(match: Match) => unknown} onSelect
 */
export function createDraw(onSelect) {
  const scroller = h('div', { class: 'event-bracket', tabindex: 0, role: 'group' });
  scroller.setAttribute('aria-label', 'Bracket');
  const rounds = h('div', { class: 'event-table' });
  const groups = h('div', { class: 'event-slot stack' });
  /** @type {Set<number>} The groups whose matches are on show. */
  const unfolded = new Set();
  const element = h('section', { class: 'panel stack event-draw', hidden: true });
  /** @type {number | undefined} Until one is chosen, the round being played. */
  let chosenRound;

  /** @type {(tournament: Tournament, own: number | undefined) => void} */
  function showTable(tournament, own) {
    const { matches, standings } = tournament;
    const paired = matches.filter(({ players }) => players.some(Boolean));
    const last = paired.at(-1)?.round ?? 1;
    const current = standings.length ? paired.find(({ state }) => state !== 'done')?.round : 1;
    const round = Math.min(chosenRound ?? current ?? last, last);
    const turn = (/** @type {number} */ offset) => {
      chosenRound = offset + 1;
      showTable(tournament, own);
    };
    const cards = paired
      .filter((match) => match.round === round)
      .map((match) => matchCard(tournament, match, { own, onSelect }));
    const steps = [-1, 1].map((way) =>
      button(icon(way < 0 ? 'back' : 'next'), () => turn(round - 1 + way), 'quiet square', {
        'aria-label': way < 0 ? 'Previous round' : 'Next round',
        'data-key': `round ${way}`,
        disabled: round + way < 1 || round + way > last,
      }),
    );
    const title = h('h3', {}, `Round ${round} of ${matches.at(-1)?.round}`);
    fill(
      rounds,
      standings.length > 0 && standingsTable(tournament, { own }),
      h(
        'div',
        { class: 'stack' },
        h('div', { class: 'row spread' }, steps[0], title, steps[1]),
        h('div', { class: 'cards' }, cards),
      ),
    );
  }

  const showFrame = renderer(element, (/** @type {boolean} */ drawn) =>
    drawn ? [groups, h('h2', {}, 'Bracket'), scroller] : [h('h2', {}, 'Table'), rounds],
  );
  const heats = createHeatBoard();
  let shown = '';
  return {
    element,
    /** @type {(tournament: Tournament, own?: number) => void} */
    show(tournament, own) {
      element.hidden = tournament.matches.length === 0;
      const next = JSON.stringify([tournament.matches, tournament.standings, own]);
      if (element.hidden || next === shown) return;
      shown = next;
      if (isCup(tournament)) {
        if (!heats.element.parentNode) fill(element, h('h2', {}, 'Heats'), heats.element);
        return heats.show(tournament, { own, onSelect });
      }
      if (tournament.matches[0].group)
        fill(groups, h('h2', {}, 'Groups'), groupBoard(tournament, { own, onSelect }, unfolded));
      showFrame(isElimination(tournament));
      if (isElimination(tournament)) fill(scroller, bracket(tournament, { own, onSelect }));
      else showTable(tournament, own);
    },
  };
}
