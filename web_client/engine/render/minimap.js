import { contextOf, createSurface } from './canvas.js';
import { packPalette } from './sprite_sheet.js';

/** @import { Area, Camera, Point } from './camera.js' */
/** @import { Palette } from './sprite.js' */

const FRAME_COLOR = '#f3e9d8';

/** The most room that a page gives a map, in CSS pixels. */
const [WIDEST, TALLEST] = [130, 56];

/** The whole area in small, on a canvas of its own so that it covers nothing of the board. */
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
    const fitting = Math.min(WIDEST / area.columns, TALLEST / area.rows);
    this.#zoom = Math.ceil(fitting * viewport.ratio);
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
   * @param {HTMLCanvasElement} canvas It is shown, and takes the map's shape. CSS scales it.
   * @param {(Point & {color: string})[]} dots
   */
  draw(canvas, dots) {
    const camera = this.#camera;
    const area = this.#area;
    const zoom = this.#zoom;
    const [width, height] = [area.columns * zoom, area.rows * zoom];
    const line = Math.max(1, Math.round(Math.max(width / WIDEST, height / TALLEST)));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    canvas.toggleAttribute('hidden', false);
    const context = contextOf(canvas, { alpha: false });
    context.imageSmoothingEnabled = false;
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
  }
}
