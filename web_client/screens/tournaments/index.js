/** `#/tournaments`: every tournament on this server. */
import { route } from '../../shell/router.js';
import { settings } from '../../shell/settings.js';
import { listTournaments, tournamentCard } from '../../tournament/parts.js';
import { button, notice, pageHeader } from '../../ui/components.js';
import { fill, h, renderer } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { poll } from '../../ui/lifetime.js';
import { when } from '../matches/when.js';

/** @import { Summary } from '../../tournament/state.js' */

export const title = 'Tournaments';

const REFRESH_MS = 5000;
const STATE_ORDER = ['running', 'signup', 'finished'];

/** @param {Summary} tournament */
function card(tournament) {
  const winner = !settings.noSpoilers && tournament.podium[0];
  const note = winner
    ? [icon('crown'), h('b', {}, `Won by ${winner.name}`)]
    : [icon('clock'), 'Opened ', when(new Date(tournament.created_at).toISOString())];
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

/** @param {import('../../shell/router.js').ScreenContext} context */
export async function mount({ root, signal }) {
  const list = h('div');
  const show = renderer(list, cards);
  const lead = 'Enter one, or follow its bracket and watch the games as they are played.';
  fill(root, pageHeader(title, lead, button('Organise', '#/organise')), list);
  show(await listTournaments());
  poll(signal, REFRESH_MS, () => listTournaments().then(show, () => {}));
}
