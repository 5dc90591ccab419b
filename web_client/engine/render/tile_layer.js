import { createSurface } from './canvas.js';
import { NIGHT } from './palette.js';

/** @import { Camera } from './camera.js' */
/** @import { Context } from './canvas.js' */
/** @import { Sprite } from './sprite.js' */
/** @import { SpriteSheet } from './sprite_sheet.js' */

/** What a cell shows, bottom first. The ground covers the whole cell.
 * @typedef {{ground: Sprite | null, mark: Sprite | null, thing: Sprite | null}} Look */

/** @type {() => Look} */
export const emptyLook = () => ({ ground: null, mark: null, thing: null });

/** @type {(a: Look, b: Look) => boolean} */
const sameLook = (a, b) => a.ground === b.ground && a.mark === b.mark && a.thing === b.thing;

/** @type {(context: Context, sheet: SpriteSheet, look: Look, x: number, y: number) => void} */
export const drawLook = (context, sheet, { ground, mark, thing }, x, y) => {
  if (ground) context.drawImage(sheet.image(ground), x, y);
  if (mark) context.drawImage(sheet.image(mark), x, y);
  if (thing) context.drawImage(sheet.image(thing), x, y);
};

/**
 * The cells on screen, kept between frames so that only those whose look changed are redrawn.
 * Scrolling shifts the picture and draws one new row or column, so its size and its cost depend on
 * the screen and not on the board.
 */
export class TileLayer {
  #camera;
  #sheet;
  /** The cells that it holds. */
  #area;
  #surface;
  #shown;
  #wanted = emptyLook();

  /**
   * @param {Camera} camera
   * @param {SpriteSheet} sheet
   */
  constructor(camera, sheet) {
    this.#camera = camera;
    this.#sheet = sheet;
    const columns = Math.min(camera.area.columns, Math.ceil(camera.columns) + 1);
    const rows = Math.min(camera.area.rows, Math.ceil(camera.rows) + 1);
    this.#area = { ...camera.area, columns, rows };
    this.#surface = createSurface(columns * camera.tile, rows * camera.tile, { alpha: false });
    this.#shown = Array.from({ length: columns * rows }, emptyLook);
  }

  /** Keeps up with the camera. True if it took in new cells, which need an update. */
  scroll() {
    const { area: all, tile } = this.#camera;
    const seen = this.#camera.visible();
    const { columns, rows } = this.#area;
    const dx = Math.min(seen.left, all.left + all.columns - columns) - this.#area.left;
    const dy = Math.min(seen.top, all.top + all.rows - rows) - this.#area.top;
    if (dx === 0 && dy === 0) return false;
    this.#area.left += dx;
    this.#area.top += dy;
    this.#surface.drawImage(this.#surface.canvas, -dx * tile, -dy * tile);
    this.#shown = this.#shown.map((_, at, before) => {
      const x = (at % columns) + dx;
      return (x >= 0 && x < columns && before[at + dy * columns + dx]) || emptyLook();
    });
    return true;
  }

  /**
   * Returns how many cells had to be redrawn.
   * @param {(look: Look, x: number, y: number) => void} describe fills in a cell's look
   */
  update(describe) {
    const { left, top, columns, rows } = this.#area;
    const { tile } = this.#camera;
    const wanted = this.#wanted;
    let redrawn = 0;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        describe(wanted, left + x, top + y);
        const shown = this.#shown[y * columns + x];
        if (sameLook(shown, wanted)) continue;
        drawLook(this.#surface, this.#sheet, Object.assign(shown, wanted), x * tile, y * tile);
        redrawn++;
      }
    }
    return redrawn;
  }

  /**
   * Paints the whole screen. One image that covers it spares the browser a copy of the last frame,
   * which is why the layer does not wrap round.
   * @param {Context} context
   */
  draw(context) {
    const camera = this.#camera;
    const { width, height } = camera.viewport;
    const image = this.#surface.canvas;
    const [x, y] = [camera.screenX(this.#area.left), camera.screenY(this.#area.top)];
    if (x > 0 || y > 0 || x + image.width < width || y + image.height < height) {
      context.fillStyle = NIGHT;
      context.fillRect(0, 0, width, height);
    }
    context.drawImage(image, x, y);
  }
}
