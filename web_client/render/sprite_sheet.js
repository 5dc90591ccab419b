import { createSurface } from './canvas.js';

/** @import { Palette, Sprite } from '../art/sprite.js' */
/** @import { Context } from './canvas.js' */

/** Art pixels along the side of a cell. */
export const TILE_PIXELS = 16;

/** @type {(context: Context, sprite: Sprite, palette: Palette, zoom?: number) => void} */
export const paintSprite = (context, sprite, palette, zoom = 1) => {
  sprite.forEach((row, y) => {
    for (const { 0: run, 1: letter, index } of row.matchAll(/(.)\1*/g)) {
      if (!(letter in palette)) continue;
      context.fillStyle = palette[letter];
      context.fillRect(index * zoom, y * zoom, run.length * zoom, zoom);
    }
  });
};

/** Sprites in one palette and at one size, each scaled once, when it is first drawn. */
export class SpriteSheet {
  /** @type {WeakMap<Sprite, HTMLCanvasElement>} */
  #images = new WeakMap();

  /**
   * @param {Palette} palette
   * @param {number} tile the side of a cell, in device pixels
   */
  constructor(palette, tile) {
    this.palette = palette;
    this.tile = tile;
  }

  /** @param {Sprite} sprite */
  image(sprite) {
    let image = this.#images.get(sprite);
    if (!image) this.#images.set(sprite, (image = this.#scale(sprite)));
    return image;
  }

  /** Enlarges by a whole number and then smooths down, which keeps pixels even at any size.
   * @param {Sprite} sprite */
  #scale(sprite) {
    const scale = this.tile / TILE_PIXELS;
    /** @type {(zoom: number) => Context} */
    const surface = (zoom) =>
      createSurface(Math.ceil(sprite[0].length * zoom), Math.ceil(sprite.length * zoom));
    const large = surface(Math.ceil(scale));
    paintSprite(large, sprite, this.palette, Math.ceil(scale));
    if (Number.isInteger(scale)) return large.canvas;
    const exact = surface(scale);
    exact.imageSmoothingQuality = 'high';
    exact.drawImage(large.canvas, 0, 0, exact.canvas.width, exact.canvas.height);
    return exact.canvas;
  }
}

const KEPT_SHEETS = 32;
/** @type {Map<string, SpriteSheet>} the most recently asked for is last */
const sheets = new Map();

/** A sheet shared by all who ask for the same palette and size, as the boards of a race do.
 * @type {(palette: Palette, tile: number) => SpriteSheet} */
export const sharedSheet = (palette, tile) => {
  const key = tile + JSON.stringify(palette);
  const sheet = sheets.get(key) ?? new SpriteSheet(palette, tile);
  sheets.delete(key);
  sheets.set(key, sheet);
  if (sheets.size > KEPT_SHEETS) sheets.delete([...sheets.keys()][0]);
  return sheet;
};
