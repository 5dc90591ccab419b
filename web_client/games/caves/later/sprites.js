// The sprite of each later element, given the time and the state of the cave's machines.
import { mirror, overlay, recolor, turn } from '../../../engine/render/sprite.js';
import { MINER } from '../art/miner.js';
import { AMOEBA_EDGES } from '../art/terrain.js';
import * as things from '../art/things.js';
import { anyWayUp, birth, cycle, memoized, stages, still } from '../painter/tileset.js';
import { tilesetOf, trim, variants } from '../painter/tileset.js';
import * as creatures from './art/creatures.js';
import * as falling from './art/falling.js';
import * as ground from './art/ground.js';
import * as items from './art/items.js';
import * as machines from './art/machines.js';
import * as tools from './art/tools.js';
import { Element as E, Flag, beltsRun } from './numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Theme } from '../themes/earth.js' */
/** @import { Workings } from './numbers.js' */

/** @typedef {(beat: number, luck: number, workings: Workings) => Sprite} Animation */

const ALL_SIDES = 15;

/** @type {(first: number, animations: Animation[]) => Record<number, Animation>} */
const run = (first, animations) =>
  Object.fromEntries(animations.map((animation, i) => [first + i, animation]));

/** @type {(first: number, ways: Sprite[][], beatsEach: number) => Record<number, Animation>} */
const facing = (first, ways, beatsEach) =>
  run(
    first,
    ways.map((sprites) => cycle(sprites, beatsEach)),
  );

/** @type {(sprite: Sprite) => Sprite[]} */
const turns = (sprite) => [0, 1, 2, 3].map((quarters) => turn(sprite, quarters));

/** @type {(sprites: Sprite[], beatsEach: number) => Animation} */
function withGravity(sprites, beatsEach) {
  const turned = sprites.map(turns);
  return (beat, luck, { quarters }) =>
    turned[(Math.floor(beat / beatsEach) + luck) % turned.length][quarters];
}

/** @type {(sprites: Sprite[], flag: number) => Animation} */
const byFlag = (sprites, flag) => (_beat, _luck, workings) =>
  sprites[workings.flags & flag ? 1 : 0];

/** @type {(first: number, from: string, to: string) => Record<number, Animation>} */
const blast = (first, from, to) =>
  run(
    first,
    things.EXPLOSIONS.slice(0, 4).map((cloud) => anyWayUp(recolor(cloud, from, to))),
  );

/** The cells of a belt keep in step. @type {(way: number) => Animation} 0 is left and 1 right. */
const belt = (way) => (beat, _luck, workings) => {
  const now = workings.flags & Flag.BELTS_REVERSED ? 1 - way : way;
  return beltsRun(workings) ? machines.BELTS[now][beat % 4] : machines.IDLE_BELTS[now];
};

const workingReplicator = withGravity(machines.REPLICATORS, 1);
const idleReplicator = withGravity([machines.IDLE_REPLICATOR], 1);

/** @type {Animation} */
function replicator(beat, _luck, workings) {
  const running = workings.flags & Flag.REPLICATORS_ON && !(workings.flags & Flag.WEIGHTLESS);
  return (running ? workingReplicator : idleReplicator)(beat, 0, workings);
}

const WATER_STAGES = 16;

/** @type {(beat: number, stage: number) => number} */
const waterKey = (beat, stage) => ((beat >> 1) & 7) * WATER_STAGES + stage;

/** The level stays under the top of the cell, to leave room for the crest. */
const water = memoized((key) => ground.waterUpTo(key >> 4, Math.min(15, (key & 15) + 2)));
const hangingWater = memoized((key) => turn(water(key), 2));

/** A stage under more water fills from the top. @type {(element: number, beat: number) => Sprite} */
export const waterFromAbove = (element, beat) => hangingWater(waterKey(beat, element - E.WATER_1));

/** By frame * 16 + open sides, as is the next. */
const secondAmoeba = memoized((key) =>
  trim(ground.SECOND_AMOEBAS[key >> 4], key & 15, ground.SECOND_AMOEBA_EDGES[key >> 4], '=%%*'),
);
const lava = memoized((key) =>
  trim(ground.LAVAS[key >> 4], key & 15, AMOEBA_EDGES[key >> 5], 'YOOY'),
);

/** Elements that run together. `open` has a bit for each side on which the mass ends.
 * @type {Record<number, (beat: number, luck: number, open: number) => Sprite>} */
