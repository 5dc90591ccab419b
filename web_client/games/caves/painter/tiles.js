// How each cell of a cave looks, given its neighbours and the time. It needs no DOM.
import { overlay, recolor, repaint, turn, blank } from '../../../engine/render/sprite.js';
import { MINER } from '../art/miner.js';
import * as terrain from '../art/terrain.js';
import * as things from '../art/things.js';
import { Counter, Element as E, MagicState } from '../numbers.js';

/** @import { Area } from '../../../engine/render/camera.js' */
/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Look } from '../../../engine/render/tile_layer.js' */
/** @import { Board } from '../../../wire/view.js' */

/**
 * The parts of the API's cave object that decide its picture.
 * @typedef {object} CaveStyle
 * @property {string[]} colors
 * @property {number[]} [window] left, top, right and bottom cells
 * @property {number} [dirt_looks_like]
 * @property {number} [expanding_wall_looks_like]
 * @property {number} [dirt_detail] these two may be later elements
 * @property {number} [expanding_wall_detail]
 */

/** @typedef {{cells: Uint8Array, width: number, height: number}} Grid */
/** The sprite for an animation beat and a cell's own random number.
 * @typedef {(beat: number, luck: number) => Sprite} Animation */

export const BEAT_MS = 90;
const GLINT_BEATS = 36;

/** @type {(sprites: Sprite[], beatsEach: number) => Animation} */
export const cycle = (sprites, beatsEach) => (beat, luck) =>
  sprites[(Math.floor(beat / beatsEach) + luck) % sprites.length];

/** @type {(sprite: Sprite) => Animation} */
export const still = (sprite) => () => sprite;

/** @type {(first: number, sprites: Sprite[]) => Record<number, Animation>} */
export const stages = (first, sprites) =>
  Object.fromEntries(sprites.map((sprite, stage) => [first + stage, still(sprite)]));

/** A blast that clears to show what is born of it.
 * @type {(born: Sprite, blast: Sprite[]) => Sprite[]} */
export const birth = (born, blast) =>
  blast.map((cloud, stage) => (stage < blast.length - 3 ? cloud : overlay(born, cloud)));

/** @type {Animation} */
const glint = (beat, luck) => things.DIAMONDS[(beat + luck) % GLINT_BEATS] ?? things.DIAMONDS[0];

/** @type {(sprites: Sprite[]) => Animation} */
const oneOf = (sprites) => (_, luck) => sprites[luck % sprites.length];

/** @type {(sprite: Sprite) => Animation} */
export const anyWayUp = (sprite) => oneOf([0, 1, 2, 3].map((quarters) => turn(sprite, quarters)));

/** Elements that stand on the floor. @type {Record<number, Animation>} */
const THINGS = {
  [E.BOULDER]: oneOf(things.BOULDERS),
  [E.BOULDER_FALLING]: cycle(things.BOULDERS, 1),
  [E.DIAMOND]: glint,
  [E.DIAMOND_FALLING]: cycle(things.DIAMONDS.slice(0, 5), 1),
  ...Object.fromEntries(things.FIREFLIES.map((fly, i) => [E.FIREFLY_LEFT + i, cycle(fly, 1)])),
  ...Object.fromEntries(
    [0, 1, 2, 3].map((i) => [E.BUTTERFLY_LEFT + i, cycle(things.BUTTERFLY, 1)]),
  ),
  [E.SLIME]: cycle(terrain.SLIMES, 3),
  [E.DOLL]: still(things.DOLL),
  [E.TIME_PENALTY]: still(things.CLOCK),
  [E.GRAVESTONE]: still(things.GRAVESTONE),
  [E.INBOX]: cycle(terrain.ENTRANCES, 4),
  ...stages(
    E.PLAYER_BIRTH_1,
    [0, 3, 4].map((i) => overlay(MINER.stand, things.GEM_BLASTS[i])),
  ),
  [E.PLAYER]: still(MINER.stand),
  [E.EXIT]: still(terrain.EXIT),
  [E.EXIT_OPEN]: cycle(terrain.OPEN_EXITS, 4),
  ...Object.fromEntries(things.EXPLOSIONS.map((cloud, i) => [E.EXPLOSION_1 + i, anyWayUp(cloud)])),
  ...stages(E.DIAMOND_BIRTH_1, birth(things.DIAMONDS[0], things.GEM_BLASTS)),
  ...stages(E.BOULDER_BIRTH_1, birth(things.BOULDERS[0], things.DUST_BLASTS.slice(1))),
  ...stages(E.STEEL_BIRTH_1, birth(terrain.STEEL, things.DUST_BLASTS.slice(1))),
};

/** Elements that fill their cell. @type {Record<number, Animation>} */
const BLOCKS = {
  [E.WALL]: still(terrain.WALL),
  [E.STEEL]: still(terrain.STEEL),
  [E.EXPANDING_WALL]: still(terrain.EXPANDING_WALL),
  // A wave that runs along the whole wall, so the cells keep in step.
  [E.MAGIC_WALL]: (beat) => terrain.MILLING_WALLS[beat % terrain.MILLING_WALLS.length],
};

