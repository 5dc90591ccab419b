// Shows only the player's actor ahead of the feed, as `board.ahead`. Such a forecast holds the
// paths with one change of input. For keys that changed more often, it takes the path that has
// gone most nearly as far in each direction, which the next forecasts put right.
import { ANY_CHOICE, DIRECTIONS, actorAfter } from '../../wire/forecast.js';
import { choiceOf } from './turn_log.js';

/** @import { Branch, Forecast } from '../../wire/forecast.js' */
/** @import { Actor, Board, View } from '../../wire/view.js' */
/** @import { TurnLog } from './turn_log.js' */

/**
 * @typedef {object} Path
 * @property {Actor} actor at its end
 * @property {number} x how far it is from the keys' own path, in ticks of walking
 * @property {number} y
 * @property {number} misses ticks in which its input is not the keys'
 */

/** Among paths that are equally near, this favours the one with the keys' own inputs. */
const MISS_COST = 0.05;

/** @type {(choice: number) => number[]} */
function headingOf(choice) {
  const direction = choice % DIRECTIONS;
  const angle = ((direction - 1) * Math.PI) / 4;
  return direction ? [Math.sin(angle), -Math.cos(angle)] : [0, 0];
}

/** @type {(path: Path) => number} */
const errorOf = ({ x, y, misses }) => Math.hypot(x, y) + MISS_COST * misses;

/**
 * The ends of every path from `parent` that has one tick for each of `choices`.
 * @param {Branch} parent
 * @param {number[]} choices
 * @param {Path} path up to `parent`
 * @returns {Path[]}
 */
function pathsFrom(parent, [wanted, ...rest], path) {
  if (wanted === undefined || parent.branches.size === 0) return [path];
  const dashes = wanted >= DIRECTIONS && path.misses === 0 && parent.branches.has(wanted);
  return [...parent.branches].flatMap(([choice, branch]) => {
    const actor = actorAfter(path.actor, branch);
    if (choice === ANY_CHOICE) return pathsFrom(branch, rest, { ...path, actor });
    // A dash goes too far to stand in for anything else, and the keys cannot steer it.
    if (dashes ? choice !== wanted : choice >= DIRECTIONS) return [];
    const [[x, y], [wantedX, wantedY]] = [headingOf(choice), headingOf(wanted)];
    const misses = path.misses + Number(choice !== wanted);
    const next = { actor, x: path.x + x - wantedX, y: path.y + y - wantedY, misses };
    return pathsFrom(branch, rest, next);
  });
}

export class MinerAhead {
  /** The turn on show. */
  turn;
  #view;
  #forecast;
  /** @type {{board: Board, actor: Actor} | undefined} What the forecast starts from. */
  #root;

  /**
   * @param {View} view
   * @param {Forecast} forecast
   */
  constructor(view, forecast) {
    this.#view = view;
    this.#forecast = forecast;
    this.turn = forecast.turn;
  }

  take() {
    return false;
  }

  /** @param {Forecast} forecast False if it does not start from the confirmed board. */
  follow(forecast) {
    const board = this.#view.boards[forecast.board];
    if (board?.tick !== forecast.tick) return false;
    this.#forecast = forecast;
    this.#root = { board, actor: board.actors[forecast.actor] };
    return true;
  }

  lengthMs() {
    return this.#root?.board.nextTickMs ?? 0;
  }

  /** @param {TurnLog} log */
  show(log) {
    if (!this.#root) return;
    const { turn, root, common } = this.#forecast;
    const depth = Math.min(log.turn - turn, common.length);
    const expected = log.expectedAfter(this.#forecast);
    /** @type {Branch | undefined} */
    let decided = root;
    const choices = Array.from({ length: depth }, () => {
      decided = decided?.branches.get(ANY_CHOICE);
      return choiceOf(expected(Boolean(decided)));
    });
    const paths = pathsFrom(root, choices, { actor: this.#root.actor, x: 0, y: 0, misses: 0 });
    const best = paths.reduce((a, b) => (errorOf(b) < errorOf(a) ? b : a));
    this.turn = turn + depth;
    this.#root.board.ahead = depth > 0 ? best.actor : undefined;
  }

  stop() {
    if (this.#root) this.#root.board.ahead = undefined;
  }
}
