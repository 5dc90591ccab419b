/**
 * Reads one gamepad, or whatever the browser takes for one, as named signals. No DOM.
 *
 * Only the standard layout says what an axis is, and pedals, throttles and some keyboards rest far
 * from zero. So a button counts once it has been seen up, and an axis is told by how it behaves:
 *
 * | Axis  | Is known by                     | Signals                         |
 * | stick | resting in the middle           | `axis 0-`, `axis 0+`            |
 * | hat   | resting above 1                 | `hat 9 up` and so on            |
 * | lever | having never rested in between  | `lever 2`, when far from rest   |
 */

/** @typedef {Pick<Gamepad, 'axes' | 'buttons'>} PadState */
/** @typedef {Map<string, number>} Signals Those that are on, with their strength from 0 to 1. */

const CENTRED = 0.3;
/** An axis that was first seen off centre is a stick once it has been centred for this long. A
 * pedal only passes through. */
const SETTLE_MS = 300;
const HAT_REST = 1.05;
const LEVER_TRAVEL = 1.2;

/** A hat goes clockwise from -1 in seven equal steps. */
const HAT_POSITIONS = [
  'up',
  'up right',
  'right',
  'down right',
  'down',
  'down left',
  'left',
  'up left',
];

/** @param {number} value */
function hatDirections(value) {
  const steps = (value + 1) * 3.5;
  const position = Math.round(steps);
  return Math.abs(steps - position) < 0.2 ? (HAT_POSITIONS[position]?.split(' ') ?? []) : [];
}

class Axis {
  /** @type {'stick' | 'hat' | 'lever'} */
  #kind;
  #rest;
  #offCentreMs;

  /**
   * @param {number} value As first seen.
   * @param {number} nowMs
   */
  constructor(value, nowMs) {
    this.#kind = Math.abs(value) < CENTRED ? 'stick' : 'lever';
    this.#rest = value;
    this.#offCentreMs = nowMs;
  }

  /** @type {(index: number, value: number, nowMs: number) => [string, number][]} */
  read(index, value, nowMs) {
    if (Math.abs(value) >= CENTRED) this.#offCentreMs = nowMs;
    if (value > HAT_REST) this.#kind = 'hat';
    if (this.#kind === 'lever' && nowMs - this.#offCentreMs >= SETTLE_MS) this.#kind = 'stick';

    if (this.#kind === 'hat') return hatDirections(value).map((way) => [`hat ${index} ${way}`, 1]);
    if (this.#kind === 'lever') {
      return Math.abs(value - this.#rest) > LEVER_TRAVEL ? [[`lever ${index}`, 1]] : [];
    }
    return value ? [[`axis ${index}${value < 0 ? '-' : '+'}`, Math.abs(value)]] : [];
  }
}

export class PadReader {
  /** @type {Axis[]} */
  #axes = [];
  /** @type {Set<number>} */
  #seenUp = new Set();

  /** @type {(pad: PadState, nowMs: number) => Signals} */
  read({ axes, buttons }, nowMs) {
    const signals = new Map(
      axes.flatMap((value, i) => (this.#axes[i] ??= new Axis(value, nowMs)).read(i, value, nowMs)),
    );
    buttons.forEach(({ pressed }, i) => {
      if (!pressed) this.#seenUp.add(i);
      else if (this.#seenUp.has(i)) signals.set(`button ${i}`, 1);
    });
    return signals;
  }
}
