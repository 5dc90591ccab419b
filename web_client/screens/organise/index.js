/** `#/organise`: your tournaments and a form for a new one, or with `?copy=ID` for a copy.
 * `#/organise/ID` runs one. */
import { button, pageHeader, panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { localTime } from '../../lib/start_time.js';
import {
  adminApi,
  canOrganise,
  hasRole,
  powers,
  signIn,
  signOutButton,
} from '../../session/admin.js';
import { remount, route } from '../../session/router.js';
import { DAILY_CUP } from '../../session/tournament/series.js';
import { apiPath } from '../../session/tournament/state.js';
import { tournamentCard } from '../../widgets/tournament/parts.js';
import { seriesCard } from '../../widgets/tournament/timetable.js';
import { showConsole } from './console.js';
import { confirm } from '../../lib/forms.js';
import { dailyCupPanel } from './daily_cup.js';
import { newEventPanel } from './new_event.js';
import { showSeries } from './series_page.js';

export const title = 'Organise';

const PAGE_SIZE = 200;

/** @param {import('../../session/tournament/state.js').Summary} tournament */
function ownCard(tournament) {
  const startsAt = tournament.settings.starts_at;
  return tournamentCard(
    tournament,
    route(['organise', tournament.id]),
    startsAt && localTime(startsAt),
  );
}

/** @param {HTMLElement[]} cards */
const cardsOf = (cards) =>
  cards.length > 0 && h('div', { class: 'cards', style: { '--column': '340px' } }, cards);

/** The newest page for the host. Anyone else's may be further back. */
async function listTournaments() {
  const list = await adminApi.get('api/tournaments', { limit: PAGE_SIZE });
  for (let offset = PAGE_SIZE; !powers.host && offset < list.total; offset += PAGE_SIZE) {
    list.items.push(...(await adminApi.get('api/tournaments', { offset, limit: PAGE_SIZE })).items);
  }
  return list;
}

/** @param {{id: string, error: string}} damaged */
function damagePanel({ id, error }) {
  const remove = () => adminApi.delete(apiPath(id)).then(remount);
  const ask = () => confirm(`Delete tournament ${id}?`, 'Delete it', remove);
  return panel(
    `Tournament ${id} cannot be read`,
    h('p', { class: 'error-text' }, error),
    h('p', { class: 'muted' }, 'Restore a backup of the database to get it back.'),
    h('div', { class: 'row' }, button('Delete tournament', ask, 'danger')),
  );
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount(context) {
  const { root, args, query, signal } = context;
  const [id] = args;
  /** @param {string} tournament */
  const isOwn = (tournament) => hasRole('organiser', tournament) || hasRole('referee', tournament);
  if (id === 'series') {
    await signIn(root, title, () => hasRole('organiser'));
    return showSeries(context);
  }
  await signIn(root, title, id ? () => isOwn(id) : canOrganise);
  if (id) return showConsole(context);
  /** @type {{items: import('../../session/tournament/state.js').Summary[], damaged: {id: string, error: string}[]}} */
  const { items, damaged } = await listTournaments();
  const [current, past] = [false, true].map((isOver) =>
    items.filter((each) => isOwn(each.id) && (each.state === 'finished') === isOver).map(ownCard),
  );
  /** @type {import('../../session/tournament/series.js').Listed[]} */
  const allSeries = (await adminApi.get('api/series')).items;
  const me = !powers.host && (await adminApi.get('api/me')).player;
  const series = allSeries
    .filter(({ owner }) => powers.host || owner === me)
    .map((each) => seriesCard(each, route(['organise', 'series', each.id])));
  const original = items.find((each) => each.id === query.get('copy')) ?? null;
  fill(
    root,
    pageHeader(
      title,
      hasRole('organiser')
        ? 'Set up a tournament. Its games open and are scored by themselves.'
        : 'The tournaments that the host has given you.',
      signOutButton(),
    ),
    damaged.filter((each) => hasRole('organiser', each.id)).map(damagePanel),
    !original && [
      powers.host && dailyCupPanel(allSeries.find((each) => each.id === DAILY_CUP)),
      cardsOf([series, current].flat()),
    ],
    hasRole('organiser') && newEventPanel(original, signal),
    !original && past.length > 0 && [h('h2', {}, 'Past tournaments'), cardsOf(past)],
  );
}
