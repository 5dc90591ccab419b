import assert from 'node:assert/strict';
import { test } from 'node:test';
import { composePhrase } from '../../web_client/engine/audio/music.js';
import { Camera, chooseTile } from '../../web_client/engine/render/camera.js';
import { Glider } from '../../web_client/engine/render/glide.js';
import { seatPalette } from '../../web_client/engine/render/palette.js';
import { frames, overlay, turn } from '../../web_client/engine/render/sprite.js';
import { MINER } from '../../web_client/games/caves/art/miner.js';
import { PLAIN_COLORS, cavePalette } from '../../web_client/games/caves/art/palette.js';
import { Element as E } from '../../web_client/games/caves/numbers.js';
import { CaveTiles, looseSprite, windowOf } from '../../web_client/games/caves/painter/tiles.js';
import { unreadablePairs } from '../support/contrast.js';

const CLASSIC = { left: 0, top: 0, columns: 40, rows: 22 };

/** The look of the middle of a row of three cells. */
function lookOf(element, { style = {}, milling = false, beside = E.SPACE, beat = 0 } = {}) {
  const tiles = Object.assign(new CaveTiles(style), { milling, beat });
  const look = {};
  tiles.describe(look, { cells: [beside, element, beside], width: 3, height: 1 }, 1, 0);
  return look;
}

test('sprites are read side by side, turned, shaded and cut', () => {
  const [base, top] = frames(`
    bb +~
    b. .x`);
  assert.deepEqual(turn(base, 1), ['bb', '.b']);
  assert.deepEqual(overlay(base, top), ['c~', 'bx']);
  assert.deepEqual(overlay(overlay(base, top), base), ['b~', 'bx']);
});

test('every frame of every element and miner is 16 by 16 and has only known letters', () => {
  const palette = { ...seatPalette(0), ...cavePalette(PLAIN_COLORS) };
  const sprites = new Set([MINER.stand, MINER.blink, MINER.cheer, ...MINER.tap]);
  for (const sprite of [MINER.run, MINER.push, MINER.grab].flat(2)) sprites.add(sprite);
  for (const element of Object.values(E)) {
    for (let beat = 0; beat < 40; beat++) {
      const { ground, thing } = lookOf(element, { milling: true, beat });
      assert.doesNotMatch(ground.join(''), /[.~]/, 'the ground hides what was there before');
      sprites.add(ground).add(thing ?? ground);
    }
  }
  for (const sprite of sprites) {
    const widths = sprite.map((row) => row.length);
    assert.deepEqual(widths, Array(16).fill(16), sprite.join('\n'));
    const unknown = [...sprite.join('')].filter((ink) => !(ink in palette) && !'.~'.includes(ink));
    assert.deepEqual(unknown, [], sprite.join('\n'));
  }
});

test('things differ in outline, and not only in colour', () => {
  const names = ['BOULDER', 'DIAMOND', 'FIREFLY_UP', 'BUTTERFLY_UP', 'SLIME', 'DOLL', 'PLAYER'];
  const shape = (name) => [...looseSprite(E[name], 0).join('')].map((ink) => !'._#'.includes(ink));
  for (const a of names) {
    for (const b of names.filter((name) => name > a)) {
      const other = shape(b);
      const differing = shape(a).filter((filled, at) => filled !== other[at]).length;
      assert.ok(differing >= 24, `${a} and ${b} differ in ${differing} pixels`);
    }
  }
});

test('secrets keep their disguise', () => {
  for (const secret of [E.BRITTLE_STEEL, E.HIDDEN_EXIT, E.HIDDEN_EXIT_OPEN]) {
    assert.deepEqual(lookOf(secret), lookOf(E.STEEL));
    assert.deepEqual(lookOf(E.DIRT, { beside: secret }), lookOf(E.DIRT, { beside: E.STEEL }));
  }
  assert.deepEqual(lookOf(E.EXPANDING_WALL_H), lookOf(E.WALL));
  assert.deepEqual(lookOf(E.MAGIC_WALL), lookOf(E.WALL));
  assert.notDeepEqual(lookOf(E.MAGIC_WALL, { milling: true }), lookOf(E.WALL));
  const style = { dirt_looks_like: E.SPACE, expanding_wall_looks_like: E.DIRT };
  assert.deepEqual(lookOf(E.DIRT, { style }), lookOf(E.SPACE));
  assert.deepEqual(lookOf(E.EXPANDING_WALL, { style }), lookOf(E.DIRT));
});