export const MASSES = {
  [E.AMOEBA_2]: (beat, luck, open) => secondAmoeba((((beat >> 1) + luck) & 3) * 16 + open),
  [E.LAVA]: (beat, _luck, open) => lava(((beat >> 2) & 7) * 16 + open),
  [E.WATER]: (beat, _luck, open) =>
    open & 1 ? water(waterKey(beat, WATER_STAGES - 1)) : ground.WATERS[(beat >> 1) & 7],
};

/** @type {Record<number, Animation>} */
const GROUND = {
  ...Object.fromEntries(
    Object.entries(MASSES).map(([element, mass]) => [
      element,
      /** @type {Animation} */ ((beat, luck) => mass(beat, luck, ALL_SIDES)),
    ]),
  ),
  ...run(
    E.WATER_1,
    Array.from({ length: WATER_STAGES }, (_, stage) => (beat) => water(waterKey(beat, stage))),
  ),
  [E.ACID]: cycle(ground.ACIDS, 2),
};

/** @type {Record<number, Animation>} */
const FALLING = {
  [E.DIRT_BALL]: still(ground.DIRT_BALL),
  [E.DIRT_BALL_FALLING]: cycle(turns(ground.DIRT_BALL), 1),
  [E.LOOSE_DIRT]: withGravity([ground.LOOSE_DIRT], 1),
  [E.LOOSE_DIRT_FALLING]: withGravity([ground.LOOSE_DIRT, mirror(ground.LOOSE_DIRT)], 1),
  [E.MEGA_BOULDER]: still(falling.MEGA_BOULDER),
  [E.MEGA_BOULDER_FALLING]: cycle(turns(falling.MEGA_BOULDER), 2),
  [E.FLYING_BOULDER]: cycle(falling.FLYING_BOULDERS, 3),
  [E.FLYING_BOULDER_FALLING]: cycle(falling.FLYING_BOULDERS, 1),
  [E.FLYING_DIAMOND]: cycle(falling.FLYING_DIAMONDS, 3),
  [E.FLYING_DIAMOND_FALLING]: cycle(falling.FLYING_DIAMONDS, 1),
  [E.NUT]: still(falling.NUT),
  [E.NUT_FALLING]: cycle(turns(falling.NUT), 1),
  [E.NITRO]: still(falling.NITRO),
  [E.NITRO_FALLING]: cycle([falling.NITRO, falling.TRIGGERED_NITRO], 1),
  [E.NITRO_TRIGGERED]: still(falling.TRIGGERED_NITRO),
  [E.CHASING_BOULDER]: cycle(falling.CHASING_BOULDERS, 2),
};

/** @type {Record<number, Animation>} */
const CREATURES = {
  ...facing(E.ALT_FIREFLY_LEFT, creatures.ALT_FIREFLIES, 1),
  ...facing(E.ALT_BUTTERFLY_LEFT, Array(4).fill(creatures.ALT_BUTTERFLY), 2),
  ...facing(E.STONEFLY_LEFT, Array(4).fill(creatures.STONEFLY), 2),
  ...facing(E.DRAGONFLY_LEFT, creatures.DRAGONFLIES, 1),
  ...facing(E.BITER_LEFT, creatures.BITERS, 2),
  ...facing(E.COW_LEFT, creatures.COWS, 2),
  ...stages(E.COW_ENCLOSED_1, creatures.ENCLOSED_COWS),
  [E.GHOST]: cycle(creatures.GHOSTS, 3),
};

/** @type {Record<number, Animation>} */
const MACHINES = {
  [E.BLADDER]: still(machines.BLADDERS[0]),
  ...stages(
    E.BLADDER_1,
    [0, 0, 1, 1, 0, 0, 1, 1].map((frame) => machines.BLADDERS[frame]),
  ),
  [E.BLADDER_SPENDER]: cycle(machines.SPENDERS, 2),
  [E.REPLICATOR]: replicator,
  ...run(E.CONVEYOR_LEFT, [belt(0), belt(1)]),
  [E.CREATURE_SWITCH]: byFlag(machines.CREATURE_SWITCHES, Flag.CREATURES_REVERSED),
  [E.EXPANDING_WALL_SWITCH]: byFlag(machines.WALL_SWITCHES, Flag.WALLS_SWAPPED),
  [E.BITER_SWITCH]: (_beat, _luck, { biterDelay }) =>
    machines.BITER_SWITCHES[Math.max(0, Math.min(3, biterDelay))],
  [E.REPLICATOR_SWITCH]: byFlag(machines.REPLICATOR_SWITCHES, Flag.REPLICATORS_ON),
  [E.CONVEYOR_SWITCH]: byFlag(machines.BELT_SWITCHES, Flag.BELTS_ON),
  [E.CONVEYOR_DIRECTION_SWITCH]: byFlag(machines.BELT_DIRECTION_SWITCHES, Flag.BELTS_REVERSED),
  [E.GRAVITY_SWITCH]: (_beat, _luck, { quarters, flags }) =>
    machines.GRAVITY_SWITCHES[quarters][flags & Flag.GRAVITY_SWITCH_ARMED ? 1 : 0],
};

