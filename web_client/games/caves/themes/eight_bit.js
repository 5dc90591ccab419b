// A home computer's picture: wide pixels, no shading, and no colours but the cave's own. Since those
// may be anything, elements are told apart by pattern alone.
import { linearOf } from '../../../engine/render/color.js';
import { frames, mirror, recolor, turn } from '../../../engine/render/sprite.js';
import { EARTH } from './earth.js';

/** @import { Palette, Sprite } from '../../../engine/render/sprite.js' */

/** Frames of 8 by 16, in pixels twice as wide as high. 3, c and f are the cave's three colours, i and
 * x those of its amoeba and slime, and 8 its background. @param {string} text */
const wide = (text) =>
  frames(text).map((sprite) => sprite.map((row) => row.replaceAll(/./g, '$&$&')));

const [FLOOR, DIRT, WALL, STEEL, BOULDER, GEM] = wide(`
  88888888 33383333 tttttttr cccccccc ..cccc.. ...ff...
  88888888 38333383 fffffffr c888888c .cffccc. ...fc...
  88888888 33333333 fffffffr cf8cc8fc .cfcccc. ..ffcc..
  88888888 33833833 rrrrrrrr c88cc88c cffcccc3 ..ffcc..
  88888888 83333333 tttrtttt c8cccc8c cfcccc3c .fffccc.
  88888888 33338338 fffrffff c8cccc8c cccccccc .ff8fcc.
  88888888 38333333 fffrffff ccc88ccc cccc8cc3 ff8fffcc
  88888888 33333833 rrrrrrrr ccc83ccc ccccc8c3 ffffffcc
  88888888 33833333 tttttttr ccc83ccc cccccc33 cc3fffff
  88888888 33333338 fffffffr ccc33ccc cc8cccc3 cc33f8ff
  88888888 83338333 fffffffr c8cccc8c ccc8cc33 .cc3fff.
  88888888 33333333 rrrrrrrr c8cccc8c 3cccc3c3 .cccfff.
  88888888 33833383 tttrtttt c88cc88c .3c3c33. ..ccff..
  88888888 33333333 fffrffff cf8cc8fc .333333. ..ccff..
  88888888 38333833 fffrffff c888888c ..3333.. ...cf...
  88888888 33333333 rrrrrrrr cccccccc ........ ...ff...`);

const FIREFLY = wide(`
  ..c..c.. .c....c.
  ...cc... ..c..c..
  ...cc... ...cc...
  f..cc..f ...cc...
  ff.33.ff ...33...
  fff33fff ..f33f..
  .ff33ff. .ff33ff.
  ........ ff....ff
  ..cccc.. f.ffff.f
  .cffffc. .ffffff.
  .cf88fc. .ffccff.
  .cf88fc. .ffccff.
  .cffffc. .ffffff.
  ..cffc.. ..ffff..
  ...cc... ...ff...
  ........ ........`);

const BUTTERFLY = wide(`
  ........ ........
  ff....ff ........
  fff..fff .f....f.
  fcf..fcf .ff..ff.
  f8f33f8f .ff33ff.
  fcf33fcf .cf33fc.
  fff33fff .ff33ff.
  .ff33ff. ..f33f..
  ...33... ...33...
  .cc33cc. ..c33c..
  ccc33ccc .cc33cc.
  cfc..cfc .cc..cc.
  ccc..ccc .cc..cc.
  cc....cc .c....c.
  c......c ........
  ........ ........`);

const [BLOBS, SLIME, GATE, DOOR, DAYLIGHT] = wide(`
  iiiiiiii ........ cccccccc ..cccc.. ..ffff..
  ii8iiiii .xx..xx. c......c .cc88cc. .ff88ff.
  i8i8iiii xxxxxxxx c..ff..c cc8888cc ff8888ff
  i8i8iiii xfxxxfxx c.f33f.c c833338c f888888f
  ii8iiifi xxxxxxxx c.f33f.c c838838c f88ff88f
  iiiiiiii ........ c..ff..c c838838c f88ff88f
  iiiiiiii xx..xx.. c......c c833338c f88ff88f
  iiiiiiii xxxxxxxx c......c c838838c f8ffff8f
  iiiiiiii ..xx..xx c......c c838f38c f8ffff8f
  iiiiii8i ........ c......c c838f38c f88ff88f
  ifiii8i8 xxxxxxxx c......c c833338c f888888f
  iiiii8i8 .x..xx.x c......c c838838c f888888f
  iiiiii8i .x..x... c......c c838838c f8cccc8f
  iii8iiii ....x... c.3333.c c833338c f888888f
  iiiiiiii .x...... c333333c c888888c fccccccf
  iiiiiiii ........ cccccccc cccccccc ffffffff`);