test('dirt has an edge where it was dug', () => {
  assert.notDeepEqual(lookOf(E.DIRT), lookOf(E.DIRT, { beside: E.DIRT }));
});

test('any colours stay readable, even all the same', () => {
  const levels = ['00', '44', '88', 'ff'];
  const colors = levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => `#${r}${g}${b}`)));
  for (const earth of colors) {
    for (const rest of colors) {
      const palette = [rest, rest, earth, rest, rest, rest, rest];
      assert.deepEqual(unreadablePairs(palette), [], palette.join(' '));
    }
  }
});

test('a window is kept inside its grid', () => {
  const grid = { width: 40, height: 22 };
  assert.deepEqual(windowOf({}, grid), CLASSIC);
  assert.deepEqual(windowOf({ window: [-1, 0, 99, 99] }, grid), CLASSIC);
  const window = [1, 2, 20, 13];
  assert.deepEqual(windowOf({ window }, grid), { left: 1, top: 2, columns: 20, rows: 12 });
});

test('tiles are at least 24 CSS pixels when playing, on any screen and in any cave', () => {
  for (const ratio of [1, 1.25, 2, 2.625, 3]) {
    for (let width = 200; width <= 2600; width += 38) {
      for (const side of [3, 20, 40, 256]) {
        const viewport = { width: width * ratio, height: 390 * ratio, ratio };
        const tile = chooseTile(viewport, { columns: side, rows: Math.ceil(side / 2) }, true);
        assert.ok(Number.isInteger(tile) && tile / ratio >= 24, `${tile} at ${width}, ${ratio}`);
      }
    }
  }
});

test('the camera eases after its subject and stops at the edge of the cave', () => {
  const camera = new Camera({ width: 390, height: 400, ratio: 1 }, CLASSIC, true);
  camera.follow({ x: 1, y: 1 }, 16);
  assert.deepEqual([camera.screenX(0), camera.screenY(0)], [0, 0]);
  camera.follow({ x: 38, y: 20 }, 16);
  assert.ok(camera.screenX(0) < 0 && camera.screenX(40) > 390);
  camera.follow({ x: 38, y: 20 }, 5000);
  assert.deepEqual([camera.screenX(40), camera.screenY(22)], [390, 400]);
});

test('a step glides for one tick, and a leap or a stepped move does not', () => {
  const glider = new Glider();
  const xAt = (x, nowMs, tickMs = 100) => (glider.track({ x, y: 0 }, nowMs, tickMs), glider.x);
  assert.equal(xAt(4, 0), 4);
  const [early, late] = [xAt(5, 1000), xAt(5, 1050)];
  assert.ok(4 < early && early < late && late < 5);
  assert.equal(xAt(5, 1100), 5);
  assert.equal(xAt(30, 1200), 30);
  assert.equal(xAt(31, 1300, 0), 31);
});

test('the tune stays on the pentatonic scale, within two octaves', () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const notes = new Set(Array.from({ length: 200 }, () => composePhrase(random)).flat());
  assert.deepEqual(notes, new Set([null, 0, 3, 5, 7, 10, 12, 15, 17, 19, 22]));
});

test('a heat’s pane on a phone shows more than the cells beside the racer', () => {
  for (const ratio of [1, 2, 3]) {
    const camera = new Camera({ width: 90 * ratio, height: 110 * ratio, ratio }, CLASSIC, true);
    assert.ok(camera.columns > 5 && !camera.distant, `${camera.columns} columns at ${ratio}`);
  }
});
