/** `#/tournaments`: every tournament on this server. */
import { button, notice, pageHeader } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { localTime } from '../../lib/start_time.js';
import { when } from '../../lib/when.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { settings } from '../../session/settings.js';
import { listTournaments, tournamentCard } from '../../widgets/tournament/parts.js';
import { seriesCard } from '../../widgets/tournament/timetable.js';

/** @import { Summary } from '../../session/tournament/state.js' */

export const title = 'Tournaments';

const REFRESH_MS = 5000;
const STATE_ORDER = ['running', 'signup', 'finished'];

/** @param {Summary} tournament */
function dateOf({ qualifier, settings: { starts_at: startsAt }, created_at: createdAt }) {
  if (qualifier?.phase === 'open') return ['Until ', localTime(qualifier.ends_at)];
  if (qualifier?.phase === 'sealed' && qualifier.airs_at)
    return ['On air ', localTime(qualifier.airs_at)];
  return startsAt ? localTime(startsAt) : ['Opened ', when(new Date(createdAt).toISOString())];
}

/** @param {Summary} tournament */
function card(tournament) {
  const winner = !settings.noSpoilers && tournament.podium.find(({ rank }) => rank === 1);
  const note = winner
    ? [icon('crown'), h('b', {}, `Won by ${winner.name}`)]
    : [icon('clock'), dateOf(tournament)];
  return tournamentCard(tournament, route(['tournament', tournament.id]), note);
}

/** @param {Summary[]} tournaments */
function cards(tournaments) {
  if (tournaments.length === 0) {
    return notice('No tournaments yet', 'Whoever hosts this server can set one up in a minute.');
  }
  const sorted = STATE_ORDER.flatMap((wanted) =>
    tournaments.filter(({ state }) => state === wanted),
  );
  return h('div', { class: 'cards', style: { '--column': '340px' } }, sorted.map(card));
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, signal }) {
  const list = h('div');
  const show = renderer(list, cards);
  const lead = 'Enter one, or follow its bracket and watch the games as they are played.';
  /** @type {[Summary[], {items: import('../../session/tournament/series.js').Listed[]}]} */
  const [first, { items }] = await Promise.all([
    listTournaments(),
    api.get('api/series').catch(() => ({ items: [] })),
  ]);
  const series = items.map((each) => seriesCard(each, route(['series', each.id])));
  fill(
    root,
    pageHeader(title, lead, button('Organise', '#/organise')),
    series.length > 0 && h('div', { class: 'cards', style: { '--column': '340px' } }, series),
    list,
  );
  show(first);
  poll(signal, REFRESH_MS, () => listTournaments().then(show, () => {}));
}
