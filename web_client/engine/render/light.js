import { createSurface } from './canvas.js';

/** @import { Camera } from './camera.js' */
/** @import { Context } from './canvas.js' */

/** A round pool of light, drawn once. */
export class Glow {
  #image;

  /**
   * @param {string} color #rrggbb
   * @param {number} radius in device pixels
   */
  constructor(color, radius) {
    const middle = Math.ceil(radius);
    const surface = createSurface(2 * middle, 2 * middle);
    const gradient = surface.createRadialGradient(middle, middle, 0, middle, middle, middle);
    ['ff', 'c8', '70', '24', '00'].forEach((alpha, i) =>
      gradient.addColorStop(i / 4, color + alpha),
    );
    surface.fillStyle = gradient;
    surface.fillRect(0, 0, 2 * middle, 2 * middle);
    this.#image = surface.canvas;
  }

  /**
   * Brightens what is round the middle of a cell, and leaves its shadows dark.
   * @param {Context} context
   * @param {Camera} camera
   * @param {{x: number, y: number}} cell
   * @param {number} strength from 0 to 1
   */
  draw(context, camera, { x, y }, strength) {
    const radius = this.#image.width / 2;
    context.globalCompositeOperation = 'overlay';
    context.globalAlpha = strength;
    const [left, top] = [camera.screenX(x + 0.5) - radius, camera.screenY(y + 0.5) - radius];
    context.drawImage(this.#image, left, top);
    context.globalAlpha = 1;
    context.globalCompositeOperation = 'source-over';
  }
}

const EDGE_BANDS = 6;

/** Tints the edges of the screen in bands, which cost far less than a gradient over all of it.
 * @type {(context: Context, color: string, strength: number, band: number) => void} */
export const tintEdges = (context, color, strength, band) => {
  const { width, height } = context.canvas;
  context.fillStyle = color;
  for (let i = 0; i < EDGE_BANDS; i++) {
    const inset = i * band;
    const [across, down] = [width - 2 * inset, height - 2 * inset - 2 * band];
    context.globalAlpha = strength * (1 - i / EDGE_BANDS) ** 2;
    context.fillRect(inset, inset, across, band);
    context.fillRect(inset, height - inset - band, across, band);
    context.fillRect(inset, inset + band, band, down);
    context.fillRect(width - inset - band, inset + band, band, down);
  }
  context.globalAlpha = 1;
};
