// How each cell of a later cave looks. Its grid holds details, which may be any element.
import { GEM_HALO } from '../art/things.js';
import { CaveTiles, luckAt } from '../painter/tiles.js';
import { MARKED } from './disguises.js';
import { Element as E, Flag } from './numbers.js';
import { MASSES, SPRITES } from './sprites.js';

/** @import { Look } from '../../../engine/render/tile_layer.js' */
/** @import { CaveStyle, Grid } from '../painter/tiles.js' */
/** @import { Workings } from './sprites.js' */

/** 1 for each element in any of the ranges. @type {(...ranges: number[][]) => Uint8Array} */
export const among = (...ranges) =>
  ranges.reduce((set, [first, last = first]) => set.fill(1, first, last + 1), new Uint8Array(256));

const SOLID = among(
  [E.DIRT_2, E.STEEL_SLOPED_DOWN_RIGHT],
  [E.BLADDER_SPENDER, E.CONVEYOR_RIGHT],
  [E.DOOR_1, E.TRAPPED_DIAMOND],
  [E.GLUED_DIRT],
  [E.FLAT_WALL, E.UNKNOWN],
);

/** The first of each four that go against their facing while creatures are reversed. */
const REVERSIBLE = [E.FIREFLY_LEFT, E.ALT_FIREFLY_LEFT, E.DRAGONFLY_LEFT, E.COW_LEFT];

/** @type {(a: Uint8Array, b: Uint8Array) => Uint8Array} */
const either = (a, b) => a.map((member, element) => member | b[element]);

export class LaterTiles extends CaveTiles {
  /** As most caves start. @type {Workings} */
  #workings = { quarters: 0, flags: Flag.REPLICATORS_ON | Flag.BELTS_ON, biterDelay: 0 };
  /** What each of the MASSES lies flush against. @type {Record<number, Uint8Array>} */
  #flush;

  /** @param {CaveStyle} style */
  constructor(style) {
    super({
      ...style,
      dirt_looks_like: style.dirt_detail ?? style.dirt_looks_like,
      expanding_wall_looks_like: style.expanding_wall_detail ?? style.expanding_wall_looks_like,
    });
    this.solid = either(this.solid, SOLID);
    this.#flush = {
      [E.DIRT_2]: this.solid,
      [E.AMOEBA_2]: among([E.AMOEBA_2]),
      [E.LAVA]: either(this.solid, among([E.LAVA])),
      [E.WATER]: either(this.solid, among([E.WATER, E.WATER_16])),
    };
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
    const sprite = SPRITES[shown]?.(this.beat, luckAt(x, y), this.#workings);
    return sprite ?? MARKED[shown] ?? super.loose(element, x, y);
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
    if (shown in MASSES) {
      const open = this.sidesWithout(this.#flush[shown], grid, x, y);
      look.thing = MASSES[shown](this.beat, luckAt(x, y), open);
    } else if (shown in SPRITES || shown in MARKED) {
      look.thing = this.loose(element, x, y);
      if (shown === E.FLYING_DIAMOND) look.mark = GEM_HALO;
    }
  }
}
