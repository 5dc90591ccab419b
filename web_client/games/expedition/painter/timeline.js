// Where the actors are between ticks. Ticks arrive unevenly, so the picture runs on a clock of its
// own, a little behind the newest of them. No DOM.
import { TICK_MS, poseOf } from '../numbers.js';

/** @import { Actor, Board } from '../../../wire/view.js' */
/** An actor as it is drawn: `x` and `y` are in cells.
 * @typedef {Actor & ReturnType<typeof poseOf>} Figure */

/** The mean lag behind the newest tick, and the most. */
const LAG_TICKS = 0.8;
const KEPT_TICKS = 4;
const SETTLE_MS = 140;
/** Nothing moves this many cells in a tick, so it is a new actor with an old id. */
const LEAP_CELLS = 2;

export class Timeline {
  /** The tick that is shown, with its fraction. */
  tick = 0;
  /** @type {{tick: number, actors: Actor[]}[]} Consecutive, the oldest first. */
  #kept = [];
  #subcells = 1;

  /** @param {Pick<Board, 'tick' | 'actors' | 'subcells'>} board */
  record({ tick, actors, subcells }) {
    const newest = this.#kept.at(-1)?.tick;
    if (tick === newest) return;
    this.#subcells = subcells;
    this.#kept = newest === tick - 1 ? this.#kept.slice(-KEPT_TICKS) : [];
    this.#kept.push({ tick, actors });
  }

  /** True if the picture moved. @param {number} elapsedMs Infinity jumps to the newest tick. */
  advance(elapsedMs) {
    const before = this.tick;
    const [oldest, newest] = [this.#kept[0].tick, this.#kept[this.#kept.length - 1].tick];
    const pull = (newest - LAG_TICKS - before) * (1 - Math.exp(-elapsedMs / SETTLE_MS));
    this.tick = Math.min(newest, Math.max(oldest, before + elapsedMs / TICK_MS + pull));
    return this.tick !== before;
  }

  /** @returns {Figure[]} */
  figures() {
    const at = Math.ceil(this.tick) - this.#kept[0].tick;
    const earlier = new Map(this.#kept[at - 1]?.actors.map((actor) => [actor.id, actor]));
    const behind = Math.ceil(this.tick) - this.tick;
    const subcells = this.#subcells;
    return this.#kept[at].actors.map((actor) => {
      const was = earlier.get(actor.id) ?? actor;
      const near = Math.hypot(was.x - actor.x, was.y - actor.y) < LEAP_CELLS * subcells;
      /** @type {(now: number, then: number) => number} */
      const blend = (now, then) => (near ? now + (then - now) * behind : now);
      const pose = poseOf(actor);
      const [x, y] = [blend(actor.x, was.x) / subcells, blend(actor.y, was.y) / subcells];
      return { ...actor, ...pose, x, y, height: blend(pose.height, poseOf(was).height) };
    });
  }
}
