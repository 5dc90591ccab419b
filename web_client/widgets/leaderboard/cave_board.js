/** `#/leaderboards/cave/SET/N?level=&by=`: each player's best win in one cave. */
import { button, levelPicker, notice, pageHeader, segmented } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { replaceQuery, route, setTitle } from '../../session/router.js';
import { storageWarning } from '../matches/storage_warning.js';
import { caveThumbnail } from '../picker/thumbnail.js';
import { leaderboard, levelOf, ownPlayerId } from './board.js';

/** @import { Cave } from '../../session/documents.js' */
/** @import { Column } from './board.js' */

const PAGE_SIZE = 25;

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
function neighbours({ set, number, count }, query) {
  /** @type {(label: string, to: number) => HTMLElement | false} */
  const step = (label, to) =>
    to >= 1 &&
    to <= count &&
    button(label, route(['leaderboards', 'cave', set, to], query), 'small');
  const all = button('Whole set', route(['leaderboards'], { set, level: query.level }), 'small');
  return h('div', { class: 'row' }, step('Previous', number - 1), step('Next', number + 1), all);
}

/**
 * @param {import('../../session/router.js').ScreenContext} context
 * @param {string} [lead] Says where the cave is from, in place of its set and number.
 */
export async function mountCaveBoard({ root, args: [, set, number], query }, lead) {
  /** @type {[Cave, string | undefined]} */
  const [cave, me] = await Promise.all([
    api.get(`api/sets/${encodeURIComponent(set)}/caves/${encodeURIComponent(number)}`),
    ownPlayerId(),
  ]);
  if (!cave.playable) throw new Error(`That cave is not playable: ${cave.reason}`);
  const state = { level: levelOf(query), by: query.get('by') === 'time' ? 'time' : 'score' };
  const play = (mode = 'solo') =>
    openRoom({ mode, set: cave.set, cave: cave.number, level: state.level });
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
      neighbours(cave, state),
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
      lead ?? `${cave.set_name}, cave ${cave.number} of ${cave.count}. Each player's best win.`,
      segmented('Rank by', measures, state.by, (by) => choose({ by })),
      levelPicker(state.level, (level) => choose({ level })),
    ),
    storageWarning(),
    h('div', { class: 'board-cave' }, table, side),
  );
  show();
}
