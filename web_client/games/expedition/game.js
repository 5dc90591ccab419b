/** The expedition: its keys, its scoreline and its words. Loaded when a room first needs it. */
import { formatDuration, formatNumber } from '../../lib/format.js';
import { createControls } from './controls/controls.js';
import { EXPEDITION_KEYS } from './controls/keys.js';
import { flow } from './flow.js';
import { Counter, FLOORS, Kind, State, TICK_MS } from './numbers.js';
import { painter } from './painter/scene.js';
import { playTick } from './sound.js';

/** @import { Game, Stat } from '../game.js' */

/** @type {Record<number, string>} */
const DEATHS = {
  [Kind.SLIME]: 'swallowed by a slime',
  [Kind.RED_SLIME]: 'swallowed by a red slime',
  [Kind.JUMPER]: 'flattened by a jumper',
  [Kind.SHIELDER]: 'run down by a shielder',
  [Kind.THIEF]: 'outwitted by Magpie',
};

/** @type {Record<string, Stat>} */
const stats = {
  floor: {
    label: 'Floor',
    value: ({ board: { counters } }) =>
      counters[Counter.FLOOR] ? `${counters[Counter.FLOOR]}/${FLOORS}` : 'Camp',
  },
  foes: {
    label: 'Foes',
    goodLabel: 'Portal open',
    icon: 'skull',
    value: ({ board: { counters } }) =>
      counters[Counter.FLOOR] ? String(counters[Counter.FOES]) : null,
    tone: ({ board }) => (board.counters[Counter.FOES] === 0 ? 'good' : ''),
  },
  coins: {
    label: 'Coins',
    icon: 'coin',
    value: ({ board }) => formatNumber(board.counters[Counter.COINS]),
  },
  descent: {
    label: 'Speedrun',
    icon: 'flag',
    value: ({ board: { counters } }) =>
      counters[Counter.SPEEDRUN] ? formatDuration(counters[Counter.RUN_TICKS] * TICK_MS, 1) : null,
  },
};

/** @type {Game} */
export const game = {
  keys: EXPEDITION_KEYS,
  legend: [
    ['Walk', ['walk_up', 'walk_left', 'walk_down', 'walk_right']],
    ['Throw, or click', ['throw_left', 'throw_up', 'throw_down', 'throw_right']],
    ['Dash', ['dash']],
  ],
  painter,
  stats,
  flow,
  createControls,
  playTick,

  hint: ({ expedition }) =>
    expedition?.save_error
      ? `Your savings are not being kept: ${expedition.save_error}`
      : 'Take the portal. Beat every foe to open the next.',

  fate: (board) =>
    board.counters[Counter.STATE] === State.DEAD
      ? (DEATHS[board.counters[Counter.KILLER]] ?? 'lost in the deep')
      : '',
};
