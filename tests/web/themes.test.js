import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seatPalette } from '../../web_client/engine/render/palette.js';
import { HEADS } from '../../web_client/games/caves/art/heads.js';
import { MINER, figureNamed } from '../../web_client/games/caves/art/miner.js';
import { PLAIN_COLORS } from '../../web_client/games/caves/art/palette.js';
import { FAMILIES } from '../../web_client/games/caves/later/families.js';
import { Element as E } from '../../web_client/games/caves/later/numbers.js';
import { LaterTiles } from '../../web_client/games/caves/later/tiles.js';
import { ownThemeName } from '../../web_client/games/caves/themes/loader.js';
import { LETTERS, themes } from '../support/contrast.js';

const HOME_COMPUTER = '#000000 #000000 #8e5029 #7b7b7b #ffffff #56ac4d #706deb'.split(' ');
const CLASSIC =
  'SPACE DIRT WALL STEEL BOULDER DIAMOND FIREFLY_UP BUTTERFLY_UP AMOEBA SLIME EXIT EXIT_OPEN'
    .split(' ')
    .map((name) => E[name]);

/** The look of a cell among its like. */
function lookOf(theme, element, { beat = 0, x = 1, y = 1 } = {}) {
  const look = {};
  const grid = { cells: new Uint8Array(36).fill(element), width: 6, height: 6 };
  Object.assign(new LaterTiles({}, theme), { beat }).describe(look, grid, x, y);
  return look;
}

const differences = (a, b) => a.filter((value, at) => value !== b[at]).length;
const inksOf = (sprite) => [...sprite.join('')];

function assertWhole(sprite, palette, name) {
  assert.deepEqual(
    sprite.map((row) => row.length),
    Array(16).fill(16),
    name,
  );
  assert.deepEqual(
    inksOf(sprite).filter((ink) => !(ink in palette || '.~'.includes(ink))),
    [],
    name,
  );
}

test('each theme draws every element whole, in letters of its palette', () => {
  for (const [name, theme] of Object.entries(themes)) {
    const own = theme.palette(PLAIN_COLORS);
    const palette = theme.flat ? own : { ...seatPalette(0), ...own };
    const sprites = new Set();
    for (const element of Object.values(E)) {
      for (let beat = 0; beat < 4; beat++) {
        const { ground, thing } = lookOf(theme, element, { beat, x: beat, y: 4 - beat });
        assert.doesNotMatch(ground.join(''), /[.~]/, `${name} ${element}`);
        sprites.add(ground).add(thing ?? ground);
      }
    }
    for (const sprite of sprites) assertWhole(sprite, palette, `${name}\n${sprite.join('\n')}`);
  }
});

test('no theme gives a secret away', () => {
  for (const theme of Object.values(themes)) {
    for (const secret of [E.BRITTLE_STEEL, E.HIDDEN_EXIT, E.HIDDEN_EXIT_OPEN]) {
      assert.deepEqual(lookOf(theme, secret), lookOf(theme, E.STEEL));
    }
    for (const secret of [E.MAGIC_WALL, E.EXPANDING_WALL]) {
      assert.deepEqual(lookOf(theme, secret), lookOf(theme, E.WALL));
    }
  }
});

test('the shade that contrast is measured by, or a better one, covers a third of each sprite', () => {
  const better = { floor: '7', dirt: '', brick: 'u', boulder: 'deF^' };
  const drawn = { floor: E.SPACE, dirt: E.DIRT, brick: E.WALL, boulder: E.BOULDER };
  for (const [name, theme] of Object.entries(themes).filter(([, { flat }]) => !flat)) {
    for (const [part, element] of Object.entries(drawn)) {
      const inks = [1, 2, 3, 4]
        .map((at) => lookOf(theme, element, { x: at, y: at }))
        .flatMap(({ ground, thing }) => inksOf(thing ?? ground));
      const share =
        inks.filter((ink) => (LETTERS[part] + better[part]).includes(ink)).length / inks.length;
      assert.ok(share >= 1 / 3, `${name} ${part}: ${share}`);
    }
  }
});

test('the 8-bit theme has only the colours of the cave, unless one would not show', () => {
  const inks = (colors) => new Set(Object.values(themes.eightbit.palette(colors)));
  assert.deepEqual(inks(HOME_COMPUTER), new Set([...HOME_COMPUTER, '#00000000']));
  const blackDirt = themes.eightbit.palette(Object.assign([...HOME_COMPUTER], { 2: '#000000' }));
  assert.deepEqual([blackDirt[LETTERS.dirt], blackDirt[LETTERS.boulder]], ['#333333', '#7b7b7b']);
});

test('in the 8-bit theme no two families look alike, even if all its colours look the same', () => {
  const palette = themes.eightbit.palette(HOME_COMPUTER);
  const later = Object.values(FAMILIES).flatMap((group) => group.map(({ first }) => first));
  const all = [...CLASSIC, ...later, E.KEY_2, E.KEY_3, E.DOOR_2, E.DOOR_3];
  const lit = all.map((element) => {
    const { ground, thing } = lookOf(themes.eightbit, element);
    return inksOf(thing ?? ground).map((ink) => !(palette[ink] ?? '#000000').startsWith('#000000'));
  });
  const alike = all.flatMap((a, i) =>
    all.slice(0, i).flatMap((b, j) => (differences(lit[i], lit[j]) < 8 ? `${a} and ${b}` : [])),
  );
  assert.deepEqual(alike, []);
});

test('both campaigns move through five themes, and other caves have the usual one', () => {
  for (const [set, length] of Object.entries({ campaign: 20, old_workings: 12 })) {
    const names = Array.from({ length }, (_, i) => ownThemeName({ set, number: i + 1 }));
    assert.deepEqual(new Set(names), new Set(['earth', 'roots', 'ruins', 'glacier', 'furnace']));
  }
  assert.equal(ownThemeName({ set: 'constructor', number: 9 }), 'earth');
});

test('every miner has every pose, a head of its own and plenty of the seat’s colour', () => {
  const names = Object.keys(HEADS);
  const flat = themes.eightbit.palette(PLAIN_COLORS);
  const outlineOf = (name) => inksOf(figureNamed(name).stand).map((ink) => '.#'.includes(ink));
  for (const [i, name] of names.entries()) {
    const { stand, blink, cheer, hatch, ...moves } = figureNamed(name);
    for (const sprite of [stand, blink, cheer, ...hatch]) assertWhole(sprite, flat, name);
    for (const sprite of [...moves.tap, ...[moves.run, moves.push, moves.grab].flat(2)]) {
      assertWhole(sprite, seatPalette(0), name);
      assert.ok(inksOf(sprite).filter((ink) => 'HIJ'.includes(ink)).length >= 28, name);
    }
    for (const other of names.slice(0, i)) {
      assert.ok(differences(outlineOf(name), outlineOf(other)) >= 12, `${name} and ${other}`);
    }
  }
  for (const unknown of ['dragon', 'constructor']) assert.equal(figureNamed(unknown), MINER);
});
