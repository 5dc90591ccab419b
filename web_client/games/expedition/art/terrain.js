// What a floor is built of, seen from above and a little from the south.
import {
  blank,
  frames,
  mirror,
  outline,
  overlay,
  recolor,
  repaint,
  turn,
} from '../../../engine/render/sprite.js';
import { DIRTS, FINDS, FLOORS } from '../../caves/art/terrain.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** Whether the cell that far across and down is of another sort.
 * @typedef {(dx: number, dy: number) => boolean} Differs */

const PLAIN = FLOORS.map((sprite) => recolor(sprite, '789', '234'));

/** Mostly plain, so that creatures stand out. */
export const GROUNDS = [
  ...[0, 1, 2].flatMap(() => [...PLAIN, ...PLAIN.map(mirror)]),
  ...DIRTS,
  overlay(PLAIN[0], FINDS[2], 5, 6),
];

const [RIPPLES, RUBBLE, CLIFF] = frames(`
  8888888888888888 nnnnmnnnnnnmmnnn qqqqqqqqqqqqqqqq
  8888888888888888 nonnmnnoonnmnnon pqppoqqpppoqppqo
  8899998888888888 nnnnmnnnnnnmnnnn ppppopppppoppppo
  9977779988888899 nnnmmmnnnnmmmnnn ppponppopponpppo
  7788887788888877 mmmmnnmmmmmnnmmm opoonoooppnoopon
  8888888888888888 nnmnnoonnmnnnnnn ooonnoooooonooon
  8888888888888888 nnmnnnnnnmnnoonn noonmnoonnnmnonm
  8888888888999888 onmnnnnnnmnnnnnn nnnmmnnnnnmmnnnm
  8888888899777998 nnmmnnnnmmmnnnnn ################
  8888888877888778 mmmmmmmmmnnmmmmm ................
  8888888888888888 nnnnnmnnnnnnnmnn ................
  8898888888888888 noonnmnnoonnnmnn ................
  8888899998888888 nnnnnmnnnnnnnmno ................
  8889977779988888 nnnnnmnnnnnnnmnn ................
  8887788887788888 nnnnmmmnnnnnmmnn ................
  8888888888888888 mmmmmnnmmmmmmmmm ................`);

const CLIFF_ROWS = 9;
const CORNER_RADIUS = 6;

/** How many pixels inside its mass a pixel lies, up to CORNER_RADIUS, with the corners rounded.
 * @type {(differs: Differs, x: number, y: number, bottom?: number) => number} */
const depthAt = (differs, x, y, bottom = 16) => {
  const [dx, across] = x < 8 ? [-1, x + 0.5] : [1, 15.5 - x];
  const [dy, down] = y < bottom / 2 ? [-1, y + 0.5] : [1, bottom - 0.5 - y];
  const [sideways, upright] = [differs(dx, 0), differs(0, dy)];
  if (!sideways && !upright) {
    return differs(dx, dy) ? Math.min(CORNER_RADIUS, Math.hypot(across, down)) : CORNER_RADIUS;
  }
  /** @type {(open: boolean, distance: number) => number} */
  const past = (open, distance) => (open ? Math.max(0, CORNER_RADIUS - distance) : 0);
  return CORNER_RADIUS - Math.hypot(past(sideways, across), past(upright, down));
};

/** @type {(isOpen: Differs) => Sprite} A rim wherever it meets the open, and a cliff to the south. */
export const bedrock = (isOpen) =>
  repaint(RUBBLE, (top, x, y) => {
    const depth = depthAt(isOpen, x, y) - (RUBBLE[y][x] === 'm' ? 0.4 : 0);
    if (depth < -0.4) return y > 8 ? '1' : '3';
    if (depth < 0.9) return '#';
    const cliffRow = y - (16 - CLIFF_ROWS);
    if (isOpen(0, 1) && cliffRow >= 0) return CLIFF[cliffRow][x];
    if (depth < 2) return 'p';
    return depth < 3.5 ? 'o' : top;
  });

