/** The boards of whole runs: `#/leaderboards/speedruns/SET?level=` and `#/leaderboards/expedition`. */
import { button, dialog, levelPicker, notice, pageHeader } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { api } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { navigate, replaceQuery, route } from '../../session/router.js';
import { leaderboard, levelOf, ownPlayerId } from '../../widgets/leaderboard/board.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';

/** @import { ScreenContext } from '../../session/router.js' */

const PAGE_SIZE = 10;

/** @param {{name: string, matches: string[]}} run */
function showAttempts({ name, matches }) {
  const links = matches.map((id, at) => button(String(at + 1), route(['replay', id]), 'small'));
  dialog(
    `Speedrun by ${name}`,
    h('p', { class: 'muted' }, 'Every attempt of the run has its own replay, in order.'),
    h('div', { class: 'row' }, links),
  );
}

/** @type {(watch: typeof showAttempts) => import('../../widgets/leaderboard/board.js').Column[]} */
const runColumns = (watch) => [
  { label: 'Time', value: ({ time_ms }) => formatDuration(time_ms) },
  { label: 'When', value: ({ finished_at }) => when(finished_at), minor: true },
  {
    label: 'Replay',
    value: (run) =>
      button(icon('eye'), () => watch(run), 'small', { 'aria-label': `Watch ${run.name}` }),
  },
];

/** @type {(selection: {set: string, level: number}, me: string | undefined) => HTMLElement} */
export const speedruns = ({ set, level }, me) =>
  leaderboard({
    path: `api/leaderboards/sets/${encodeURIComponent(set)}`,
    query: { level: String(level) },
    limit: PAGE_SIZE,
    me,
    columns: runColumns(showAttempts),
    empty: () =>
      notice(
        'No speedruns yet',
        'Clear every cave of this set against the clock.',
        button('Start a speedrun', () => openRoom({ set, level, speedrun: true }), 'small'),
      ),
  });

/** @param {string | undefined} me */
export const expeditions = (me) =>
  leaderboard({
    path: 'api/leaderboards/expedition',
    query: {},
    limit: PAGE_SIZE,
    me,
    columns: runColumns(({ matches }) => navigate(route(['replay', matches[0]]))),
    empty: () =>
      notice(
        'No expeditions timed yet',
        'Beat Magpie once, and a speedrun portal opens in the camp.',
        button('Set out', () => openRoom({ mode: 'expedition' }), 'small'),
      ),
  });

/** @param {ScreenContext} context */
export async function mountSpeedruns({ root, args: [, id = ''], query }) {
  const [set, me] = await Promise.all([
    api.get(`api/sets/${encodeURIComponent(id)}`),
    ownPlayerId(),
  ]);
  const table = h('div', { class: 'panel' });
  /** @param {number} level */
  function show(level) {
    replaceQuery({ level });
    fill(table, speedruns({ set: set.id, level }, me));
  }
  const header = pageHeader(
    `Speedruns of ${set.name || set.id}`,
    "Each player's fastest run through the whole set.",
    levelPicker(levelOf(query), show),
  );
  fill(root, header, storageWarning(), table);
  show(levelOf(query));
}

/** @param {ScreenContext} context */
export async function mountExpeditions({ root }) {
  const table = h('div', { class: 'panel' }, expeditions(await ownPlayerId()));
  const lead = "Each player's fastest descent from the speedrun portal.";
  fill(root, pageHeader('Expedition speedruns', lead), storageWarning(), table);
}
