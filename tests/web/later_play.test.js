// What a later cave adds to motion, sound, the scoreline and the words for a death.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Particles } from '../../web_client/engine/render/particles.js';
import { MINER } from '../../web_client/games/caves/art/miner.js';
import { display } from '../../web_client/games/caves/display.js';
import { deathBy } from '../../web_client/games/caves/later/deaths.js';
import { react } from '../../web_client/games/caves/later/effects.js';
import { equip } from '../../web_client/games/caves/later/miner.js';
import { Element as E, Extra, Flag } from '../../web_client/games/caves/later/numbers.js';
import { groupsOf } from '../../web_client/games/caves/later/slots.js';
import * as sound from '../../web_client/games/caves/later/sound.js';
import { LaterTiles } from '../../web_client/games/caves/later/tiles.js';
import {
  CaveEvent,
  DeathCause,
  Direction,
  Element,
  Pose,
} from '../../web_client/games/caves/numbers.js';
import { Motion } from '../../web_client/games/caves/painter/motion.js';

const { LATER_EFFECTS } = sound;

/** One row of cells, with the miner in the first. */
function boardOf(details, given = {}) {
  const extras = Array(10).fill(0);
  for (const [name, value] of Object.entries({ GRAVITY: Direction.DOWN, ...given })) {
    extras[Extra[name]] = value;
  }
  const size = { width: details.length, height: 1, tick: 0, nextTickMs: 100 };
  const cells = new Uint8Array(details.length);
  return { ...size, cells, details, extras, actors: [{ id: 0, x: 0, y: 0 }] };
}

const slotsOf = (unusual, board) =>
  groupsOf(unusual, board, 0).flatMap(({ slots }) =>
    slots.map(({ name, text }) => (text ? `${name} ${text}` : name)),
  );

test('the scoreline has only what matters in the cave', () => {
  const board = boardOf([E.PLAYER], { KEYS: 2, SKELETONS: 1, SKELETONS_FOR_POT: 5 });
  assert.deepEqual(slotsOf([E.NUT, E.LAVA, E.CLOCK], board), []);
  assert.deepEqual(slotsOf([E.DOOR_1], board), ['Red keys 2', 'Green keys 0', 'Gold keys 0']);
  assert.deepEqual(slotsOf([E.SKELETON], board), ['Skeletons 1']);
  assert.deepEqual(slotsOf([E.SKELETON, E.POT], board), ['Skeletons 1/5', 'Gravity: down']);
  assert.deepEqual(slotsOf([], boardOf([E.PLAYER], { GRAVITY: Direction.UP })), ['Gravity: up']);
});

test("a bomb is its miner's own, and the hammer is everyone's", () => {
  const board = boardOf([E.PLAYER_WITH_BOMB, E.PLAYER], { FLAGS: Flag.HAMMER_HELD });
  board.actors.push({ id: 1, x: 1, y: 0 });
  const lit = (actor) =>
    groupsOf([E.BOMB, E.HAMMER, E.SWEET], board, actor)[0].slots.map((slot) => slot.lit);
  assert.deepEqual(lit(0), [true, true, false]);
  assert.deepEqual(lit(1), [false, true, false]);
});

test('a change of gravity is counted down in a slot that was kept for it', () => {
  const slots = (extras) => slotsOf([E.GRAVITY_SWITCH], boardOf([E.PLAYER], extras));
  assert.deepEqual(slots({ FLAGS: Flag.WEIGHTLESS }), ['Gravity: none', '']);
  assert.deepEqual(slots({ NEXT_GRAVITY: Direction.LEFT, GRAVITY_SECONDS: 7 }), [
    'Gravity: down',
    'Seconds until it is left 7',
  ]);
});

test('every cause of death has words of its own', () => {
  const words = Object.values(DeathCause).map((cause) => {
    const counters = [...Array(10).fill(0), cause, -1];
    return display.fate({ counters, actors: [{ id: 0, pose: Pose.DEAD }] }, 0, String);
  });
  assert.equal(new Set(words).size, words.length);
});

