// Drawing at positions in cells: sprites at any size and in any finish, shadows, rings and words.
import { INKS } from '../../../engine/render/palette.js';
import { SpriteSheet } from '../../../engine/render/sprite_sheet.js';
import { silhouette } from '../art/palette.js';

/** @import { Camera, Point } from '../../../engine/render/camera.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Palette, Sprite } from '../../../engine/render/sprite.js' */

/** `color` fills the whole shape. @typedef {{scale?: number, color?: string, alpha?: number}} Finish */

/** The pixel font is sharp at multiples of this. */
const FONT_STEP = 10;

/** @type {(context: Context, text: string, x: number, y: number, size: number, color: string) => void} */
export const drawText = (context, text, x, y, size, color) => {
  const pixel = Math.max(1, Math.round(size / FONT_STEP));
  context.font = `${pixel * FONT_STEP}px 'Cavecast Pixel', sans-serif`;
  context.textAlign = 'center';
  context.lineWidth = 2 * pixel;
  context.strokeStyle = INKS['#'];
  context.fillStyle = color;
  const widest = context.canvas.width - 8 * pixel;
  context.strokeText(text, Math.round(x), Math.round(y), widest);
  context.fillText(text, Math.round(x), Math.round(y), widest);
};

export class Brush {
  /** @type {Map<string, SpriteSheet>} */
  #sheets = new Map();

  /**
   * @param {Camera} camera
   * @param {Palette} palette
   */
  constructor(camera, palette) {
    this.camera = camera;
    this.palette = palette;
  }

  /** @type {(tile: number, color?: string) => SpriteSheet} */
  sheet(tile, color) {
    const key = `${tile} ${color}`;
    let sheet = this.#sheets.get(key);
    if (!sheet) {
      sheet = new SpriteSheet(color ? silhouette(this.palette, color) : this.palette, tile);
      this.#sheets.set(key, sheet);
    }
    return sheet;
  }

  /** @type {(context: Context, sprite: Sprite, middle: Point, finish?: Finish) => void} */
  sprite(context, sprite, { x, y }, { scale = 1, color, alpha = 1 } = {}) {
    const { camera } = this;
    const image = this.sheet(Math.ceil(camera.tile * scale), color).image(sprite);
    const [left, top] = [
      camera.screenX(x) - (image.width >> 1),
      camera.screenY(y) - (image.height >> 1),
    ];
    context.globalAlpha = alpha;
    context.drawImage(image, left, top);
    context.globalAlpha = 1;
  }

  /** @type {(context: Context, middle: Point, radius: number) => void} */
  shadow(context, middle, radius) {
    this.#oval(context, middle, radius, 0.5);
    context.fillStyle = INKS._;
    context.fill();
  }

  /** @type {(context: Context, middle: Point, radius: number, color: string, alpha: number) => void} */
  ring(context, middle, radius, color, alpha) {
    this.#oval(context, middle, radius, 0.8);
    context.globalAlpha = alpha;
    context.lineWidth = this.camera.tile / 10;
    context.strokeStyle = color;
    context.stroke();
    context.globalAlpha = 1;
  }

  /** Left out where cells are too small for it.
   * @type {(context: Context, text: string, foot: Point, color: string) => void} */
  label(context, text, { x, y }, color) {
    const { camera } = this;
    const size = Math.max(camera.tile * 0.42, 13 * camera.viewport.ratio);
    if (!camera.distant) drawText(context, text, camera.screenX(x), camera.screenY(y), size, color);
  }

  /** @type {(context: Context, middle: Point, radius: number, flatness: number) => void} */
  #oval(context, { x, y }, radius, flatness) {
    const { camera } = this;
    const across = radius * camera.tile;
    context.beginPath();
    context.ellipse(
      camera.screenX(x),
      camera.screenY(y),
      across,
      across * flatness,
      0,
      0,
      2 * Math.PI,
    );
  }
}
