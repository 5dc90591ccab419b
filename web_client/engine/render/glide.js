/** Ticks slower than this end with a pause, or keys would feel sluggish. */
const LONGEST_GLIDE_MS = 260;
/** A glide is dated one frame back, so that its first frame already moves. */
const HEAD_START_MS = 14;

/** How far through a tick's movement the picture is, from 0 to 1.
 * @type {(sinceMs: number, tickMs: number) => number} */
export const glideProgress = (sinceMs, tickMs) =>
  Math.min(1, (sinceMs + HEAD_START_MS) / Math.min(tickMs, LONGEST_GLIDE_MS));

/** A position, in cells, that trails a target which moves once a tick. */
export class Glider {
  x = NaN;
  y = NaN;
  #from = { x: NaN, y: NaN };
  #to = { x: NaN, y: NaN };
  #startMs = 0;

  /**
   * Call it every frame. True if the position changed.
   * @param {{x: number, y: number}} target
   * @param {number} nowMs
   * @param {number} tickMs 0 jumps to the target
   */
  track(target, nowMs, tickMs) {
    const { x, y } = this;
    if (target.x !== this.#to.x || target.y !== this.#to.y) {
      // Anything farther is a birth, a seek or a walk round the edge of the board.
      const near = Math.abs(target.x - x) < 3 && Math.abs(target.y - y) < 3;
      this.#from = near ? { x, y } : target;
      this.#to = target;
      this.#startMs = nowMs;
    }
    const rest = 1 - glideProgress(nowMs - this.#startMs, tickMs);
    this.x = target.x + (this.#from.x - target.x) * rest;
    this.y = target.y + (this.#from.y - target.y) * rest;
    return this.x !== x || this.y !== y;
  }
}