test('a death that the rules give no cause is read from the cave', () => {
  assert.deepEqual([E.ACID, E.BITER_UP].map(deathBy), ['dissolved by acid', 'eaten by a biter']);
  const counters = [...Array(10).fill(0), DeathCause.NONE, -1];
  const cells = [Element.STEEL, Element.PLAYER];
  const board = { counters, width: 2, cells, actors: [{ id: 0, pose: Pose.DEAD }] };
  display.observe({ board, events: [{ kind: CaveEvent.DEATH, value: 0, x: 0, y: 0 }] });
  assert.equal(display.fate(board, 0, String), 'never got into the cave');
  display.observe({ board, events: [{ kind: CaveEvent.DEATH, value: 0, x: 1, y: 0 }] });
  assert.equal(display.fate(board, 0, String), 'held fast for too long');
});

test('what travels glides the way it went, and what spreads does not', () => {
  const details = [E.DIRT_BALL_FALLING, E.ROCKET_UP, E.WATER_1, E.AMOEBA_2, E.ACID, E.WALL];
  const [board, tiles] = [boardOf(details), new LaterTiles({})];
  const changes = details.map((_, index) => ({ index, previous: 0, moved: Direction.UP }));
  const motion = new Motion(board);
  motion.tick({ board, changes }, tiles);
  motion.advance(board, 0, true);
  motion.rebuild(board, tiles, []);
  assert.deepEqual(
    motion.movers.map(({ element, dx, dy }) => [element, dx, dy]),
    [E.DIRT_BALL_FALLING, E.ROCKET_UP, E.WALL].map((element) => [element, 0, -1]),
  );
});

test('specks fall the way of gravity', () => {
  const ways = { UP: [0, -1], RIGHT: [1, 0], DOWN: [0, 1], LEFT: [-1, 0] };
  for (const [way, expected] of Object.entries(ways)) {
    const effects = {};
    react(effects, { board: boardOf([0], { GRAVITY: Direction[way] }), events: [] });
    const particles = new Particles();
    const burst = { count: 1, colors: ['#fff'], speed: 0, gravity: 80, lifeMs: 2000, size: 1 };
    particles.emit(burst, 0, 0, effects.down);
    particles.advance(500);
    const camera = { tile: 1, screenX: Math.trunc, screenY: Math.trunc };
    const drawn = [];
    particles.draw({ fillRect: (x, y) => drawn.push(Math.sign(x) + 0, Math.sign(y) + 0) }, camera);
    assert.deepEqual(drawn, expected, way);
  }
});

test('a miner shows what they carry, with one sprite for each pose and side', () => {
  const [stride] = MINER.run[1];
  assert.equal(equip(stride, E.PLAYER, 1, 0), stride);
  assert.notDeepEqual(equip(stride, E.PLAYER_WITH_BOMB, 1, 0), stride);
  assert.equal(equip(stride, E.PLAYER_WITH_BOMB, 1, 0), equip(stride, E.PLAYER_WITH_BOMB, 1, 500));
});

test('every later event with a place has a sound, and a blast sounds like what blew up', () => {
  const board = boardOf([E.EXPLOSION_1, E.NITRO_EXPLOSION_2]);
  const soundOf = (kind, value, x = 0) => sound.soundOf({ kind, value, x, y: 0 }, board);
  const silent = Object.keys(CaveEvent).filter(
    (name) => CaveEvent[name] >= CaveEvent.TAKE && !soundOf(CaveEvent[name], 0),
  );
  assert.deepEqual(silent, ['GRAVITY']);
  assert.equal(soundOf(CaveEvent.TAKE, E.DOOR_2), LATER_EFFECTS.door);
  assert.equal(soundOf(CaveEvent.EXPLOSION, E.EXPLOSION_2, 1), LATER_EFFECTS.roar);
  assert.equal(soundOf(CaveEvent.EXPLOSION, E.EXPLOSION_1), undefined);
});

test('things are heard from near by, and belts only while they run', () => {
  function heard(board, events = []) {
    const effects = [];
    sound.playSurroundings((effect) => effects.push(effect), { board, events }, board.actors[0]);
    return Object.keys(LATER_EFFECTS).filter((name) => effects.includes(LATER_EFFECTS[name]));
  }
  const row = [E.PLAYER, E.COW_UP, E.CONVEYOR_LEFT, ...Array(8).fill(E.SPACE), E.GHOST];
  assert.deepEqual(heard(boardOf(row)), ['moo']);
  assert.deepEqual(heard(boardOf(row, { FLAGS: Flag.BELTS_ON })), ['moo', 'clatter']);
  assert.deepEqual(heard(boardOf([E.PLAYER]), [{ kind: CaveEvent.GRAVITY }]), ['gravity']);
});
