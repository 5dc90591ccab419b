/** Each player's best win in one cave, and the controls that choose among its boards. */
import { button, levelPicker, notice, segmented } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { openRoom } from '../../session/rooms.js';
import { changeQuery, route } from '../../session/router.js';
import { levelOf } from './board.js';

/** @import { Board } from './board.js' */

/** @typedef {{level: number, by: string, programs?: boolean}} Choice */

/** @param {{match: string, name: string}} entry */
const entryActions = ({ match, name }) =>
  h(
    'span',
    { class: 'board-buttons' },
    button([icon('eye'), h('span', {}, 'Watch')], route(['replay', match]), 'small', {
      'aria-label': `Watch ${name}`,
    }),
    button([icon('flag'), h('span', {}, 'Race')], () => openRoom({ ghost: match }), 'small', {
      'aria-label': `Race the ghost of ${name}`,
    }),
  );

const noProgram = () =>
  notice('No program has cleared it yet', 'Programs that say so when they join are ranked here.');
const nobody = () =>
  notice('Nobody has cleared it yet', 'Reach the exit at this difficulty, and the top is yours.');

/** @type {(key: string, choice: Choice) => Board} */
export const caveBoard = (key, { level, by, programs }) => ({
  path: `api/leaderboards/caves/${key}`,
  query: { level: String(level), by, programs: programs ? '1' : '0' },
  columns: [
    {
      label: 'Score',
      value: ({ score }) => formatNumber(score),
      role: by === 'score' ? 'main' : 'minor',
    },
    {
      label: 'Time',
      value: ({ time_ms }) => formatDuration(time_ms),
      role: by === 'time' ? 'main' : 'minor',
    },
    { label: 'When', value: ({ finished_at }) => when(finished_at), role: 'minor' },
    { label: 'Replay', value: entryActions, role: 'actions' },
  ],
  empty: programs ? noProgram : nobody,
});

/** @type {[string, string][]} */
const MEASURES = [
  ['score', 'Score'],
  ['time', 'Time'],
];
/** @type {[boolean, string][]} */
const KINDS = [
  [false, 'People'],
  [true, 'Programs'],
];

/**
 * The choice is kept in the URL's query.
 * @param {URLSearchParams} query
 * @param {string} usualMeasure
 * @param {() => void} onChange
 */
export function boardChoice(query, usualMeasure, onChange) {
  const choice = {
    level: levelOf(query),
    by: MEASURES.find(([by]) => by === query.get('by'))?.[0] ?? usualMeasure,
    programs: query.has('programs'),
  };
  /** @param {Partial<Choice>} change */
  function choose(change) {
    changeQuery({ ...Object.assign(choice, change), page: null });
    onChange();
  }
  const controls = [
    segmented('Players', KINDS, choice.programs, (programs) => choose({ programs })),
    segmented('Rank by', MEASURES, choice.by, (by) => choose({ by })),
    levelPicker(choice.level, (level) => choose({ level })),
  ];
  return { choice, controls };
}
