/** `#/leaderboards/cave/SET/N?level=&by=`: each player's best win in one cave. */
import { button, levelPicker, notice, pageHeader, segmented, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { when } from '../../lib/when.js';
import { patiently } from '../../net/patiently.js';
import { caveName, isNumberedInOrder } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { remount, replaceQuery, route, setTitle } from '../../session/router.js';
import { storageWarning } from '../matches/storage_warning.js';
import { caveThumbnail } from '../picker/thumbnail.js';
import { leaderboard, levelOf, ownPlayerId } from './board.js';

/** @import { Cave } from '../../session/documents.js' */
/** @import { Column } from './board.js' */

/** @typedef {Cave & {date?: string}} Shown A daily cave has a date. */

const PAGE_SIZE = 25;
const DAILY_CHECK_MS = 60_000;

/** @param {{match: string, name: string}} entry */
const entryActions = ({ match, name }) =>
  h(
    'span',
    { class: 'board-actions' },
    button([icon('eye'), h('span', {}, 'Watch')], route(['replay', match]), 'small', {
      'aria-label': `Watch ${name}`,
    }),
    button([icon('flag'), h('span', {}, 'Race')], () => openRoom({ ghost: match }), 'small', {
      'aria-label': `Race the ghost of ${name}`,
    }),
  );

/** @type {(by: string) => Column[]} */
const columnsFor = (by) => [
  { label: 'Score', value: ({ score }) => formatNumber(score), minor: by !== 'score' },
  { label: 'Time', value: ({ time_ms }) => formatDuration(time_ms), minor: by !== 'time' },
  { label: 'When', value: ({ finished_at }) => when(finished_at), minor: true },
  { label: 'Replay', value: entryActions },
];

/** @type {(cave: Cave, query: {level: number, by: string}) => HTMLElement} */
function neighbours(cave, query) {
  const { set, number, count } = cave;
  /** @type {(label: string, to: number) => HTMLElement | false} */
  const step = (label, to) =>
    isNumberedInOrder(cave) &&
    to >= 1 &&
    to <= count &&
    button(label, route(['leaderboards', 'cave', set, to], query), 'small');
  const all = button('Whole set', route(['leaderboards'], { set, level: query.level }), 'small');
  return h('div', { class: 'row' }, step('Previous', number - 1), step('Next', number + 1), all);
}

/** The set `daily` holds today's cave only once that has been asked for.
 * @type {(set: string, number: string) => Promise<Shown>} */
const loadCave = (set, number) =>
  set === 'daily'
    ? patiently(() => api.get('api/daily'))
    : api.get(`api/sets/${encodeURIComponent(set)}/caves/${encodeURIComponent(number)}`);

/** @param {Shown} cave */
function leadOf({ date, set_name, number, count }) {
  if (!date) return `${set_name}, cave ${number} of ${count}. Each player's best win.`;
  const day = new Date(date).toLocaleDateString('en', { dateStyle: 'long', timeZone: 'UTC' });
  return `The daily cave for ${day}. A new one comes at midnight UTC.`;
}

/** Shows the page afresh if the cave's place has gone to another, as at midnight. True if it has.
 * @type {(cave: Shown, signal: AbortSignal) => Promise<boolean>} */
async function followReplacement({ set, number, key, date }, signal) {
  const replaced = (await loadCave(set, String(number))).key !== key;
  if (replaced && !signal.aborted) {
    toast(date ? 'A new day has begun, with a new cave.' : 'This cave has a new version.');
    remount();
  }
  return replaced;
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mountCaveBoard({ root, args: [, set, number], query, signal }) {
  if (set === 'daily') {
    fill(root, notice('Digging today’s cave…', 'The first visit of the day takes a moment.'));
  }
  const [cave, me] = await Promise.all([loadCave(set, number), ownPlayerId()]);
  if (signal.aborted) return;
  if (!cave.playable) throw new Error(`That cave is not playable: ${cave.reason}`);
  const state = { level: levelOf(query), by: query.get('by') === 'time' ? 'time' : 'score' };
  async function play(mode = 'solo') {
    if (await followReplacement(cave, signal)) return;
    await openRoom({ mode, set: cave.set, cave: cave.number, level: state.level });
  }
  const table = h('div', { class: 'panel' });
  const side = h('div', { class: 'stack' });
  const empty = () =>
    notice('Nobody has cleared it yet', 'Reach the exit at this difficulty, and the top is yours.');

  function show() {
    const { level, by } = state;
    const path = `api/leaderboards/caves/${cave.key}`;
    const asked = { level: String(level), by };
    const columns = columnsFor(by);
    fill(table, leaderboard({ path, query: asked, columns, limit: PAGE_SIZE, me, empty }));
    fill(
      side,
      caveThumbnail(cave, level),
      button([icon('play'), 'Play this cave'], play, 'primary'),
      button([icon('flag'), 'Race a friend on it'], () => play('race')),
      cave.count > 1 && neighbours(cave, state),
    );
  }

  /** @param {Partial<typeof state>} change */
  function choose(change) {
    replaceQuery(Object.assign(state, change));
    show();
  }

  /** @type {[string, string][]} */
  const measures = [
    ['score', 'Score'],
    ['time', 'Time'],
  ];
  setTitle(`${caveName(cave)} leaderboard`);
  fill(
    root,
    pageHeader(
      caveName(cave),
      leadOf(cave),
      segmented('Rank by', measures, state.by, (by) => choose({ by })),
      levelPicker(state.level, (level) => choose({ level })),
    ),
    storageWarning(),
    h('div', { class: 'board-cave' }, side, table),
  );
  show();
  if (!cave.date) return;
  // A server that is out of reach is for Play to report.
  poll(
    signal,
    DAILY_CHECK_MS,
    async () => void (await followReplacement(cave, signal).catch(() => {})),
  );
}
