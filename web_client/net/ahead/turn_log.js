// The inputs that this player has chosen, by turn, and what the server will make of them.
import { DIRECTIONS } from '../../wire/forecast.js';

/** @import { Forecast } from '../../wire/forecast.js' */

/**
 * One turn's input, in the fields of an `input` message.
 * @typedef {object} TurnInput
 * @property {number} direction 0 stands; 1 to 8 run clockwise from up
 * @property {boolean} [grab]
 * @property {boolean} [give_up]
 * @property {boolean} [dash]
 * @property {number} [aim] of a throw
 * @property {boolean} [first] it stands for a press, so it is taken late rather than lost
 * @property {boolean} [held] its direction and grab go on until another input says otherwise
 *
 * @typedef {{input: TurnInput, readMs?: number}} Entry `readMs` is its turn's
 *   moment, unless the controls were not read then
 */

/** @type {TurnInput} */
export const STILL = { direction: 0 };

/** Turns are kept this long after they are confirmed, for a press that has not been heard. */
const KEPT_TURNS = 256;

/** @type {(input: TurnInput) => number} The branch of a forecast that it selects. */
export const choiceOf = ({ direction, grab, dash }) => direction + (grab || dash ? DIRECTIONS : 0);

/** @type {(input: TurnInput) => TurnInput} What the server does next, if it hears no more. */
const repeatOf = ({ direction, grab, held }) => (held ? { direction, grab, held } : STILL);

export class TurnLog {
  /** The latest turn that has an input. */
  turn;
  /** What the server does in the next turn if it is sent nothing. */
  repeat = STILL;
  /** @type {Map<number, Entry>} */
  #entries = new Map();

  /** @param {number} turn */
  constructor(turn) {
    this.turn = turn;
  }

  /** @param {TurnInput} input False if the server would do the same without being told. */
  isNews(input) {
    const same = (/** @type {TurnInput} */ one) => choiceOf(one) === choiceOf(this.repeat);
    return Boolean(input.first) || !same(input) || !same(repeatOf(input));
  }

  /** @param {Entry} entry of the next turn */
  add(entry) {
    this.#entries.set(++this.turn, entry);
    this.#entries.delete(this.turn - KEPT_TURNS);
    this.repeat = repeatOf(entry.input);
  }

  /** @param {number} turn */
  readMs(turn) {
    return this.#entries.get(turn)?.readMs;
  }

  /** @param {number} heardTurn */
  unheardPresses(heardTurn) {
    /** @type {[number, Entry][]} */
    const presses = [];
    for (let turn = Math.max(heardTurn, this.turn - KEPT_TURNS) + 1; turn <= this.turn; turn++) {
      const entry = this.#entries.get(turn);
      if (entry?.input.first) presses.push([turn, entry]);
    }
    return presses;
  }

  /**
   * Returns a function to call for each turn after the forecast's, in order, which gives the input
   * that the server is expected to apply. A press that missed its turn takes the next free one.
   * @param {Forecast} forecast
   * @returns {(decided: boolean) => TurnInput}
   */
  expectedAfter({ turn, heardTurn }) {
    const presses = this.unheardPresses(heardTurn);
    return (decided) => {
      turn++;
      const owed = !decided && presses[0]?.[0] <= turn ? presses.shift()?.[1] : undefined;
      return (owed ?? this.#entries.get(turn))?.input ?? STILL;
    };
  }
}
