import { createSurface } from './canvas.js';

/** @import { Sprite } from '../art/sprite.js' */
/** @import { Camera } from './camera.js' */
/** @import { Context } from './canvas.js' */
/** @import { SpriteSheet } from './sprite_sheet.js' */

/** What a cell shows, bottom first. The ground covers the whole cell.
 * @typedef {{ground: Sprite | null, mark: Sprite | null, thing: Sprite | null}} Look */

/** @type {() => Look} */
export const emptyLook = () => ({ ground: null, mark: null, thing: null });

/** @type {(context: Context, sheet: SpriteSheet, look: Look, x: number, y: number) => void} */
export const drawLook = (context, sheet, { ground, mark, thing }, x, y) => {
  if (ground) context.drawImage(sheet.image(ground), x, y);
  if (mark) context.drawImage(sheet.image(mark), x, y);
  if (thing) context.drawImage(sheet.image(thing), x, y);
};

/** Splits a run of cells where it wraps round a buffer of `size`, into [first, count] pairs.
 * @type {(first: number, count: number, size: number) => number[][]} */
const unwrap = (first, count, size) => {
  const before = Math.min(count, size - (first % size));
  const head = [first, before];
  return before < count ? [head, [first + before, count - before]] : [head];
};

/**
 * The visible cells, kept between frames so that only those whose look changed are redrawn. The
 * buffer wraps round in both directions: scrolling costs one new row or column, and its size
 * depends on the screen and not on the board.
 */
export class TileLayer {
  #camera;
  #sheet;
  #columns;
  #rows;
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
    this.#columns = Math.min(camera.area.columns, Math.ceil(camera.columns) + 1);
    this.#rows = Math.min(camera.area.rows, Math.ceil(camera.rows) + 1);
    const { tile } = camera;
    this.#surface = createSurface(this.#columns * tile, this.#rows * tile, { alpha: false });
    this.#shown = Array.from({ length: this.#columns * this.#rows }, emptyLook);
  }

  /**
   * Returns how many cells had to be redrawn.
   * @param {(look: Look, x: number, y: number) => void} describe fills in a cell's look
   */
  update(describe) {
    const { left, top, columns, rows } = this.#camera.visible();
    let redrawn = 0;
    for (let y = top; y < top + rows; y++) {
      for (let x = left; x < left + columns; x++) {
        describe(this.#wanted, x, y);
        if (this.#show(this.#wanted, x % this.#columns, y % this.#rows)) redrawn++;
      }
    }
    return redrawn;
  }

  /** @param {Context} context */
  draw(context) {
    const camera = this.#camera;
    const { left, top, columns, rows } = camera.visible();
    const { tile } = camera;
    for (const [y, down] of unwrap(top, rows, this.#rows)) {
      for (const [x, across] of unwrap(left, columns, this.#columns)) {
        const [fromX, fromY] = [(x % this.#columns) * tile, (y % this.#rows) * tile];
        const [toX, toY] = [camera.screenX(x), camera.screenY(y)];
        const [width, height] = [across * tile, down * tile];
        const image = this.#surface.canvas;
        context.drawImage(image, fromX, fromY, width, height, toX, toY, width, height);
      }
    }
  }

  /**
   * @param {Look} look
   * @param {number} column
   * @param {number} row
   */
  #show(look, column, row) {
    const shown = this.#shown[row * this.#columns + column];
    if (shown.ground === look.ground && shown.mark === look.mark && shown.thing === look.thing) {
      return false;
    }
    Object.assign(shown, look);
    const { tile } = this.#camera;
    drawLook(this.#surface, this.#sheet, look, column * tile, row * tile);
    return true;
  }
}