/** @type {Record<number, Animation>} */
const ITEMS = {
  ...stages(E.KEY_1, items.KEYS),
  ...stages(E.DOOR_1, items.DOORS),
  [E.TRAPPED_DIAMOND]: (beat, luck) =>
    items.TRAPPED_DIAMONDS[(beat + luck) % 36] ?? items.TRAPPED_DIAMONDS[0],
  [E.RELEASE_KEY]: still(items.RELEASE_KEY),
  [E.CLOCK]: cycle(items.CLOCKS, 6),
  [E.SWEET]: still(items.SWEET),
  [E.SKELETON]: still(items.SKELETON),
  [E.POT]: cycle(items.POTS, 3),
  [E.TELEPORTER]: cycle(items.TELEPORTERS, 1),
  [E.BOX]: still(items.BOX),
};

/** @type {Record<number, Animation>} */
const TOOLS = {
  [E.HAMMER]: still(tools.HAMMER),
  ...facing(E.HAMMER_ACTIVE_LEFT, [tools.ACTIVE_HAMMERS.map(mirror), tools.ACTIVE_HAMMERS], 1),
  [E.BOMB]: still(tools.BOMB),
  ...facing(E.LIT_BOMB_1, tools.LIT_BOMBS, 1),
  [E.ROCKET_LAUNCHER]: still(tools.LAUNCHER),
  ...facing(E.ROCKET_LEFT, tools.ROCKETS, 1),
  [E.PLAYER_WITH_BOMB]: still(overlay(MINER.stand, tools.HELD_BOMB)),
  [E.PLAYER_WITH_LAUNCHER]: still(overlay(MINER.stand, tools.HELD_LAUNCHER)),
  [E.PLAYER_STIRRING]: cycle(tools.stirring(MINER), 3),
  ...facing(
    E.PLAYER_HAMMERING_LEFT,
    [tools.hammering(MINER).map(mirror), tools.hammering(MINER)],
    1,
  ),
};

/** @type {Record<number, Animation>} */
const STAGES = {
  ...stages(E.NUT_CRACK_1, falling.NUT_CRACKS),
  ...stages(E.CLOCK_BIRTH_1, birth(items.CLOCKS[0], things.GEM_BLASTS.slice(1))),
  ...blast(E.BOMB_EXPLOSION_1, 'KRO', '06O'),
  ...blast(E.GHOST_EXPLOSION_1, 'noKROY', 'VPVPQE'),
  ...blast(E.NITRO_EXPLOSION_1, 'KROY', 'ROYW'),
  ...blast(E.AMOEBA_2_EXPLOSION_1, 'noKROYW', '%&%%&*='),
};

/** Soil with pebbles in it, by which of them. */
export const gravel = variants((/** @type {Sprite} */ soil, pebbles) =>
  overlay(soil, ground.GRAVELS[pebbles]),
);

/** What is made of a theme's dirt and walls. @type {(theme: Theme) => Record<number, Animation>} */
function themedGround(theme) {
  const { art } = theme;
  const { blocks, dirt } = tilesetOf(theme);
  const soil = theme.soilAt(0, 0, 3);
  return {
    [E.DIRT_2]: still(dirt(gravel(soil), ALL_SIDES)),
    ...stages(E.DIRT_SLOPED_UP_LEFT, ground.slopes(soil, '52')),
    ...stages(E.WALL_SLOPED_UP_LEFT, ground.slopes(art.WALLS[0], 'us')),
    ...stages(E.STEEL_SLOPED_UP_LEFT, ground.slopes(art.STEEL, 'qn')),
    // The classic elements that show which way things fall.
    [E.MAGIC_WALL]: (beat, luck, { quarters }) =>
      blocks[E.MAGIC_WALL](quarters === 1 || quarters === 2 ? 3 - (beat % 4) : beat, luck),
    [E.SLIME]: withGravity(art.SLIMES, 3),
  };
}

/** @type {(theme: Theme) => Record<number, Animation>} */
export const spritesOf = variants((/** @type {Theme} */ theme) => ({
  ...GROUND,
  ...themedGround(theme),
  ...FALLING,
  ...CREATURES,
  ...MACHINES,
  ...ITEMS,
  ...TOOLS,
  ...STAGES,
}));
