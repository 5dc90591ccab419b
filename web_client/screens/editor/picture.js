/** A draft's picture, a pixel for each pixel of art. Unlike the game's, it hides nothing. */
import { contextOf } from '../../engine/render/canvas.js';
import { seatPalette } from '../../engine/render/palette.js';
import { TILE_PIXELS, sharedSheet } from '../../engine/render/sprite_sheet.js';
import { drawLook, emptyLook } from '../../engine/render/tile_layer.js';
import { cavePalette } from '../../games/caves/art/palette.js';
import { LaterTiles } from '../../games/caves/later/tiles.js';
import { Element as E } from '../../games/caves/numbers.js';
import { cellsOf } from './draft.js';
import { swatchOf } from './elements.js';
import { colorsOf } from './options.js';

/** @import { Draft } from './draft.js' */

const BADGE_PIXELS = 7;

/** @type {(context: CanvasRenderingContext2D, mark: string, x: number, y: number) => void} */
function drawBadge(context, mark, x, y) {
  const [left, top] = [x, y].map((cell) => (cell + 1) * TILE_PIXELS - BADGE_PIXELS);
  context.fillStyle = '#08060b';
  context.fillRect(left, top, BADGE_PIXELS, BADGE_PIXELS);
  context.fillStyle = '#5fe3f0';
  for (const [down, row] of mark.split(' ').entries()) {
    for (const [across, pixel] of [...row].entries()) {
      if (pixel === '#') context.fillRect(left + 1 + across, top + 1 + down, 1, 1);
    }
  }
}

/** @type {(canvas: HTMLCanvasElement) => (draft: Draft) => void} It redraws only what changed. */
export function createPicture(canvas) {
  const context = contextOf(canvas);
  const look = emptyLook();
  const tiles = new LaterTiles({ colors: [], expanding_wall_looks_like: E.EXPANDING_WALL });
  tiles.milling = true;
  /** @type {Draft | undefined} */
  let shown;

  return (draft) => {
    if (draft === shown) return;
    const { width, height, grid, keys } = draft;
    const alike = shown?.width === width && shown.height === height;
    const before = alike && shown?.keys.Colors === keys.Colors ? shown?.grid : undefined;
    if (!alike) Object.assign(canvas, { width: width * TILE_PIXELS, height: height * TILE_PIXELS });
    shown = draft;
    const sheet = sharedSheet({ ...seatPalette(0), ...cavePalette(colorsOf(draft)) }, TILE_PIXELS);
    const map = { cells: cellsOf(draft), width, height };
    // A cell's look depends on its four neighbours.
    const around = [0, -1, 1, -width, width];
    for (let at = 0; at < grid.length; at++) {
      if (before && around.every((step) => grid[at + step] === before[at + step])) continue;
      const [x, y] = [at % width, Math.floor(at / width)];
      tiles.describe(look, map, x, y);
      drawLook(context, sheet, look, x * TILE_PIXELS, y * TILE_PIXELS);
      const { mark } = swatchOf(map.cells[at]);
      if (mark) drawBadge(context, mark, x, y);
    }
  };
}
