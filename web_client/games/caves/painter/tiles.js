// How each cell of a cave looks, given its neighbours and the time. It needs no DOM.
import * as terrain from '../art/terrain.js';
import { GEM_HALO } from '../art/things.js';
import { Counter, Element as E, MagicState } from '../numbers.js';
import { EARTH } from '../themes/earth.js';
import { luckAt, memoized, tilesetOf } from './tileset.js';

/** @import { Area } from '../../../engine/render/camera.js' */
/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Look } from '../../../engine/render/tile_layer.js' */
/** @import { Board } from '../../../wire/view.js' */

/**
 * The parts of the API's cave object that decide its picture.
 * @typedef {object} CaveStyle
 * @property {string[]} colors
 * @property {string} [set] this and the next choose its theme
 * @property {number} [number]
 * @property {number[]} [window] left, top, right and bottom cells
 * @property {number} [dirt_looks_like]
 * @property {number} [expanding_wall_looks_like]
 * @property {number} [dirt_detail] these two may be later elements
 * @property {number} [expanding_wall_detail]
 */

/** @typedef {{cells: Uint8Array, width: number, height: number}} Grid */

export const BEAT_MS = 90;

const { STRATA_CELLS } = terrain;
const strata = memoized((key) =>
  terrain.strata(key % STRATA_CELLS, Math.floor(key / STRATA_CELLS)),
);

/** @type {(x: number, y: number) => Sprite} */
export const strataAt = (x, y) => strata((y % STRATA_CELLS) * STRATA_CELLS + (x % STRATA_CELLS));

/** In the usual theme, with open space all round; null for space.
 * @type {(element: number, beat: number, luck?: number) => Sprite | null} */
export const looseSprite = (element, beat, luck = 0) => tilesetOf(EARTH).loose(element, beat, luck);

/** The part of a grid that players see. @type {(style: CaveStyle, grid: Grid) => Area} */
export const windowOf = ({ window = [0, 0, Infinity, Infinity] }, { width, height }) => {
  const [left, top, right, bottom] = window.map((edge, i) =>
    Math.max(0, Math.min(edge, (i % 2 ? height : width) - 1)),
  );
  return { left, top, columns: Math.max(1, right - left + 1), rows: Math.max(1, bottom - top + 1) };
};

/** 1 for each element that dirt lies flush against, and that casts a shadow on the floor. */
const SOLID = Uint8Array.from({ length: 256 }, (_, e) =>
  Number(e === E.DIRT || e in tilesetOf(EARTH).blocks),
);
const AMOEBIC = SOLID.map((_, element) => Number(element === E.AMOEBA));

/** The minimap's palette letter for a run of elements, by the first of them.
 * @type {[number, string][]} */
const MAP_LETTERS = [
  [E.SPACE, '7'],
  [E.DIRT, '2'],
  [E.WALL, 's'],
  [E.STEEL, 'o'],
  [E.MAGIC_WALL, 's'],
  [E.BOULDER, 'c'],
  [E.DIAMOND, 'D'],
  [E.FIREFLY_LEFT, 'O'],
  [E.BUTTERFLY_LEFT, 'P'],
  [E.AMOEBA, 'j'],
  [E.SLIME, 'y'],
  [E.DOLL, 'U'],
  [E.PLAYER, '7'],
  [E.EXIT, 'W'],
  [E.EXIT_OPEN, 'G'],
  [E.EXPLOSION_1, 'Y'],
];

/** It knows the classic elements, and later/tiles.js extends it. */
export class CaveTiles {
  /** What each element passes for. */
  guise = Uint8Array.from(SOLID, (_, element) => element);
  /** @type {Uint8Array} */
  solid = SOLID;
  beat = 0;

