// Which sprites a cell shows, given its neighbours.
import * as art from '../art/terrain.js';
import { Terrain, Trail, terrainOf, trailOf } from '../numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Look } from '../../../engine/render/tile_layer.js' */
/** @import { Differs } from '../art/terrain.js' */
/** @typedef {{cells: Uint8Array, width: number, height: number}} Grid */

/** @type {Record<number, Sprite[]>} */
const THINGS = {
  [Terrain.GROWTH]: art.GROWTHS,
  [Terrain.ROCK]: art.ROCKS,
  [Terrain.CRACKED_ROCK]: art.CRACKED_ROCKS,
};

/**
 * @template Key
 * @param {(key: Key) => Sprite} draw
 * @returns {(key: Key) => Sprite} The same sprite every time, which is how a layer knows it.
 */
const once = (draw) => {
  const drawn = new Map();
  return (key) => drawn.get(key) ?? drawn.set(key, draw(key)).get(key);
};

/** @type {(dx: number, dy: number) => number} A neighbour's bit in a mask. */
const bitOf = (dx, dy) => 1 << (3 * dy + dx + 4);
/** @type {(mask: number) => Differs} */
const unmask = (mask) => (dx, dy) => (mask & bitOf(dx, dy)) !== 0;

const bedrock = once((/** @type {number} */ mask) => art.bedrock(unmask(mask)));
const sand = once((/** @type {number} */ mask) => art.sand(unmask(mask)));
const shaded = once(art.shaded);

/** @type {Record<number, (mask: number) => Sprite>} */
const SMEARS = {
  [Trail.GREEN_TRAIL]: once((mask) => art.smear(unmask(mask), '[')),
  [Trail.RED_TRAIL]: once((mask) => art.smear(unmask(mask), ']')),
};

/** @type {(grid: Grid, x: number, y: number) => number} */
const cellAt = ({ cells, width, height }, x, y) =>
  x < 0 || y < 0 || x >= width || y >= height ? Terrain.BEDROCK : cells[y * width + x];

/** @type {(grid: Grid, x: number, y: number, differs: (cell: number) => boolean) => number} */
const maskAt = (grid, x, y, differs) => {
  let mask = 0;
  for (let dy = -1; dy <= 1; dy++) {
    for (let dx = -1; dx <= 1; dx++) {
      if (differs(cellAt(grid, x + dx, y + dy))) mask |= bitOf(dx, dy);
    }
  }
  return mask;
};

/** @param {number} cell */
const isOpen = (cell) => terrainOf(cell) !== Terrain.BEDROCK;
/** @param {number} cell */
const isFirm = (cell) => terrainOf(cell) !== Terrain.SAND;

/** @type {(sprites: Sprite[] | undefined, x: number, y: number) => Sprite | null} */
const variant = (sprites, x, y) => {
  const scrambled = Math.imul(Math.imul(x, 0x9e3779b1) ^ (y * 0x10dcd), 0x85ebca6b) >>> 16;
  return sprites?.[scrambled % sprites.length] ?? null;
};

/** @type {(grid: Grid, x: number, y: number) => Sprite | null} */
const groundAt = (grid, x, y) => {
  const terrain = terrainOf(cellAt(grid, x, y));
  if (terrain === Terrain.BEDROCK) {
    const mask = maskAt(grid, x, y, isOpen);
    return mask ? bedrock(mask) : art.DEEP_ROCK;
  }
  if (terrain === Terrain.SAND) return sand(maskAt(grid, x, y, isFirm));
  const ground = variant(art.GROUNDS, x, y);
  return ground && !isOpen(cellAt(grid, x, y - 1)) ? shaded(ground) : ground;
};

/** @type {(grid: Grid, x: number, y: number) => Sprite | null} */
const trailAt = (grid, x, y) => {
  const trail = trailOf(cellAt(grid, x, y));
  if (trail === Trail.SCRAPE) return variant(art.SCRAPES, x, y);
  return SMEARS[trail]?.(maskAt(grid, x, y, (cell) => trailOf(cell) !== trail)) ?? null;
};

/** Beyond the grid is bedrock. @type {(look: Look, grid: Grid, x: number, y: number) => void} */
export const describeCell = (look, grid, x, y) => {
  look.ground = groundAt(grid, x, y);
  look.mark = trailAt(grid, x, y);
  look.thing = variant(THINGS[terrainOf(cellAt(grid, x, y))], x, y);
};
