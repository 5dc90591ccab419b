// A picker draws dozens of caves at once, each in its own colours. Scaling a sheet of sprites for
// each would take far longer than blending the pixels here.
import { contextOf, createSurface } from '../../../engine/render/canvas.js';
import { seatPalette } from '../../../engine/render/palette.js';
import { TILE_PIXELS, packPalette } from '../../../engine/render/sprite_sheet.js';
import { emptyLook } from '../../../engine/render/tile_layer.js';
import { loadLater } from '../later_loader.js';
import { Element as E } from '../numbers.js';
import { loadTheme, themeFor } from '../themes/loader.js';
import { CaveTiles, windowOf } from './tiles.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { CaveStyle } from './tiles.js' */

/** @typedef {CaveStyle & {grid: string, details?: string, width: number, height: number}} Pictured */

/** Of the picture before it is halved. */
const LONGEST_SIDE = 1024;
const FIRST_CELL_CODE = 48;

/**
 * @param {ImageData} image
 * @param {Sprite} sprite
 * @param {Uint8Array} colors red, green, blue and alpha by character code
 * @param {{x: number, y: number, tile: number}} cell
 */
const blend = ({ data, width }, sprite, colors, { x, y, tile }) => {
  const stride = TILE_PIXELS / tile;
  for (let down = 0; down < tile; down++) {
    const row = sprite[Math.floor((down + 0.5) * stride)];
    let at = 4 * ((y * tile + down) * width + x * tile);
    for (let across = 0; across < tile; across++, at += 4) {
      const color = 4 * row.charCodeAt(Math.floor((across + 0.5) * stride));
      const alpha = colors[color + 3] / 255;
      if (alpha === 0) continue;
      for (let i = 0; i < 3; i++) data[at + i] += alpha * (colors[color + i] - data[at + i]);
      data[at + 3] = 255;
    }
  }
};

/** @param {string} text */
const cellsIn = (text) => Uint8Array.from(text, (cell) => cell.charCodeAt(0) - FIRST_CELL_CODE);

/** Sizes the canvas to the cave's window, at up to 8 pixels a cell, and draws its starting cells.
 * A classic cave whose theme is at hand is drawn at once. A draft has its later elements in `grid`.
 * @type {(canvas: HTMLCanvasElement, cave: Pictured) => Promise<void>} */
export const drawThumbnail = async (canvas, cave) => {
  const cells = cellsIn(cave.details ?? cave.grid);
  const theme = themeFor(cave) ?? (await loadTheme(cave));
  const later = cells.some((element) => element > E.STEEL_BIRTH_4) && (await loadLater());
  if (later) showHalved(canvas, cavePixels(cave, cells, new later.LaterTiles(cave, theme)));
  else showHalved(canvas, cavePixels(cave, cellsIn(cave.grid), new CaveTiles(cave, theme)));
};

/** Every pixel of the art, where the cave is small enough.
 * @type {(cave: Omit<Pictured, 'grid'>, cells: Uint8Array, tiles: CaveTiles) => ImageData} */
export const cavePixels = (cave, cells, tiles) => {
  const grid = { cells, width: cave.width, height: cave.height };
  const { left, top, columns, rows } = windowOf(cave, grid);
  const tile = Math.min(TILE_PIXELS, 2 * Math.floor(LONGEST_SIDE / 2 / Math.max(columns, rows)));
  const palette = { ...seatPalette(0), ...tiles.theme.palette(cave.colors) };
  const colors = new Uint8Array(packPalette(palette).buffer);
  const image = new ImageData(columns * tile, rows * tile);
  const look = emptyLook();
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      tiles.describe(look, grid, left + x, top + y);
      for (const sprite of [look.ground, look.mark, look.thing]) {
        if (sprite) blend(image, sprite, colors, { x, y, tile });
      }
    }
  }
  return image;
};

/** @type {(canvas: HTMLCanvasElement, image: ImageData) => void} */
const showHalved = (canvas, image) => {
  const large = createSurface(image.width, image.height);
  large.putImageData(image, 0, 0);
  Object.assign(canvas, { width: image.width / 2, height: image.height / 2 });
  contextOf(canvas).drawImage(large.canvas, 0, 0, canvas.width, canvas.height);
};
