/** The classic caves: their picture, their scoreline and their words. */
import { formatNumber } from '../../lib/format.js';
import { laterFor } from './later_loader.js';
import {
  CaveEvent,
  CaveState,
  Counter,
  DeathCause,
  Element,
  NOBODY,
  PlayerCounter,
  Pose,
  playerCounter,
} from './numbers.js';
import { painter } from './painter/scene.js';

/** @import { Board } from '../../wire/view.js' */
/** @import { Display, Moment, Namer, Stat } from '../game.js' */

const LOW_CLOCK = 10;
const TALLY_MS = 1200;

/** @type {Record<number, string>} */
const DEATHS = {
  [DeathCause.BOULDER]: 'crushed by a boulder',
  [DeathCause.DIAMOND]: 'crushed by a diamond',
  [DeathCause.FIREFLY]: 'caught by a firefly',
  [DeathCause.BUTTERFLY]: 'caught by a butterfly',
  [DeathCause.EXPLOSION]: 'caught in a blast',
  [DeathCause.DOLL]: 'lost along with the doll',
  [DeathCause.GAVE_UP]: 'gave up',
  [DeathCause.TIMEOUT]: 'out of time',
  [DeathCause.LAVA]: 'swallowed by lava',
  [DeathCause.WALL]: 'crushed by a wall',
  [DeathCause.GHOST]: 'caught by a ghost',
  [DeathCause.MEGA_BOULDER]: 'crushed by a mega boulder',
  [DeathCause.FLYING_BOULDER]: 'crushed by a flying boulder',
  [DeathCause.FLYING_DIAMOND]: 'crushed by a flying diamond',
  [DeathCause.NUT]: 'crushed by a nut',
  [DeathCause.STONEFLY]: 'caught by a stonefly',
  [DeathCause.DRAGONFLY]: 'caught by a dragonfly',
  [DeathCause.NITRO]: 'blown up by nitro',
  [DeathCause.BOMB]: 'blown up by a bomb',
  [DeathCause.ROCKET]: 'blown up by a rocket',
  [DeathCause.AMOEBA_2]: 'caught where two amoebas met',
};

/** @type {WeakMap<Board, string>} For a death that the rules give no cause, what its tick showed. */
const seenDeaths = new WeakMap();

/** @type {(board: Board, at: {x: number, y: number}) => string} */
function seeDeath(board, { x, y }) {
  const cell = y * board.width + x;
  // The rules give up on a miner who has had no turn for 16 ticks.
  if (board.cells[cell] === Element.PLAYER) return 'held fast for too long';
  const eaten = board.details && laterFor(board)?.deathBy(board.details[cell]);
  // A cave with nowhere to start leaves its player in the first cell.
  return eaten ?? (x === 0 && y === 0 ? 'never got into the cave' : 'lost');
}

/** @type {(board: Board, actor: number, name: Namer) => string} */
function death(board, actor, name) {
  const cause =
    DEATHS[playerCounter(board, actor, PlayerCounter.DEATH_CAUSE)] ??
    seenDeaths.get(board) ??
    'lost';
  const killer = playerCounter(board, actor, PlayerCounter.KILLER);
  return killer === NOBODY || killer === actor ? cause : `${cause}, thanks to ${name(killer)}`;
}

/** @type {WeakMap<Board, {bonus: number, startMs: number}>} The server adds a bonus at once. */
const tallies = new WeakMap();

/** @param {Board} board The part of its time bonus that has yet to be counted in, from 1 to 0. */
function tallyLeft(board) {
  const tally = tallies.get(board);
  return tally ? Math.max(0, 1 - (performance.now() - tally.startMs) / TALLY_MS) : 0;
}

/** @param {Moment} moment */
function score({ room, board, actor }) {
  const { run } = room;
  const own = playerCounter(board, actor, PlayerCounter.SCORE);
  const total = run ? run.score + (room.phase === 'playing' ? own : 0) : own;
  return total - Math.round((tallies.get(board)?.bonus ?? 0) * tallyLeft(board));
}

/** @param {Board} board */
function clock(board) {
  const left = board.counters[Counter.STATE] === CaveState.EXITED ? tallyLeft(board) : 1;
  return Math.ceil(board.counters[Counter.CLOCK] * left);
}

/** @param {Board} board */
const isExitOpen = (board) => Boolean(board.counters[Counter.EXIT_OPEN]);

/** @type {Record<string, Stat>} */
const stats = {
  diamonds: {
    label: 'Diamonds',
    goodLabel: 'Exit open',
    icon: 'gem',
    value: ({ board: { counters } }) =>
      `${counters[Counter.DIAMONDS]}/${counters[Counter.REQUIRED]}`,
    tone: ({ board }) => (isExitOpen(board) ? 'good' : ''),
  },
  own: {
    label: 'Own',
    icon: 'gem',
    value: ({ board, actor }) => String(playerCounter(board, actor, PlayerCounter.DIAMONDS)),
  },
  worth: { label: 'Worth', value: ({ board }) => String(board.counters[Counter.DIAMOND_VALUE]) },
  clock: {
    label: 'Time',
    icon: 'clock',
    value: ({ board }) => String(clock(board)),
    tone: ({ board: { counters } }) =>
      counters[Counter.STATE] !== CaveState.EXITED && counters[Counter.CLOCK] <= LOW_CLOCK
        ? 'bad'
        : '',
  },
  score: { label: 'Score', value: (moment) => formatNumber(score(moment)) },
};

/** @type {Display} */
export const display = {
  painter,
  stats,
  isExitOpen,
  createInventory: (board) => laterFor(board)?.createInventory(),
  createGuide: (board) => laterFor(board)?.createGuide(),

  fate(board, actor, name) {
    const pose = board.actors.find(({ id }) => id === actor)?.pose;
    if (pose === Pose.EXITED) return 'reached the exit';
    if (pose === Pose.RETIRED) return 'stopped playing';
    if (board.counters[Counter.STATE] === CaveState.TIMEOUT) return DEATHS[DeathCause.TIMEOUT];
    return pose === Pose.DEAD ? death(board, actor, name) : '';
  },

  news({ kind, player }, board, name) {
    if (kind === CaveEvent.DEATH) return death(board, player, name);
    if (kind === CaveEvent.EXIT_OPEN) return 'opened the exit';
    return kind === CaveEvent.EXITED ? 'reached the exit' : '';
  },

  observe({ board, events }) {
    const unnamed = events.find(({ kind, value }) => kind === CaveEvent.DEATH && !DEATHS[value]);
    if (unnamed) seenDeaths.set(board, seeDeath(board, unnamed));
    const exit = events.find(({ kind }) => kind === CaveEvent.EXITED);
    if (exit && board.counters[Counter.STATE] === CaveState.EXITED) {
      tallies.set(board, { bonus: exit.value, startMs: performance.now() });
    }
  },

  isTallying: (board) => tallyLeft(board) > 0,
};
