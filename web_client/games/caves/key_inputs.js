// Turns changes of the cave keys into one input a turn, by the rules under "Keys" in
// docs/reference/protocol.md. The server does the same for `key` messages, and the same cases
// test both.

/** @import { KeySink } from '../../engine/input/keys.js' */
/** @import { TurnInput } from '../../net/ahead/turn_log.js' */
/** @import { InputSource } from '../../net/ahead/turns.js' */

/**
 * One stay of an arrow in the down position. After `tapEndsMs` it is a run.
 * @typedef {{key: string, grabs: boolean, tapEndsMs: number}} Press
 */

/** @type {Record<string, {dx: number, dy: number}>} */
const ARROWS = {
  up: { dx: 0, dy: -1 },
  down: { dx: 0, dy: 1 },
  left: { dx: -1, dy: 0 },
  right: { dx: 1, dy: 0 },
};
/** By dy and dx, from -1. */
const DIRECTIONS = [
  [8, 1, 2],
  [7, 0, 3],
  [6, 5, 4],
];
const QUEUE_LIMIT = 8;

/** @type {(a: Press, b: Press) => boolean} */
const isAcross = (a, b) => (ARROWS[a.key].dx === 0) !== (ARROWS[b.key].dx === 0);

/**
 * @implements {KeySink}
 * @implements {InputSource}
 */
export class KeyInputs {
  #now;
  /** @type {Press[]} The oldest first. */
  #down = [];
  /** @type {Press[]} Likewise. */
  #unstepped = [];
  #grabDown = false;
  #givingUp = false;

  /** @param {() => number} now In ms, on the connection's clock. */
  constructor(now) {
    this.#now = now;
  }

  /** @type {KeySink['key']} */
  key(key, state, tapMs = 0) {
    if (state === 'released') {
      this.#release(key);
    } else if (key === 'give_up') {
      this.#givingUp = true;
    } else if (key === 'grab') {
      this.#grabDown = true;
      // Never undone while the arrow is down: letting go of grab first must not walk the player in.
      for (const press of this.#down) press.grabs = true;
    } else if (key in ARROWS) {
      const press = { key, grabs: this.#grabDown, tapEndsMs: this.#now() + tapMs };
      this.#down.push(press);
      if (this.#unstepped.length < QUEUE_LIMIT) this.#unstepped.push(press);
    }
  }

  /** @param {string} key */
  #release(key) {
    if (key === 'grab') this.#grabDown = false;
    this.#down = this.#down.filter((press) => press.key !== key);
  }

  /** Taps already made still count. */
  releaseAll() {
    this.#down = [];
    this.#grabDown = false;
  }

  forgetTaps() {
    this.#unstepped = [];
    this.#givingUp = false;
  }

  /** @type {InputSource['take']} */
  take({ nextMs, diagonals }) {
    /** @type {TurnInput} */
    const input = this.#givingUp ? { direction: 0, give_up: true, first: true } : { direction: 0 };
    this.#givingUp = false;
    const waiting = this.#unstepped.length;
    const press = this.#choose(nextMs);
    if (!press) return input;
    const partner = diagonals ? this.#takePartner(press) : undefined;
    const [one, other] = [ARROWS[press.key], partner ? ARROWS[partner.key] : { dx: 0, dy: 0 }];
    input.direction = DIRECTIONS[one.dy + other.dy + 1][one.dx + other.dx + 1];
    if (press.grabs) input.grab = true;
    if (this.#unstepped.length < waiting) input.first = true;
    if (this.#isRun(press)) input.held = true;
    return input;
  }

  /** @param {Press} press */
  #isRun(press) {
    return this.#down.includes(press) && this.#now() > press.tapEndsMs;
  }

  /** @param {number} nextMs */
  #choose(nextMs) {
    const [oldest] = this.#unstepped;
    if (!oldest) return this.#down.slice(-1).find((press) => this.#isRun(press));
    // If the next turn comes before it is known whether this is a tap, a step now would mean either
    // a second step for a tap or a gap in a run.
    const tooEarly = this.#down.includes(oldest) && nextMs <= oldest.tapEndsMs;
    return tooEarly ? undefined : this.#unstepped.shift();
  }

  /** @param {Press} press The second arrow of its diagonal, whose own first step is spent on it. */
  #takePartner(press) {
    if (!this.#down.includes(press)) return undefined;
    const partner = this.#down.findLast((other) => isAcross(other, press));
    if (partner && this.#unstepped[0] === partner) this.#unstepped.shift();
    return partner;
  }
}
