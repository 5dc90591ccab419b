import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seatPalette } from '../../web_client/engine/render/palette.js';
import { turn } from '../../web_client/engine/render/sprite.js';
import { PLAIN_COLORS, cavePalette } from '../../web_client/games/caves/art/palette.js';
import { FAMILIES, familyOf } from '../../web_client/games/caves/later/families.js';
import { Element as E, Flag } from '../../web_client/games/caves/later/numbers.js';
import { LaterTiles } from '../../web_client/games/caves/later/tiles.js';
import { CaveTiles } from '../../web_client/games/caves/painter/tiles.js';

const LATER = Object.entries(E).filter(([, element]) => element >= E.DIRT_2);
const RUNNING = Flag.REPLICATORS_ON | Flag.BELTS_ON;

function spriteOf(element, { beat = 0, quarters = 0, flags = RUNNING, biterDelay = 0 } = {}) {
  const tiles = new LaterTiles({});
  Object.assign(tiles, { beat, workings: { quarters, flags, biterDelay } });
  return tiles.loose(element, 0, 0);
}

const framesOf = (element, state) =>
  new Set(Array.from({ length: 40 }, (_, beat) => spriteOf(element, { ...state, beat })));

function middleLook(tiles, cells) {
  const look = {};
  tiles.describe(look, { cells, width: 3, height: 3 }, 1, 1);
  return look;
}

const alone = (element) => [0, 0, 0, 0, element, 0, 0, 0, 0];

test('every frame of every later element is 16 by 16 and has only known letters', () => {
  const palette = { ...seatPalette(0), ...cavePalette(PLAIN_COLORS) };
  for (const [name, element] of LATER) {
    const { ground, thing } = middleLook(new LaterTiles({}), Array(9).fill(element));
    const otherwise = framesOf(element, { quarters: 1, flags: ~RUNNING, biterDelay: 3 });
    for (const sprite of [thing ?? ground, ...framesOf(element), ...otherwise]) {
      const widths = sprite.map((row) => row.length);
      assert.deepEqual(widths, Array(16).fill(16), name);
      const unknown = [...sprite.join('')].filter((ink) => !(ink in palette || '.~'.includes(ink)));
      assert.deepEqual(unknown, [], name);
    }
  }
});

test('no two families look alike, even without their colours', () => {
  // Where one letter meets another: all that is left of a sprite that is recoloured.
  const edges = (sprite) =>
    sprite.flatMap((row, y) =>
      [...row].flatMap((ink, x) => [ink !== row[x + 1], ink !== sprite[y + 1]?.[x]]),
    );
  const firsts = Object.values(FAMILIES).flatMap((group) => group.map(({ first }) => first));
  const classic = [E.WALL, E.STEEL, E.BOULDER, E.DIAMOND, E.FIREFLY_LEFT, E.BUTTERFLY_LEFT];
  const all = [...firsts, ...classic, E.AMOEBA, E.KEY_2, E.KEY_3, E.DOOR_2, E.DOOR_3];
  const drawn = all.map((element) => edges(spriteOf(element)));
  for (const [i, a] of drawn.entries()) {
    for (const [j, b] of drawn.slice(0, i).entries()) {
      const differing = a.filter((edge, at) => edge !== b[at]).length;
      assert.ok(differing >= 16, `${all[i]} and ${all[j]} differ in ${differing} edges`);
    }
  }
});

test('every later element but the miner and passing stages has a name and a line', () => {
  const unnamed = LATER.filter(([, element]) => !familyOf(element)).map(([name]) => name);
  assert.deepEqual(
    unnamed.filter((name) => !/^PLAYER_|_(CRACK|BIRTH|EXPLOSION)_/.test(name)),
    [],
  );
  const named = Object.values(FAMILIES).flat();
  const covered = named.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  assert.equal(covered + unnamed.length, LATER.length, 'no family overlaps another');
});

test('classic elements look the same in a later cave', () => {
  for (let element = 0; element < E.DIRT_2; element++) {
    const [later, classic] = [LaterTiles, CaveTiles].map((Tiles) => new Tiles({}));
    assert.deepEqual(middleLook(later, alone(element)), middleLook(classic, alone(element)));
  }
});

test('dirt and expanding walls may pass for later elements', () => {
  const tiles = new LaterTiles({ dirt_detail: E.DIRT_2, expanding_wall_detail: E.BOX });
  assert.deepEqual(middleLook(tiles, alone(E.DIRT)), middleLook(tiles, alone(E.DIRT_2)));
  assert.deepEqual(middleLook(tiles, alone(E.EXPANDING_WALL_V)), middleLook(tiles, alone(E.BOX)));
});

test('belts and replicators stand still while they are off or the cave is weightless', () => {
  for (const machine of [E.CONVEYOR_LEFT, E.CONVEYOR_RIGHT, E.REPLICATOR]) {
    assert.equal(framesOf(machine).size, 4);
    assert.equal(framesOf(machine, { flags: 0 }).size, 1);
    assert.equal(framesOf(machine, { flags: RUNNING | Flag.WEIGHTLESS }).size, 1);
  }
  assert.equal(framesOf(E.CONVEYOR_LEFT, { quarters: 1 }).size, 1);
  const flags = RUNNING | Flag.BELTS_REVERSED;
  assert.equal(spriteOf(E.CONVEYOR_LEFT, { flags }), spriteOf(E.CONVEYOR_RIGHT));
});

test('each switch shows its own state, and no other', () => {
  const switches = {
    CREATURE_SWITCH: Flag.CREATURES_REVERSED,
    EXPANDING_WALL_SWITCH: Flag.WALLS_SWAPPED,
    REPLICATOR_SWITCH: Flag.REPLICATORS_ON,
    CONVEYOR_SWITCH: Flag.BELTS_ON,
    CONVEYOR_DIRECTION_SWITCH: Flag.BELTS_REVERSED,
    GRAVITY_SWITCH: Flag.GRAVITY_SWITCH_ARMED,
  };
  for (const [name, flag] of Object.entries(switches)) {
    const off = spriteOf(E[name], { flags: 0 });
    assert.notDeepEqual(spriteOf(E[name], { flags: flag }), off, name);
    assert.deepEqual(spriteOf(E[name], { flags: ~flag }), off, name);
  }
  const speeds = [0, 1, 2, 3].map((biterDelay) => spriteOf(E.BITER_SWITCH, { biterDelay }).join());
  assert.equal(new Set(speeds).size, 4);
});

test('what hangs or pours turns with gravity, and reversed creatures face the way they go', () => {
  for (const element of [E.SLIME, E.REPLICATOR, E.LOOSE_DIRT]) {
    assert.deepEqual(spriteOf(element, { quarters: 3 }), turn(spriteOf(element), 3));
  }
  const flags = Flag.CREATURES_REVERSED;
  assert.equal(spriteOf(E.FIREFLY_LEFT, { flags }), spriteOf(E.FIREFLY_RIGHT));
  assert.equal(spriteOf(E.DRAGONFLY_DOWN, { flags }), spriteOf(E.DRAGONFLY_UP));
  assert.equal(spriteOf(E.BITER_LEFT, { flags }), spriteOf(E.BITER_LEFT));
});