/** @type {(sprite: Sprite, rows: number) => Sprite} */
const scrolled = (sprite, rows) => [...sprite.slice(rows), ...sprite.slice(0, rows)];

/** A dark line runs down it. */
const DIAMONDS = [-2, 2, 5, 8, 11, -2].map((line) =>
  GEM.map((row, y) => (y === line || y === line + 1 ? row.replaceAll('f', '3') : row)),
);

const WINGBEAT = [0, 0, 1, 1];

/** The letters that each of a cave's colours stands for, by its place among them. Whatever has no
 * sprite above keeps its usual drawing, and is reduced to these. */
const LETTERS = {
  1: '#78912amrh%wKA[',
  2: '34bnsRBNMLV0H',
  3: '5cdoptCOPT6I',
  4: 'efqukz=*DEFYWQSGJUg]',
  5: 'ij&XZ',
  6: 'xy|',
};
const CLEAR = '_<>()';

/** What red, green and blue add to brightness, and the contrast below which a colour is lost on the
 * background: for most eyes, then for those without red cones, green ones or blue ones. */
const EYES = [
  { weights: [0.2126, 0.7152, 0.0722], least: 1.5 },
  { weights: [0.114, 0.7827, 0.1033], least: 1.3 },
  { weights: [0.2776, 0.667, 0.0554], least: 1.3 },
  { weights: [0.2112, 0.6993, 0.0895], least: 1.3 },
];

/** @type {(hex: string, weights: number[]) => number} */
const brightness = (hex, weights) =>
  linearOf(hex).reduce((sum, value, channel) => sum + value * weights[channel], 0.05);

/** @type {(color: string, background: string) => boolean} */
const isLost = (color, background) =>
  EYES.some(({ weights, least }) => {
    const ratio = brightness(color, weights) / brightness(background, weights);
    return Math.max(ratio, 1 / ratio) < least;
  });

/** The colour itself, or if that would be lost, the nearest shade that shows.
 * @type {(color: string, background: string) => string} */
function visibleOn(color, background) {
  const far = brightness(background, EYES[0].weights) < 0.23 ? 255 : 0;
  let shown = color;
  for (let share = 0.05; isLost(shown, background); share += 0.05) {
    shown = color.replaceAll(/\w\w/g, (hex) => {
      const level = parseInt(hex, 16);
      return Math.round(level + share * (far - level))
        .toString(16)
        .padStart(2, '0');
    });
  }
  return shown;
}

/** @type {(colors: readonly string[]) => Palette} */
function palette(colors) {
  const inks = Object.entries(LETTERS).flatMap(([place, letters]) => {
    const color = place === '1' ? colors[1] : visibleOn(colors[Number(place)], colors[1]);
    return [...letters].map((letter) => [letter, color]);
  });
  return Object.fromEntries([...inks, ...[...CLEAR].map((letter) => [letter, '#00000000'])]);
}

/** @type {import('./earth.js').Theme} */
export const theme = {
  palette,
  art: {
    ...EARTH.art,
    WALLS: [recolor(WALL, 'f', 'u')],
    STEEL,
    BOULDERS: [BOULDER, BOULDER, BOULDER, BOULDER],
    DIAMONDS,
    FIREFLIES: [3, 0, 1, 2].map((quarters) =>
      WINGBEAT.map((frame) => turn(FIREFLY[frame], quarters)),
    ),
    BUTTERFLY: WINGBEAT.map((frame) => BUTTERFLY[frame]),
    AMOEBAS: [0, 4, 8, 12].map((rows) => scrolled(BLOBS, rows)),
    SLIMES: [SLIME, mirror(SLIME)],
    ENTRANCES: [GATE, recolor(GATE, 'f3', '3f')],
    EXIT: DOOR,
    OPEN_EXITS: [DAYLIGHT, recolor(DAYLIGHT, 'f8', '8f')],
  },
  soilAt: () => DIRT,
  floorAt: () => FLOOR,
  flat: true,
};
