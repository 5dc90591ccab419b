import { createSurface } from './canvas.js';
import { INKS, NIGHT } from './palette.js';

/** @import { Context } from './canvas.js' */

const WIPE_MS = 650;

/** A circle that opens in the last picture to show the next. */
export class Wipe {
  #old;
  #startMs;

  /**
   * @param {HTMLCanvasElement} picture as it is now
   * @param {number} nowMs
   */
  constructor(picture, nowMs) {
    this.#old = createSurface(picture.width, picture.height, { alpha: false });
    this.#old.drawImage(picture, 0, 0);
    this.#startMs = nowMs;
  }

  /**
   * False once there is nothing left to draw.
   * @param {Context} context
   * @param {number} x the centre, in device pixels
   * @param {number} y
   * @param {number} nowMs
   */
  draw(context, x, y, nowMs) {
    const progress = (nowMs - this.#startMs) / WIPE_MS;
    if (progress >= 1) return false;
    const { width, height } = context.canvas;
    const reach = Math.hypot(Math.max(x, width - x), Math.max(y, height - y));
    const radius = reach * progress ** 2;
    /** @type {(size: number, color: string) => void} */
    const ring = (size, color) => {
      context.beginPath();
      context.arc(x, y, radius + size / 2, 0, 2 * Math.PI);
      context.lineWidth = size;
      context.strokeStyle = color;
      context.stroke();
    };
    context.save();
    context.beginPath();
    context.rect(0, 0, width, height);
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.clip('evenodd');
    context.drawImage(this.#old.canvas, 0, 0);
    context.restore();
    ring(1 + radius / 4, NIGHT);
    ring(reach / 250, INKS.O);
    return true;
  }
}
