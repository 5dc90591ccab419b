import { cavePalette } from '../../art/caves/palette.js';
import { seatPalette } from '../../art/palette.js';
import { contextOf } from '../canvas.js';
import { SpriteSheet } from '../sprite_sheet.js';
import { drawLook, emptyLook } from '../tile_layer.js';
import { CaveTiles, windowOf } from './tiles.js';

/** @import { CaveStyle } from './tiles.js' */

const TILE = 8;
const LONGEST_SIDE = 640;
const FIRST_CELL_CODE = 48;

/** Sizes the canvas to the cave's window and draws its starting cells.
 * @type {(canvas: HTMLCanvasElement, cave: CaveStyle & {grid: string, width: number, height: number}) => void} */
export const drawThumbnail = (canvas, cave) => {
  const cells = Uint8Array.from(cave.grid, (cell) => cell.charCodeAt(0) - FIRST_CELL_CODE);
  const grid = { cells, width: cave.width, height: cave.height };
  const { left, top, columns, rows } = windowOf(cave, grid);
  const tile = Math.min(TILE, Math.floor(LONGEST_SIDE / Math.max(columns, rows)));
  Object.assign(canvas, { width: columns * tile, height: rows * tile });
  const context = contextOf(canvas);
  const sheet = new SpriteSheet({ ...seatPalette(0), ...cavePalette(cave.colors) }, tile);
  const tiles = new CaveTiles(cave);
  const look = emptyLook();
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      tiles.describe(look, grid, left + x, top + y);
      drawLook(context, sheet, look, x * tile, y * tile);
    }
  }
};
