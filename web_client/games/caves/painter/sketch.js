/** Caves that are written as letters in the source, for pictures in pages. */
import { PLAIN_COLORS } from '../art/palette.js';
import { Element as E } from '../numbers.js';
import { cavePixels } from './thumbnail.js';
import { CaveTiles } from './tiles.js';

/** @type {Record<string, number>} */
const LEGEND = {
  W: E.STEEL,
  w: E.WALL,
  '.': E.DIRT,
  ' ': E.SPACE,
  r: E.BOULDER,
  d: E.DIAMOND,
  q: E.FIREFLY_UP,
  b: E.BUTTERFLY_UP,
  a: E.AMOEBA,
  P: E.INBOX,
  X: E.EXIT,
  O: E.EXIT_OPEN,
};

/** @type {(rows: string[], theme: import('../themes/earth.js').Theme) => ImageData} */
export function sketchPixels(rows, theme) {
  const cave = { colors: PLAIN_COLORS, width: rows[0].length, height: rows.length };
  const cells = Uint8Array.from(rows.join(''), (letter) => LEGEND[letter]);
  return cavePixels(cave, cells, new CaveTiles(cave, theme));
}
