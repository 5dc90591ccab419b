// Tells a quiet socket from a dead one, and measures the round trip. The server never relies on
// these pings, so timers that a hidden tab runs late do no harm.
import { Alarm } from '../lib/clock.js';

/** @import { Clock } from '../lib/clock.js' */

const QUIET_MS = 4000;
const ANSWER_MS = 4000;

export class Heartbeat {
  #clock;
  #steady;
  #ping;
  #alarm;
  #heardMs = 0;
  #probe = { id: 0, sentMs: 0 };
  #waiting = false;

  /**
   * @param {Clock} clock
   * @param {object} options
   * @param {boolean} options.steady ping even while messages flow, to keep the figure fresh
   * @param {(id: number) => void} options.ping
   * @param {() => void} options.onSilence
   */
  constructor(clock, { steady, ping, onSilence }) {
    this.#clock = clock;
    this.#steady = steady;
    this.#ping = ping;
    this.#alarm = new Alarm(clock, () => (this.#waiting ? onSilence() : this.#check()));
  }

  /** Call it as a socket starts to connect, so that one which never opens is noticed too. */
  start() {
    this.heard();
    this.#alarm.set(QUIET_MS);
  }

  stop() {
    this.#alarm.clear();
  }

  heard() {
    this.#heardMs = this.#clock.now();
    this.#waiting = false;
  }

  /** Pings now. Anything heard in time counts as an answer. */
  probe() {
    this.#probe = { id: this.#probe.id + 1, sentMs: this.#clock.now() };
    this.#waiting = true;
    this.#alarm.set(ANSWER_MS);
    this.#ping(this.#probe.id);
  }

  /**
   * @param {number} id of a pong
   * @returns {number | null} null unless it answers the latest ping
   */
  roundTripMs(id) {
    return id === this.#probe.id ? Math.round(this.#clock.now() - this.#probe.sentMs) : null;
  }

  #check() {
    const leftMs = this.#heardMs + QUIET_MS - this.#clock.now();
    if (this.#steady || leftMs <= 0) this.probe();
    else this.#alarm.set(leftMs);
  }
}
