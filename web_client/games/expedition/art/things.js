// What is thrown, found, bought and stepped into.
import {
  blank,
  frames,
  outline,
  overlay,
  recolor,
  repaint,
  turn,
} from '../../../engine/render/sprite.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */

const BENT = frames(`
  ............ ............
  ............ ..WWWWWWRRW.
  .....WW..... .WWUUUUURRU.
  ....WWWU.... .WUUTTTTTT..
  ...WWUUWU... .WUT........
  ..WWUTTUWU.. .WUT........
  .RRUT..TURR. .WUT........
  .RRT....TRR. .WUT........
  .WU......UW. .RRT........
  ............ .RRT........
  ............ .WU.........
  ............ ............`).map(outline);

/** Eight frames of one clockwise spin. The first points up. */
export const BOOMERANGS = [0, 1, 2, 3].flatMap((quarters) => [
  turn(BENT[0], quarters),
  turn(BENT[1], (quarters + 1) % 4),
]);
export const HEAVY_BOOMERANGS = BOOMERANGS.map((sprite) => recolor(sprite, 'WUTR', 'DBAY'));

export const COINS = frames(`
  ........ ........ ........ ........
  ..YYYO.. ...YO... ...YO... ...YO...
  .YWYYYO. ..YWYO.. ...WO... ..YYOO..
  .YWOOYO. ..YWYO.. ...WO... ..YYOO..
  .YYOYYO. ..YYYO.. ...YO... ..YYOO..
  .YYYYOO. ..YYOO.. ...YO... ..YOOO..
  ..OOOO.. ...OO... ...OO... ...OO...
  ........ ........ ........ ........`).map(outline);

/** A coin worth five is a cut gem. */
export const [GEM, HEART] = frames(`
  ........... ...........
  ...DEEDC... ..RRR.RRR..
  ..DEFEDCB.. .RzFRRRRRK.
  .DDEEDDCBB. .RzRRRRRRK.
  .CCDDCCBBA. .RRRRRRRRK.
  ..CCDCBBA.. ..RRRRRRK..
  ...CDCBA... ...RRRRK...
  ....CBA.... ....RRK....
  .....B..... .....K.....
  ........... ...........`).map(outline);

const EMPTY_HEART = recolor(HEART, 'RKzF', 'aaba');

/** By the halves that are left. */
export const HEARTS = [
  EMPTY_HEART,
  repaint(HEART, (letter, x, y) => (x <= 5 ? letter : EMPTY_HEART[y][x])),
  HEART,
];

export const CONTAINER = outline(recolor(outline(overlay(blank(13, 12), HEART, 1, 1)), '#', 'Y'));

export const [STALL] = frames(`
  ................
  .VPPPPPPPPPPPPV.
  .VPVVVVVVVVVVPV.
  .VPVVVVVVVVVVPV.
  .VPPPPPPPPPPPPV.
  .YVYVYVYYVYVYVY.
  .MNM........MNM.
  ................`).map(outline);

const PORTAL_SIDE = 28;
const PORTAL_FRAMES = 8;

/** A whirl in a ring of stones. @type {(shades: string) => Sprite[]} Four, dark to light. */
export const whirl = (shades) =>
  Array.from({ length: PORTAL_FRAMES }, (_, frame) =>
    outline(
      repaint(blank(PORTAL_SIDE, PORTAL_SIDE), (clear, x, y) => {
        const [across, down] = [x, y].map((at) => at + 0.5 - PORTAL_SIDE / 2);
        const [radius, angle] = [Math.hypot(across, down * 1.15), Math.atan2(down, across)];
        if (radius > 13) return clear;
        if (radius > 10.5) return Math.cos(10 * angle) > 0.8 ? 'a' : radius > 12 ? 'b' : 'c';
        const arm = Math.sin(3 * angle + 0.8 * radius + (2 * Math.PI * frame) / PORTAL_FRAMES);
        return `#${shades}`[Math.max(0, Math.min(4, Math.round(radius / 4 + 1.3 * arm)))];
      }),
    ),
  );