/** Bedrock away from any opening fades into the dark. */
export const DEEP_ROCK = recolor(RUBBLE, 'mno', 'lmm');

/** @type {(isFirm: Differs) => Sprite} */
export const sand = (isFirm) =>
  repaint(RIPPLES, (grain, x, y) => {
    const depth = depthAt(isFirm, x, y) + ((x + y) % 2 ? 0.6 : -0.6);
    if (depth < 0.6) return '3';
    return depth < 2.2 ? '6' : grain;
  });

/** @type {(ground: Sprite) => Sprite} As it lies at the foot of a cliff. */
export const shaded = (ground) =>
  overlay(
    ground,
    repaint(blank(16, 4), (clear, x, y) => (y < 3 || x % 2 ? '-' : clear)),
  ).map((row, y) => (y < 4 ? row.replaceAll('0', '1') : row));

/** Slime joins up with that on the next cells. @type {(isClean: Differs, letter: string) => Sprite} */
export const smear = (isClean, letter) =>
  repaint(blank(16, 16), (clear, x, y) => {
    const ragged = Math.sin((x * Math.PI) / 4) + Math.cos(((x + y) * Math.PI) / 8);
    const bubble = RIPPLES[y][x] === '9';
    return depthAt(isClean, x, y) > 3 + 0.8 * ragged && !bubble ? letter : clear;
  });

const [SCRAPE] = frames(`
  ................
  ................
  ....===.........
  ......====......
  .........===....
  ..==............
  ...====.........
  ......=====.....
  ..........===...
  ................
  ...===..........
  .....====.......
  ........==...=..
  ................
  ................
  ................`);

export const SCRAPES = [0, 1, 2, 3].map((quarters) => turn(SCRAPE, quarters));

const [FERN, CAPS, STONE, CRACKS] = frames(`
  ................ ................ ................ ................
  .......u........ ....uuut........ .....dddddc..... ........#.......
  ..u...tut...u... ..uuWutttt...... ...ddeeeeddcc... .......#........
  ..tu..tus..ut... .uutttttWts..... ..deeeeedddccb.. .......##.......
  ..stu.tts.uts... .tttWttttss..... ..deedddddcccb.. ........#...#...
  ...sttrtsrtts.u. .sssssssssr.ut.. .ddedddddccccbb. ..#....##..#....
  .u..strtsrts.ut. ...rrUTrr.uWtts. .dddddddcccccbb. ...#..#..##.....
  .tu.rssssssrtts. .....UT..utttWs. .cddddccccccbbb. ....###...#.....
  .stturststrttsr. .ut..UT..sssssr. .ccccccbccccbbb. ......#....#....
  ..sstttsrtttsr.. uWts.UT...rUTr.. .bccccbbbccbbba. ......#....##...
  .u.rsstsrtssr.u. sssr.UUT...UT... .bbcbbbbbbbbbaa. .....#..........
  .ttsrrssrsrrstt. .UT.sUUTs..UT... .bbbbbbabbbbaaa. .....#..........
  ..ssssrrrrssss.. .UTstsrsts.UTs.. ..abbbaaabbaaa.. ....#...........
  ....rrrrrrrr.... .ssrrrrrrsssrr.. ...aaaaaaaaaa... ................
  ................ ................ ................ ................
  ................ ................ ................ ................`);

const FOOT_SHADOW = ['.______________.', '...__________...'];

/** @type {(sprite: Sprite) => Sprite[]} */
const standing = (sprite) =>
  [sprite, mirror(sprite)].map((way) =>
    overlay(overlay(blank(16, 16), FOOT_SHADOW, 0, 14), outline(way)),
  );

export const GROWTHS = [...standing(FERN), ...standing(FERN), ...standing(CAPS)];
export const ROCKS = standing(STONE);
export const CRACKED_ROCKS = standing(overlay(STONE, CRACKS));
