// Plays records that arrive in batches at the pace they were made. A record is due at its room time
// plus an offset, which is kept just large enough that recent messages would have been in time.
import { Alarm } from '../lib/clock.js';
import { Kind } from './records.js';

/** @import { Clock } from '../lib/clock.js' */
/** @import { WireRecord } from './records.js' */
/** @import { View } from './view.js' */

const WINDOW_MESSAGES = 24;
const MAX_BUFFER_MS = 750;
/** Unevenness below this does not show, so it earns no buffer. */
const TOLERATED_MS = 30;
/** A buffer that is no longer needed drains by playing this much faster. */
const DRAIN_RATE = 0.05;

export class Playback {
  #view;
  #clock;
  #alarm;
  #buffered = true;
  /** @type {{record: WireRecord, dueMs: number}[]} */
  #queue = [];
  /**
   * For recent messages, the arrival time less the room time of the newest and oldest record.
   * @type {{least: number, most: number}[]}
   */
  #lags = [];
  #offsetMs = 0;
  #bufferMs = 0;
  #arrivedMs = 0;
  /** @type {number | undefined} the offset of the record last applied */
  #shownOffsetMs;
  #roomTimeMs = 0;

  /**
   * @param {Pick<View, 'apply'>} view
   * @param {Clock} clock
   */
  constructor(view, clock) {
    this.#view = view;
    this.#clock = clock;
    this.#alarm = new Alarm(clock, () => this.#playUntil(clock.now()));
  }

  /**
   * Off for players, and in hidden tabs, whose timers are slowed: records then apply on arrival.
   * @param {boolean} buffered
   */
  setBuffered(buffered) {
    this.#buffered = buffered;
    if (!buffered) this.flush();
  }

  /** How far the picture is being held behind the quickest messages. */
  get bufferMs() {
    return this.#buffered ? this.#bufferMs : 0;
  }

  /** The room time now on show. It runs between records, and goes back only at a reset. */
  get roomTimeMs() {
    if (this.#shownOffsetMs === undefined) return 0;
    this.#roomTimeMs = Math.max(this.#roomTimeMs, this.#clock.now() - this.#shownOffsetMs);
    return this.#roomTimeMs;
  }

  /** @param {WireRecord[]} records of one message */
  receive(records) {
    const now = this.#clock.now();
    for (const run of splitAtResets(records)) {
      const lag = { least: now - run[run.length - 1].timeMs, most: now - run[0].timeMs };
      if (run[0].kind === Kind.RESET) this.#restart(lag.least);
      else this.#adapt(lag, now - this.#arrivedMs);
      const offsetMs = this.#offsetMs - (this.#buffered ? 0 : this.#bufferMs);
      for (const record of run) this.#queue.push({ record, dueMs: record.timeMs + offsetMs });
    }
    this.#arrivedMs = now;
    this.#playUntil(this.#buffered ? now : Infinity);
  }

  /** Applies everything that is waiting. */
  flush() {
    this.#playUntil(Infinity);
  }

  /**
   * Room time has jumped, but the batches will be as long as before, so the buffer keeps its size.
   * @param {number} lagMs
   */
  #restart(lagMs) {
    this.#lags = [];
    this.#offsetMs = lagMs + this.#bufferMs;
  }

  /**
   * @param {{least: number, most: number}} lag
   * @param {number} elapsedMs
   */
  #adapt(lag, elapsedMs) {
    if (this.#lags.length === 0) this.#restart(lag.least);
    this.#lags = [...this.#lags, lag].slice(-WINDOW_MESSAGES);
    const quickest = Math.min(...this.#lags.map(({ least }) => least));
    // The second slowest, so that a single hiccup in the network earns no buffer.
    const [first, slow = first] = this.#lags.map(({ most }) => most).sort((a, b) => b - a);
    const needed = slow - quickest > TOLERATED_MS ? slow : quickest;
    const drained = this.#offsetMs - elapsedMs * DRAIN_RATE;
    this.#offsetMs = Math.min(Math.max(needed, drained), quickest + MAX_BUFFER_MS);
    this.#bufferMs = this.#offsetMs - quickest;
  }

  /** @param {number} limitMs */
  #playUntil(limitMs) {
    while (this.#queue.length > 0 && this.#queue[0].dueMs <= limitMs) {
      const [{ record, dueMs }] = this.#queue.splice(0, 1);
      if (record.kind === Kind.RESET) this.#roomTimeMs = 0;
      this.#roomTimeMs = Math.max(this.#roomTimeMs, record.timeMs);
      this.#shownOffsetMs = dueMs - record.timeMs;
      this.#view.apply(record);
    }
    if (this.#queue.length > 0) this.#alarm.set(this.#queue[0].dueMs - this.#clock.now());
    else this.#alarm.clear();
  }
}

/** @type {(records: WireRecord[]) => WireRecord[][]} */
function splitAtResets(records) {
  /** @type {WireRecord[][]} */
  const runs = [];
  for (const record of records) {
    if (runs.length === 0 || record.kind === Kind.RESET) runs.push([]);
    runs[runs.length - 1].push(record);
  }
  return runs;
}
