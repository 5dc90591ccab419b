// A theme's sprite for each classic element, given the time and which of its sides are open.
import { blank, overlay, recolor, repaint, turn } from '../../../engine/render/sprite.js';
import { MINER } from '../art/miner.js';
import { ARROWS, CORNER } from '../art/terrain.js';
import { Element as E } from '../numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Theme } from '../themes/earth.js' */

/** The sprite for an animation beat and a cell's own random number.
 * @typedef {(beat: number, luck: number) => Sprite} Animation */

const ALL_SIDES = 15;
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

/** @type {(sprites: Sprite[]) => Animation} */
const oneOf = (sprites) => (_, luck) => sprites[luck % sprites.length];

/** @type {(sprite: Sprite) => Animation} */
export const anyWayUp = (sprite) => oneOf([0, 1, 2, 3].map((quarters) => turn(sprite, quarters)));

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
    if (open & (1 << ((side + 3) % 4))) cut = overlay(cut, CORNER);
    return overlay(sprite, turn(recolor(cut, '@', rims[side]), side));
  }, mass);

/** @type {(x: number, y: number) => number} */
export const luckAt = (x, y) => {
  const mixed = Math.imul(x + 1, 0x9e3779b1) ^ Math.imul(y + 1, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) >>> 16;
};

/** Elements that stand on the floor. @type {(art: Theme['art']) => Record<number, Animation>} */
const thingsOf = (art) => ({
  [E.BOULDER]: oneOf(art.BOULDERS),
  [E.BOULDER_FALLING]: cycle(art.BOULDERS, 1),
  [E.DIAMOND]: (beat, luck) => art.DIAMONDS[(beat + luck) % GLINT_BEATS] ?? art.DIAMONDS[0],
  [E.DIAMOND_FALLING]: cycle(art.DIAMONDS.slice(0, 5), 1),
  ...Object.fromEntries(art.FIREFLIES.map((fly, i) => [E.FIREFLY_LEFT + i, cycle(fly, 1)])),
  ...Object.fromEntries([0, 1, 2, 3].map((i) => [E.BUTTERFLY_LEFT + i, cycle(art.BUTTERFLY, 1)])),
  [E.SLIME]: cycle(art.SLIMES, 3),
  [E.DOLL]: still(art.DOLL),
  [E.TIME_PENALTY]: still(art.CLOCK),
  [E.GRAVESTONE]: still(art.GRAVESTONE),
  [E.INBOX]: cycle(art.ENTRANCES, 4),
  ...stages(
    E.PLAYER_BIRTH_1,
    [0, 3, 4].map((i) => art.GEM_BLASTS[i]),
  ),
  [E.PLAYER]: still(MINER.stand),
  [E.EXIT]: still(art.EXIT),
  [E.EXIT_OPEN]: cycle(art.OPEN_EXITS, 4),
  ...Object.fromEntries(art.EXPLOSIONS.map((cloud, i) => [E.EXPLOSION_1 + i, anyWayUp(cloud)])),
  ...stages(E.DIAMOND_BIRTH_1, birth(art.DIAMONDS[0], art.GEM_BLASTS)),
  ...stages(E.BOULDER_BIRTH_1, birth(art.BOULDERS[0], art.DUST_BLASTS.slice(1))),
  ...stages(E.STEEL_BIRTH_1, birth(art.STEEL, art.DUST_BLASTS.slice(1))),
});

/** Light runs down through the mortar while a magic wall mills. @param {Sprite} wall */
const milling = (wall) =>
  [0, 1, 2, 3].map((frame) =>
    repaint(recolor(wall, 'stu', 'VVP'), (letter, x, y) =>
      letter === 'r' ? 'FDCP'[(((x + 2 * y) >> 2) + 4 - frame) % 4] : letter,
    ),
  );

/** Elements that fill their cell. @type {(art: Theme['art']) => Record<number, Animation>} */
function blocksOf({ WALLS, STEEL }) {
  const mills = milling(WALLS[0]);
  return {
    [E.WALL]: oneOf(WALLS),
    [E.STEEL]: still(STEEL),
    // Shown only in caves that do not disguise it.
    [E.EXPANDING_WALL]: still(overlay(WALLS[0], ARROWS, 1, 4)),
    // A wave that runs along the whole wall, so the cells keep in step.
    [E.MAGIC_WALL]: (beat) => mills[beat % mills.length],
  };
}

/** Makes each thing once for its source and a small number.
 * @template {object} Source
 * @template Made
 * @param {(source: Source, key: number) => Made} make
 * @returns {(source: Source, key?: number) => Made} */
export function variants(make) {
  /** @type {WeakMap<Source, Made[]>} */
  const made = new WeakMap();
  return (source, key = 0) => {
    let all = made.get(source);
    if (!all) made.set(source, (all = []));
    return (all[key] ??= make(source, key));
  };
}

const DIRT_RIMS = '5214';

/** @param {Theme} theme */
function createTileset({ art, soilAt, flat }) {
  const [things, blocks] = [thingsOf(art), blocksOf(art)];

  /** @type {(soil: Sprite, open: number) => Sprite} */
  function clod(soil, open) {
    if (flat) return soil;
    const cut = trim(soil, open, art.DUG_EDGE, DIRT_RIMS);
    return open & 1 ? overlay(cut, art.CAP) : cut;
  }

  /** `shadows` has 1 for one from above, 2 for one from the left, and 4 times an overhang's number.
   * @type {(floor: Sprite, shadows: number) => Sprite} */
  function shaded(floor, shadows) {
    const dark = repaint(floor, (letter, x, y) =>
      (shadows & 1 && y < 4) || (shadows & 2 && x < 2) ? '7' : letter,
    );
    return shadows & 1 ? overlay(dark, art.OVERHANGS[shadows >> 2]) : dark;
  }

  const floor = variants(shaded);
  const amoebas = memoized((key) =>
    trim(art.AMOEBAS[key >> 4], key & 15, art.AMOEBA_EDGES[key >> 4], flat ? 'iiii' : 'khhj'),
  );
  /** @type {(beat: number, luck: number, open: number) => Sprite} */
  const amoeba = (beat, luck, open) => amoebas((((beat >> 1) + luck) & 3) * 16 + open);
  const looseDirt = clod(soilAt(0, 0, 3), ALL_SIDES);

  return {
    things,
    blocks,
    amoeba,
    /** Soil that is cut back on its open sides. */
    dirt: variants((/** @type {Sprite} */ soil, open) => recolor(clod(soil, open), '~', '7')),
    /** @type {(bare: Sprite, open: number, luck: number) => Sprite} */
    floor(bare, open, luck) {
      if (flat) return bare;
      const above = open & 1 ? 0 : 1 + 4 * (luck % art.OVERHANGS.length);
      return floor(bare, above + (open & 8 ? 0 : 2));
    },
    /** The sprite of an element with open space all round, or null for space.
     * @type {(element: number, beat: number, luck: number) => Sprite | null} */
    loose(element, beat, luck) {
      if (element === E.DIRT) return looseDirt;
      if (element === E.AMOEBA) return amoeba(beat, luck, ALL_SIDES);
      return (things[element] ?? blocks[element])?.(beat, luck) ?? null;
    },
  };
}

export const tilesetOf = variants(createTileset);
