// Plays a whole recorded feed into a view.
import { Alarm, systemClock } from '../lib/clock.js';
import { Emitter } from '../lib/emitter.js';
import { Kind, WireError, readRecords } from './records.js';
import { View } from './view.js';

/** @import { Clock } from '../lib/clock.js' */
/** @import { ViewState } from './view.js' */

const MIN_SPEED = 0.25;
const MAX_SPEED = 8;

/** A seek applies at most this many records, on top of the checkpoint before them. */
const CHECKPOINT_RECORDS = 512;
/** A ghost that is further behind than this jumps rather than plays. */
const CATCH_UP_MS = 2000;

/**
 * `change` follows every call that moves it or alters `playing` or `speed`, and reaching the end.
 * @extends {Emitter<{change: undefined}>}
 */
export class ReplayPlayer extends Emitter {
  #clock;
  #alarm;
  #records;
  /** @type {ViewState[]} */
  #checkpoints = [];
  /** @type {number[]} the times at which a board changes */
  #tickTimes;
  /** How many records the view holds. */
  #applied = 0;
  #speed = 1;
  #playing = false;
  /** The position, and when by the clock that was. */
  #anchor = { timeMs: 0, clockMs: 0 };

  /**
   * Starts paused, at the beginning. Throws a WireError if the feed is damaged.
   * @param {Uint8Array} bytes
   * @param {{view?: View, clock?: Clock}} [options]
   */
  constructor(bytes, { view = new View(), clock = systemClock } = {}) {
    super();
    this.view = view;
    this.#clock = clock;
    this.#alarm = new Alarm(clock, () => this.#run());
    this.#records = readRecords(bytes);
    const ticks = this.#records.filter(({ kind }) => kind === Kind.KEYFRAME || kind === Kind.DELTA);
    if (ticks.length === 0) throw new WireError('the replay is empty');
    this.#tickTimes = ticks.map(({ timeMs }) => timeMs);
    this.durationMs = this.#records[this.#records.length - 1].timeMs;
    this.#makeCheckpoints();
    this.seek(0);
  }

  get timeMs() {
    const elapsedMs = this.#playing ? this.#clock.now() - this.#anchor.clockMs : 0;
    return Math.min(this.durationMs, this.#anchor.timeMs + elapsedMs * this.#speed);
  }

  get playing() {
    return this.#playing;
  }

  get speed() {
    return this.#speed;
  }

  set speed(speed) {
    const { timeMs } = this;
    this.#speed = Math.min(MAX_SPEED, Math.max(MIN_SPEED, speed));
    this.#moveTo(timeMs, this.#playing);
  }

  /** From the end, starts again. */
  play() {
    if (this.timeMs >= this.durationMs) this.seek(0);
    this.#moveTo(this.timeMs, true);
  }

  pause() {
    this.#moveTo(this.timeMs, false);
  }

  /**
   * Pauses, one tick on or one tick back.
   * @param {number} [direction] 1 or -1
   */
  step(direction = 1) {
    this.pause();
    const times = this.#tickTimes;
    const next = countWhile(times, (time) => time <= this.timeMs);
    if (direction > 0) this.advanceTo(times[next] ?? this.durationMs);
    else this.seek(times[countWhile(times, (time) => time < times[next - 1]) - 1] ?? 0);
  }

  /**
   * Jumps. The view's listeners see one snapshot, and none of the ticks between.
   * @param {number} timeMs
   */
  seek(timeMs) {
    const target = Math.min(this.durationMs, Math.max(this.#tickTimes[0], timeMs));
    this.#applied = countWhile(this.#records, (record) => record.timeMs <= target);
    const checkpoint = Math.floor((this.#applied - 1) / CHECKPOINT_RECORDS);
    const scratch = new View();
    scratch.restore(this.#checkpoints[checkpoint]);
    const rest = this.#records.slice(checkpoint * CHECKPOINT_RECORDS, this.#applied);
    for (const record of rest) scratch.apply(record);
    this.view.restore(scratch);
    this.#moveTo(target, this.#playing);
  }

  /**
   * Follows another clock, as a ghost follows the live game: a short way on plays every tick, and
   * anything else is a jump.
   * @param {number} timeMs
   */
  advanceTo(timeMs) {
    const target = Math.min(this.durationMs, Math.max(this.#tickTimes[0], timeMs));
    if (target < this.view.timeMs || target > this.timeMs + CATCH_UP_MS) this.seek(target);
    else this.#moveTo(target, this.#playing);
  }

  /** Every value that a document takes, with its time. @param {string} wanted its topic */
  historyOf(wanted) {
    /** @type {{timeMs: number, value: any}[]} */
    const history = [];
    const scratch = new View();
    scratch.on('document', ({ topic, value }) => {
      if (topic === wanted && value) history.push({ timeMs: scratch.timeMs, value });
    });
    for (const record of this.#records) if (record.kind === Kind.DOCUMENT) scratch.apply(record);
    return history;
  }

  #makeCheckpoints() {
    const scratch = new View();
    scratch.on('desync', (reason) => {
      throw new WireError(`the replay is damaged: ${reason}`);
    });
    this.#records.forEach((record, at) => {
      if (record.timeMs < scratch.timeMs) throw new WireError('time runs backwards in the replay');
      if (at % CHECKPOINT_RECORDS === 0) this.#checkpoints.push(scratch.save());
      scratch.apply(record);
    });
  }

  /**
   * @param {number} timeMs not before the latest record applied
   * @param {boolean} playing
   */
  #moveTo(timeMs, playing) {
    this.#anchor = { timeMs, clockMs: this.#clock.now() };
    this.#playing = playing && timeMs < this.durationMs;
    this.#run();
    this.emit('change', undefined);
  }

  #run() {
    const { timeMs } = this;
    while (this.#records[this.#applied]?.timeMs <= timeMs) {
      this.view.apply(this.#records[this.#applied++]);
    }
    const next = this.#records[this.#applied];
    if (!this.#playing) this.#alarm.clear();
    else if (next) this.#alarm.set((next.timeMs - timeMs) / this.#speed);
    else this.pause();
  }
}

/**
 * A binary search: `holds` is true of the first items and false of the rest.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} holds
 */
function countWhile(items, holds) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