  /** @param {CaveStyle} style */
  constructor({ dirt_looks_like = E.DIRT, expanding_wall_looks_like = E.WALL }, theme = EARTH) {
    this.theme = theme;
    this.tileset = tilesetOf(theme);
    const { guise } = this;
    guise[E.BRITTLE_STEEL] = guise[E.HIDDEN_EXIT] = guise[E.HIDDEN_EXIT_OPEN] = E.STEEL;
    guise.fill(E.EXPANDING_WALL, E.EXPANDING_WALL_H, E.EXPANDING_WALL);
    this.milling = false;
    const [soil, wall] = [guise[dirt_looks_like], guise[expanding_wall_looks_like]];
    guise[E.DIRT] = soil;
    guise.fill(wall, E.EXPANDING_WALL_H, E.EXPANDING_WALL + 1);
  }

  /** A magic wall passes for brick except while it mills. @param {boolean} milling */
  set milling(milling) {
    this.guise[E.MAGIC_WALL] = milling ? E.MAGIC_WALL : E.WALL;
  }

  /** The elements to draw. @param {Board} board */
  cellsOf(board) {
    return board.cells;
  }

  /** Takes in whatever else on a board decides how cells look. @param {Board} board */
  follow(board) {
    this.milling = board.counters[Counter.MAGIC_WALL] === MagicState.ACTIVE;
  }

  /** Whether it is drawn on its way to a cell. What spreads is not. @param {number} element */
  glides(element) {
    return element >= E.BOULDER && element <= E.STEEL_BIRTH_4 && element !== E.AMOEBA;
  }

  /** @param {number} element */
  scorches(element) {
    return element >= E.EXPLOSION_1 && element <= E.STEEL_BIRTH_4;
  }

  /** @param {number} element */
  mapLetter(element) {
    return MAP_LETTERS.findLast(([first]) => first <= this.guise[element])?.[1] ?? '7';
  }

  /**
   * The sprite of something that is moving to a cell, or stands alone.
   * @param {number} element
   * @param {number} x
   * @param {number} y
   */
  loose(element, x, y) {
    return this.tileset.loose(this.guise[element], this.beat, luckAt(x, y));
  }

  /**
   * @param {Look} look is filled in
   * @param {Grid} grid
   * @param {number} x
   * @param {number} y
   */
  describe(look, grid, x, y) {
    const element = this.guise[grid.cells[y * grid.width + x]];
    const luck = luckAt(x, y);
    const { theme, tileset } = this;
    look.mark = look.thing = null;
    const block = tileset.blocks[element];
    if (block) {
      look.ground = block(this.beat, luck);
      return;
    }
    const open = this.sidesWithout(this.solid, grid, x, y);
    if (element === E.DIRT) {
      look.ground = tileset.dirt(theme.soilAt(x, y, luck), open);
      if (!theme.flat) look.mark = strataAt(x, y);
      return;
    }
    look.ground = tileset.floor(theme.floorAt(x, y, luck), open, luck);
    if (element === E.AMOEBA) {
      look.thing = tileset.amoeba(this.beat, luck, this.sidesWithout(AMOEBIC, grid, x, y));
    } else {
      look.thing = tileset.things[element]?.(this.beat, luck) ?? null;
      if (element === E.DIAMOND) look.mark = GEM_HALO;
    }
  }

  /**
   * One bit each for up, right, down and left. Beyond the grid counts as a member.
   * @param {Uint8Array} members 1 by element
   * @param {Grid} grid
   * @param {number} x
   * @param {number} y
   */
  sidesWithout(members, { cells, width, height }, x, y) {
    const { guise } = this;
    const at = y * width + x;
    const up = y > 0 ? members[guise[cells[at - width]]] : 1;
    const right = x < width - 1 ? members[guise[cells[at + 1]]] : 1;
    const down = y < height - 1 ? members[guise[cells[at + width]]] : 1;
    const left = x > 0 ? members[guise[cells[at - 1]]] : 1;
    return 15 - (up + 2 * right + 4 * down + 8 * left);
  }
}