/** @type {(make: (key: number) => Sprite) => (key: number) => Sprite} */
export const memoized = (make) => {
  /** @type {Sprite[]} */
  const made = [];
  return (key) => (made[key] ??= make(key));
};

/** Cuts a mass back on its open sides: one bit each for up, right, down and left.
 * `rims` has the letter for each side's rim.
 * @type {(mass: Sprite, open: number, edge: Sprite, rims: string) => Sprite} */
export const trim = (mass, open, edge, rims) =>
  [0, 1, 2, 3].reduce((sprite, side) => {
    if (!(open & (1 << side))) return sprite;
    let cut = overlay(blank(16, 16), edge);
    if (open & (1 << ((side + 3) % 4))) cut = overlay(cut, terrain.CORNER);
    return overlay(sprite, turn(recolor(cut, '@', rims[side]), side));
  }, mass);

const SOILS = [
  ...terrain.DIRTS,
  ...terrain.FINDS.map((find, i) => overlay(terrain.DIRTS[i], find, 4, 4)),
];
const RARE_FIND = 61;
export const DIRT_RIMS = '5214';
const CLOD = trim(SOILS[0], 15, terrain.DUG_EDGE, DIRT_RIMS);

/** By soil * 16 + open sides. */
const dirt = memoized((key) => {
  const soil = trim(SOILS[key >> 4], key & 15, terrain.DUG_EDGE, DIRT_RIMS);
  return recolor(soil, '~', '7');
});

const { STRATA_CELLS } = terrain;
const strata = memoized((key) =>
  terrain.strata(key % STRATA_CELLS, Math.floor(key / STRATA_CELLS)),
);

/** @type {(x: number, y: number) => Sprite} */
export const strataAt = (x, y) => strata((y % STRATA_CELLS) * STRATA_CELLS + (x % STRATA_CELLS));

/** By frame * 16 + open sides. */
const amoeba = memoized((key) =>
  trim(terrain.AMOEBAS[key >> 4], key & 15, terrain.AMOEBA_EDGES[key >> 4], 'khhj'),
);

/** By variant * 4, plus 1 for a shadow from above and 2 for one from the left. */
const floor = memoized((key) =>
  repaint(terrain.FLOORS[key >> 2], (letter, x, y) =>
    (key & 1 && y < 4) || (key & 2 && x < 2) ? '7' : letter,
  ),
);

/** @type {(x: number, y: number) => number} */
export const luckAt = (x, y) => {
  const mixed = Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 16;
};

/** The sprite of an element with open space all round, or null for space.
 * @type {(element: number, beat: number, luck?: number) => Sprite | null} */
export const looseSprite = (element, beat, luck = 0) => {
  if (element === E.DIRT) return CLOD;
  if (element === E.AMOEBA) return amoeba((((beat >> 1) + luck) & 3) * 16 + 15);
  return (THINGS[element] ?? BLOCKS[element])?.(beat, luck) ?? null;
};

/** The part of a grid that players see. @type {(style: CaveStyle, grid: Grid) => Area} */
export const windowOf = ({ window = [0, 0, Infinity, Infinity] }, { width, height }) => {
  const [left, top, right, bottom] = window.map((edge, i) =>
    Math.max(0, Math.min(edge, (i % 2 ? height : width) - 1)),
  );
  return { left, top, columns: Math.max(1, right - left + 1), rows: Math.max(1, bottom - top + 1) };
};

/** 1 for each element that dirt lies flush against, and that casts a shadow on the floor. */
const SOLID = Uint8Array.from({ length: 256 }, (_, e) => Number(e === E.DIRT || e in BLOCKS));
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
  constructor({ dirt_looks_like = E.DIRT, expanding_wall_looks_like = E.WALL }) {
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
    return looseSprite(this.guise[element], this.beat, luckAt(x, y));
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
    look.mark = look.thing = null;
    const block = BLOCKS[element];
    if (block) {
      look.ground = block(this.beat, luck);
      return;
    }
    const open = this.sidesWithout(this.solid, grid, x, y);
    if (element === E.DIRT) {
      const soil = (luck % 3) + (luck % RARE_FIND === 0 ? 3 : 0);
      look.ground = dirt(soil * 16 + open);
      look.mark = strataAt(x, y);
      return;
    }
    look.ground = floor((luck & 4) + (open & 1 ? 0 : 1) + (open & 8 ? 0 : 2));
    if (element === E.AMOEBA) {
      const frame = ((this.beat >> 1) + luck) & 3;
      look.thing = amoeba(frame * 16 + this.sidesWithout(AMOEBIC, grid, x, y));
    } else {
      look.thing = THINGS[element]?.(this.beat, luck) ?? null;
      if (element === E.DIAMOND) look.mark = things.GEM_HALO;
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
