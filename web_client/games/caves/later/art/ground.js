// The later kinds of dirt and wall, and what fills a cave: liquids and the second amoeba.
import { blank, frames, outline, overlay, repaint } from '../../../../engine/render/sprite.js';

/** @import { Sprite } from '../../../../engine/render/sprite.js' */

/** Pebbles to lay over dirt. */
export const GRAVELS = frames(`
  ................ ................ ................
  ................ ..........54.... ................
  ..554........... .........5442... .....54.........
  .54442.......... ..........22.... .....22.........
  ..222.....54.... ................ ...........554..
  ..........22.... ...54........... ..........54442.
  ................ ...22........... ...........222..
  ................ ................ ................
  ................ ................ ..554...........
  ..........554... ................ .54442..........
  .........54442.. ....554......... ..222...........
  ...54.....222... ...54442....54.. ................
  ...22........... ....222.....22.. .........54.....
  ................ ................ .........22.....
  ................ ................ ................
  ................ ................ ................`);

const [CLAY, CRUMBS] = frames(`
  ................ ................
  ................ ................
  ......5555...... .......55.......
  ....55555544.... .......44...5...
  ...5555554442... ...55.......2...
  ...5555522442... ...42..555......
  ..555552444242.. ......55542.....
  ..555524554242.. .5....55442.55..
  ..455424524442.. .2..55.422..42..
  ..445442244422.. ...5554...55....
  ..444444444222.. ...5442.55554...
  ...4424444222... .55.22.555442.5.
  ...2442222221... .554.55.4422.54.
  ....22222211.... .44255542..55542
  ......1111...... ..2.44422.54422.
  ................ ................`);

export const [DIRT_BALL, LOOSE_DIRT] = [CLAY, CRUMBS].map(outline);

/** A block with one corner cut away: up and left, up and right, down and left, down and right.
 * `rims` has the letters of a slope that faces up, and of one that faces down.
 * @type {(block: Sprite, rims: string) => Sprite[]} */
export const slopes = (block, rims) =>
  [0, 1, 2, 3].map((corner) =>
    repaint(block, (letter, x, y) => {
      const depth = (corner & 1 ? 15 - x : x) + (corner & 2 ? 15 - y : y) - 14;
      if (depth < 0) return '.';
      if (depth === 0) return '#';
      return depth <= 2 ? rims[corner >> 1] : letter;
    }),
  );

/** The phases of a pattern that repeats from cell to cell. Its arguments are angles.
 * @type {(count: number, paint: (x: number, y: number, time: number) => string) => Sprite[]} */
const flowing = (count, paint) =>
  Array.from({ length: count }, (_, frame) =>
    repaint(blank(16, 16), (_clear, x, y) =>
      paint((x * Math.PI) / 8, (y * Math.PI) / 8, (2 * Math.PI * frame) / count),
    ),
  );

/** Dark plates that drift on glowing seams. */
export const LAVAS = flowing(8, (x, y, time) => {
  const swell = Math.sin(x + 0.9 * Math.sin(y + time)) + Math.sin(y + 0.8 * Math.cos(2 * x - time));
  return 'YOORRRRRRRRRRKKK'[Math.min(15, Math.floor(Math.abs(swell) * 9))];
});

export const WATERS = flowing(8, (x, y, time) => {
  const ripple = Math.sin(2 * y + 0.9 * Math.sin(x + time));
  if (ripple > 0.9 && Math.sin(x + y - time) > 0) return ']';
  return ripple < -0.8 ? '[' : '|';
});

/** Water up to a level from 1 to 16, with a crest. @type {(frame: number, level: number) => Sprite} */
export const waterUpTo = (frame, level) =>
  repaint(WATERS[frame], (letter, x, y) => {
    const wave = Math.sin(((x + 2 * frame) * Math.PI) / 8) > 0 ? 1 : 0;
    const depth = y - Math.min(15, 16 - level + wave);
    if (depth < 0) return '.';
    return ['E', ']'][depth] ?? letter;
  });

const FIZZ = frames(`
  ..... ..... .WWW. W...W
  ..... ..W.. W.L.W .....
  ..W.. .WLW. WLLLW ..X..
  ..... ..W.. W.L.W .....
  ..... ..... .WWW. W...W`);

const [ACID_POOL] = frames(`
  ................
  ...Z.......Z....
  ..ZZZ..Z..ZZZ.Z.
  .ZZWZZZZZZZWZZZ.
  .ZZZZZZWZZZZZZZ.
  .XZZZZZZZZZZZZX.
  ..ZZZZZZZZZZZX..
  .ZZZZZZZZZZZZZZ.
  .XZZZZZZZZZZZZX.
  .XZZZZZZZZZZZXX.
  ..XZZXZZZZXZZX..
  .XXXXXXZZXXXXXX.
  .LXXLXXXXXLXXLL.
  ..LX.LLXLL.LX...
  ...L...L....L...
  ................`).map(outline);

export const ACIDS = FIZZ.map((bubble, frame) =>
  overlay(overlay(ACID_POOL, bubble, 2, 4), FIZZ[(frame + 2) % 4], 9, 6),
);

/** A honeycomb whose cells pulse in turn, where the first amoeba has bubbles. */
export const SECOND_AMOEBAS = [0, 1, 2, 3].map((frame) =>
  repaint(blank(16, 16), (_clear, x, y) => {
    const shifted = (x + 4 * (y >> 3)) % 16;
    const distance = Math.abs((shifted % 8) - 3.5) + Math.abs((y % 8) - 3.5);
    const swollen = (shifted >> 3) + 2 * (y >> 3) === frame;
    return (swollen ? '===*&%&&' : '==*&%&&&')[distance];
  }),
);

/** Thorns, where the first amoeba has lobes. */
export const SECOND_AMOEBA_EDGES = frames(`
  ~@~~~@~~~@~~~@~~ ~~@~~~@~~~@~~~@~ ~~~@~~~@~~~@~~~@ ~~@~~~@~~~@~~~@~
  @.@~@.@~@.@~@.@~ ~@.@~@.@~@.@~@.@ @~@.@~@.@~@.@~@. ~@.@~@.@~@.@~@.@
  ...@...@...@...@ @...@...@...@... .@...@...@...@.. @...@...@...@...`);
