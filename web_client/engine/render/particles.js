/** @import { Camera } from './camera.js' */
/** @import { Context } from './canvas.js' */

/**
 * Distances are in cells, and speeds in cells a second.
 * @typedef {object} Burst
 * @property {number} count
 * @property {string[]} colors
 * @property {number} speed the most, in any direction
 * @property {number} gravity
 * @property {number} lifeMs the most
 * @property {number} size
 */

const MAX_PARTICLES = 256;
export const DOWN = { x: 0, y: 1 };

const spare = () => ({ x: 0, y: 0, vx: 0, vy: 0, ax: 0, ay: 0, size: 0, leftMs: 0, color: '' });

/** A fixed pool of square specks. When it is full the oldest make way. */
export class Particles {
  #pool = Array.from({ length: MAX_PARTICLES }, spare);
  #next = 0;

  /**
   * @param {Burst} burst
   * @param {number} x
   * @param {number} y
   * @param {{x: number, y: number}} down the way that gravity pulls
   */
  emit({ count, colors, speed, gravity, lifeMs, size }, x, y, down = DOWN) {
    for (let i = 0; i < count; i++) {
      const speck = this.#pool[this.#next];
      this.#next = (this.#next + 1) % MAX_PARTICLES;
      const angle = Math.random() * 2 * Math.PI;
      const pace = speed * (0.3 + 0.7 * Math.random());
      speck.x = x + 0.25 * Math.cos(angle);
      speck.y = y + 0.25 * Math.sin(angle);
      speck.ax = gravity * down.x;
      speck.ay = gravity * down.y;
      speck.vx = pace * Math.cos(angle) - speck.ax / 8;
      speck.vy = pace * Math.sin(angle) - speck.ay / 8;
      speck.size = size;
      speck.leftMs = lifeMs * (0.5 + 0.5 * Math.random());
      speck.color = colors[i % colors.length];
    }
  }

  /** Returns how many moved. @param {number} elapsedMs */
  advance(elapsedMs) {
    const seconds = elapsedMs / 1000;
    let moved = 0;
    for (const speck of this.#pool) {
      if (speck.leftMs <= 0) continue;
      speck.leftMs -= elapsedMs;
      speck.vx += speck.ax * seconds;
      speck.vy += speck.ay * seconds;
      speck.x += speck.vx * seconds;
      speck.y += speck.vy * seconds;
      moved++;
    }
    return moved;
  }

  /**
   * @param {Context} context
   * @param {Camera} camera
   */
  draw(context, camera) {
    for (const { x, y, size, leftMs, color } of this.#pool) {
      if (leftMs <= 0) continue;
      const side = Math.ceil(camera.tile * size * Math.min(1, leftMs / 180));
      context.fillStyle = color;
      context.fillRect(camera.screenX(x), camera.screenY(y), side, side);
    }
  }
}
