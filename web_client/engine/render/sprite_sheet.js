import { createSurface } from './canvas.js';

/** @import { Palette, Sprite } from './sprite.js' */

/** Art pixels along the side of a cell. */
export const TILE_PIXELS = 16;

/** @type {WeakMap<Palette, Uint32Array>} */
const packedPalettes = new WeakMap();

/** A palette's colours by character code, as the pixels of an ImageData hold them.
 * @type {(palette: Palette) => Uint32Array} */
export const packPalette = (palette) => {
  let packed = packedPalettes.get(palette);
  if (packed) return packed;
  packedPalettes.set(palette, (packed = new Uint32Array(128)));
  const bytes = new DataView(packed.buffer);
  for (const [letter, hex] of Object.entries(palette)) {
    bytes.setUint32(4 * letter.charCodeAt(0), parseInt(hex.slice(1).padEnd(8, 'f'), 16));
  }
  return packed;
};

/** A sprite at a pixel a letter. @type {(sprite: Sprite, palette: Palette) => ImageData} */
export const spritePixels = (sprite, palette) => {
  const image = new ImageData(sprite[0].length, sprite.length);
  const pixels = new Uint32Array(image.data.buffer);
  const [letters, colors] = [sprite.join(''), packPalette(palette)];
  for (let at = 0; at < pixels.length; at++) pixels[at] = colors[letters.charCodeAt(at)];
  return image;
};

/** @type {(image: HTMLCanvasElement, zoom: number) => HTMLCanvasElement} */
const resized = (image, zoom) => {
  if (zoom === 1) return image;
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * zoom) || 1);
  const surface = createSurface(width, height);
  surface.imageSmoothingEnabled = zoom < 1;
  surface.imageSmoothingQuality = zoom < 0.5 ? 'high' : 'low';
  surface.drawImage(image, 0, 0, width, height);
  return surface.canvas;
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
    const whole = Math.ceil(scale);
    const surface = createSurface(sprite[0].length, sprite.length);
    surface.putImageData(spritePixels(sprite, this.palette), 0, 0);
    return resized(resized(surface.canvas, whole), scale / whole);
  }
}

/** Eight seats and a few caves. A cave's sheet is hundreds of canvases, and the TV never stops. */
const KEPT_SHEETS = 12;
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
