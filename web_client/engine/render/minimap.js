import { createSurface } from './canvas.js';
import { INKS } from './palette.js';
import { packPalette } from './sprite_sheet.js';

/** @import { Area, Camera, Point } from './camera.js' */
/** @import { Context } from './canvas.js' */
/** @import { Palette } from './sprite.js' */

const FRAME_COLOR = '#f3e9d8';

/** The whole area at a pixel a cell, in the top right corner. */
export class Minimap {
  #camera;
  #area;
  #map;
  #image;
  #pixels;
  #colors;
  #zoom;

  /**
   * @param {Camera} camera
   * @param {Palette} palette
   * @param {string[]} letters by cell value
   * @param {Area} area if the camera may roam past the board's edge
   */
  constructor(camera, palette, letters, area = camera.area) {
    const { viewport } = camera;
    this.#area = area;
    this.#camera = camera;
    this.#map = createSurface(area.columns, area.rows);
    this.#image = this.#map.createImageData(area.columns, area.rows);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    const packed = packPalette(palette);
    this.#colors = letters.map((letter) => packed[letter.charCodeAt(0)]);
    const widest = Math.min(viewport.width * 0.26, 200 * viewport.ratio);
    const zoom = Math.min(widest / area.columns, (viewport.height * 0.22) / area.rows);
    // Rounding down would halve a map that only just misses two pixels a cell.
    this.#zoom = zoom < 1 ? zoom : Math.round(zoom);
  }

  /** @param {{cells: Uint8Array, width: number}} board */
  update({ cells, width }) {
    const { left, top, columns, rows } = this.#area;
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) {
        this.#pixels[y * columns + x] = this.#colors[cells[(top + y) * width + left + x]];
      }
    }
    this.#map.putImageData(this.#image, 0, 0);
  }

  /**
   * @param {Context} context
   * @param {Point} subject the map fades rather than hide it
   * @param {(Point & {color: string})[]} dots
   */
  draw(context, subject, dots) {
    const camera = this.#camera;
    const { viewport, tile } = camera;
    const area = this.#area;
    const zoom = this.#zoom;
    const line = Math.ceil(viewport.ratio);
    const [width, height] = [area.columns * zoom, area.rows * zoom];
    const [left, top] = [Math.round(viewport.width - width - 10 * line), 10 * line];
    const inTheWay =
      camera.screenX(subject.x) > left - 3 * tile &&
      camera.screenY(subject.y) < top + height + 2 * tile;

    context.save();
    context.translate(left, top);
    context.globalAlpha = inTheWay ? 0.2 : 0.94;
    context.fillStyle = INKS['#'];
    context.beginPath();
    context.rect(-3 * line, -3 * line, width + 6 * line, height + 6 * line);
    context.fill();
    context.clip();
    context.imageSmoothingEnabled = zoom < 1;
    context.drawImage(this.#map.canvas, 0, 0, width, height);

    const seen = camera.visible();
    const [seenX, seenY] = [(seen.left - area.left) * zoom, (seen.top - area.top) * zoom];
    context.strokeStyle = FRAME_COLOR;
    context.lineWidth = line;
    context.strokeRect(
      seenX - line / 2,
      seenY - line / 2,
      seen.columns * zoom + line,
      seen.rows * zoom + line,
    );
    for (const { x, y, color } of dots) {
      const [dotX, dotY] = [(x - area.left) * zoom, (y - area.top) * zoom].map(Math.round);
      context.fillStyle = color;
      context.fillRect(dotX - line, dotY - line, zoom + 2 * line, zoom + 2 * line);
    }
    context.restore();
  }
}
