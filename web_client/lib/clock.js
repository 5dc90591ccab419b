/**
 * Time and timers, which tests replace.
 * @typedef {object} Clock
 * @property {() => number} now in ms, never going back
 * @property {(delayMs: number, action: () => void) => () => void} after returns a way to cancel
 */

/** @type {Clock} */
export const systemClock = {
  now: () => performance.now(),
  after(delayMs, action) {
    const timer = setTimeout(action, Math.ceil(delayMs));
    return () => clearTimeout(timer);
  },
};

/** A timer that is set for at most one moment at a time. */
export class Alarm {
  #clock;
  #action;
  #cancel = () => {};

  /**
   * @param {Clock} clock
   * @param {() => void} action
   */
  constructor(clock, action) {
    this.#clock = clock;
    this.#action = action;
  }

  /** @param {number} delayMs */
  set(delayMs) {
    this.#cancel();
    this.#cancel = this.#clock.after(Math.max(0, delayMs), this.#action);
  }

  clear() {
    this.#cancel();
  }
}
