// How each cell of a later cave looks. Its grid holds details, which may be any element.
import { GEM_HALO } from '../art/things.js';
import { CaveTiles, strataAt } from '../painter/tiles.js';
import { luckAt } from '../painter/tileset.js';
import { markedOf } from './disguises.js';
import { Element as E, Flag, workingsOf } from './numbers.js';
import { MASSES, gravel, spritesOf, waterFromAbove } from './sprites.js';

/** @import { Look } from '../../../engine/render/tile_layer.js' */
/** @import { Board } from '../../../wire/view.js' */
/** @import { CaveStyle, Grid } from '../painter/tiles.js' */
/** @import { Theme } from '../themes/earth.js' */
/** @import { Workings } from './numbers.js' */

/** 1 for each element in any of the ranges. @type {(...ranges: number[][]) => Uint8Array} */
const among = (...ranges) =>
  ranges.reduce((set, [first, last = first]) => set.fill(1, first, last + 1), new Uint8Array(256));

const SOLID = among(
  [E.DIRT_2, E.STEEL_SLOPED_DOWN_RIGHT],
  [E.BLADDER_SPENDER, E.CONVEYOR_RIGHT],
  [E.DOOR_1, E.TRAPPED_DIAMOND],
  [E.GLUED_DIRT],
  [E.FLAT_WALL, E.UNKNOWN],
);

const FILLING = among([E.WATER_1, E.WATER_16]);

/** What moves from cell to cell, as against what spreads. */
const TRAVELLING = among(
  [E.WALL], // a falling wall is sent as one
  [E.DIRT_BALL, E.GHOST],
  [E.BLADDER, E.BLADDER_8],
  [E.KEY_1, E.ROCKET_DOWN],
);

/** The minimap's palette letter for a run of elements, by the first of them.
 * @type {[number, string][]} */
// prettier-ignore
const MAP_LETTERS = [
  [E.DIRT_2, '2'], [E.WALL_SLOPED_UP_LEFT, 's'], [E.STEEL_SLOPED_UP_LEFT, 'o'], [E.DIRT_BALL, '4'],
  [E.MEGA_BOULDER, 'c'], [E.FLYING_DIAMOND, 'D'], [E.NUT, 'N'], [E.NITRO, 'R'],
  [E.CHASING_BOULDER, 'e'], [E.ALT_FIREFLY_LEFT, 'X'], [E.ALT_BUTTERFLY_LEFT, 'O'],
  [E.STONEFLY_LEFT, 'e'], [E.DRAGONFLY_LEFT, 'O'], [E.BITER_LEFT, 'P'], [E.COW_LEFT, 'U'],
  [E.AMOEBA_2, '*'], [E.ACID, 'Z'], [E.LAVA, 'R'], [E.WATER, '|'], [E.BLADDER, 'B'],
  [E.BLADDER_SPENDER, 'q'], [E.KEY_1, 'R'], [E.KEY_2, 'X'], [E.KEY_3, 'Y'], [E.DOOR_1, 'R'],
  [E.DOOR_2, 'X'], [E.DOOR_3, 'Y'], [E.TRAPPED_DIAMOND, 'B'], [E.RELEASE_KEY, 'Q'],
  [E.TELEPORTER, 'P'], [E.BOX, 'N'], [E.CREATURE_SWITCH, 'Q'], [E.PLAYER_WITH_BOMB, '7'],
  [E.NUT_CRACK_1, 'Y'],
];

/** The first of each four that go against their facing while creatures are reversed. */
const REVERSIBLE = [E.FIREFLY_LEFT, E.ALT_FIREFLY_LEFT, E.DRAGONFLY_LEFT, E.COW_LEFT];

/** @type {(a: Uint8Array, b: Uint8Array) => Uint8Array} */
const either = (a, b) => a.map((member, element) => member | b[element]);

export class LaterTiles extends CaveTiles {
  /** As most caves start. @type {Workings} */
  #workings = { quarters: 0, flags: Flag.REPLICATORS_ON | Flag.BELTS_ON, biterDelay: 0 };
  /** What each of the MASSES lies flush against. @type {Record<number, Uint8Array>} */
  #flush;
  #sprites;
  #marked;

  /**
   * @param {CaveStyle} style
   * @param {Theme} [theme]
   */
  constructor(style, theme) {
    super(
      {
        ...style,
        dirt_looks_like: style.dirt_detail ?? style.dirt_looks_like,
        expanding_wall_looks_like: style.expanding_wall_detail ?? style.expanding_wall_looks_like,
      },
      theme,
    );
    this.#sprites = spritesOf(this.theme);
    this.#marked = markedOf(this.theme);
    this.solid = either(this.solid, SOLID);
    this.#flush = {
      [E.AMOEBA_2]: among([E.AMOEBA_2]),
      [E.LAVA]: either(this.solid, among([E.LAVA])),
      [E.WATER]: either(this.solid, among([E.WATER, E.WATER_16])),
    };
  }

  /**
   * @override
   * @param {Board} board
   */
  cellsOf({ details, cells }) {
    return details ?? cells;
  }

  /**
   * @override
   * @param {Board} board
   */
  follow(board) {
    super.follow(board);
    this.workings = workingsOf(board);
  }

  /**
   * @override
   * @param {number} element
   */
  glides(element) {
    return TRAVELLING[element] === 1 || super.glides(element);
  }

  /**
   * @override
   * @param {number} element
   */
  scorches(element) {
    return element >= E.BOMB_EXPLOSION_1 || super.scorches(element);
  }

  /**
   * @override
   * @param {number} element
   */
  mapLetter(element) {
    const shown = this.guise[element];
    return MAP_LETTERS.findLast(([first]) => first <= shown)?.[1] ?? super.mapLetter(element);
  }

  /** @param {Workings} workings */
  set workings(workings) {
    this.#workings = workings;
    const about = workings.flags & Flag.CREATURES_REVERSED ? 2 : 0;
    for (const first of REVERSIBLE) {
      for (let way = 0; way < 4; way++) this.guise[first + way] = first + ((way + about) % 4);
    }
  }

  /**
   * @override
   * @type {CaveTiles['loose']}
   */
  loose(element, x, y) {
    const shown = this.guise[element];
    const sprite = this.#sprites[shown]?.(this.beat, luckAt(x, y), this.#workings);
    return sprite ?? this.#marked[shown] ?? super.loose(element, x, y);
  }

  /**
   * @override
   * @param {Look} look
   * @param {Grid} grid
   * @param {number} x
   * @param {number} y
   */
  describe(look, grid, x, y) {
    super.describe(look, grid, x, y);
    const element = grid.cells[y * grid.width + x];
    const shown = this.guise[element];
    if (shown === E.DIRT_2) {
      const luck = luckAt(x, y);
      const soil = gravel(this.theme.soilAt(x, y, luck), luck % 3);
      look.ground = this.tileset.dirt(soil, this.sidesWithout(this.solid, grid, x, y));
      look.mark = strataAt(x, y);
    } else if (shown in MASSES) {
      const open = this.sidesWithout(this.#flush[shown], grid, x, y);
      look.thing = MASSES[shown](this.beat, luckAt(x, y), open);
    } else if (FILLING[shown] && grid.cells[(y - 1) * grid.width + x] === E.WATER) {
      look.thing = waterFromAbove(shown, this.beat);
    } else if (shown in this.#sprites || shown in this.#marked) {
      look.thing = this.loose(element, x, y);
      if (shown === E.FLYING_DIAMOND) look.mark = GEM_HALO;
    }
  }
}
