/** @import { Clock } from '../lib/clock.js' */

const WINDOW_MS = 3000;

/** How fast something has been arriving over the last few seconds. */
export class RateMeter {
  #clock;
  /** @type {{atMs: number, amount: number}[]} */
  #arrivals = [];

  /** @param {Clock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  /** @param {number} amount */
  add(amount) {
    this.#expire();
    this.#arrivals.push({ atMs: this.#clock.now(), amount });
  }

  get perSecond() {
    this.#expire();
    const total = this.#arrivals.reduce((sum, { amount }) => sum + amount, 0);
    return Math.round((total * 1000) / WINDOW_MS);
  }

  #expire() {
    const oldestMs = this.#clock.now() - WINDOW_MS;
    while (this.#arrivals[0]?.atMs <= oldestMs) this.#arrivals.shift();
  }
}
