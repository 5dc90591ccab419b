// The later creatures. Those with a heading are listed as the elements are: left, up, right, down.
import {
  frames,
  mirror,
  outline,
  overlay,
  repaint,
  symmetric,
  turn,
} from '../../../../engine/render/sprite.js';
import { SKELETON } from './items.js';

/** @import { Sprite } from '../../../../engine/render/sprite.js' */

/** @type {(halves: Sprite[]) => Sprite[]} */
const whole = (halves) => halves.map((half) => outline(symmetric(half)));

/** From frames that head up. @type {(sprites: Sprite[]) => Sprite[][]} */
export const headings = (sprites) =>
  [3, 0, 1, 2].map((quarters) => sprites.map((sprite) => turn(sprite, quarters)));

export const ALT_FIREFLIES = headings(
  whole(
    frames(`
  ........ ........
  ....Z... ...Z....
  ....X.L. ....X.L.
  .....LLL .....LLL
  ..L..WLL ...L.WLL
  ...L.LLL ....LLLL
  ...XGXX# ..XGGXX#
  .LXGGXX# .XGGXXL.
  ..XGXXX# .XGXXLUZ
  ..XXXXL# .XXXLUZW
  .LXXXLLZ .XXLUUZW
  ..LXLLZW .LL.UZWW
  ...LLZWW .....ZWW
  ..L..ZWW ......ZW
  ......ZZ .......Z
  ........ ........`),
  ),
);

export const ALT_BUTTERFLY = whole(
  frames(`
  ........ ........
  ...WW... ....WW..
  ....WW.. .....WW.
  ......W. ......W.
  .....NSS ......SS
  ...NOOSS ....NOSS
  ..NOYYNS ....OYNS
  .NOYYYNU ...NOYNU
  NOY##YNS ...O#YNS
  NOY#WYNU ..NO#YNU
  NOYYYONS ..NOYONS
  .NOOONNU ..NOONNU
  ..NNNONS ...NNONS
  ...NOON. ....NON.
  ....NN.. .....N..
  ........ ........`),
);

export const STONEFLY = whole(
  frames(`
  ........ ........
  .e...... ........
  .de...c. ......c.
  .dde..cd ......cd
  .cdde.Rd ...ee.Rd
  .ccdddcd ..eddecd
  .cbcddbe .eddddbe
  .bbccdbd .dccddbd
  .b.bccbd .cbbccbd
  ....bcbc .cb.bcbc
  ...ddbbc .b..dbbc
  ..ddccbc ....dcbc
  ..cb.bbb ....cbbb
  ..b....b ....b..b
  ........ ........
  ........ ........`),
);

export const DRAGONFLIES = headings(
  whole(
    frames(`
  ........ ........
  .....YRR .....YRR
  .....RRO .....RRO
  .DDD..KR ......KR
  DEEEDDRO ...DDDRO
  .DDEEDRO DDEEEDRO
  .....DKR .DDD..KR
  ..DDDDRO ....DDRO
  .DEEED.R ...DED.R
  .DDD...O ..DED..O
  .......R ..DD...R
  .......O .......O
  .......R .......R
  .......O .......O
  ......R. ......R.
  ........ ........`),
  ),
);

export const BITERS = headings(
  whole(
    frames(`
  ........ ........
  ..WW.... .....WW.
  .WWU.... ....WWUW
  .WU.W... ...WWU#W
  .QPKKW.W ..QPPPW#
  .QPKKKKK .QQPPPP#
  .QPPKKKK .QPPPPPP
  .PQPPPPP .PQPPPPP
  .PPWW#PP .PPWW#PP
  ..PW##PP ..PW##PP
  ..VPPPPP ..VPPPPP
  ...VVVVV ...VVVVV
  ...PQQPP ....PQQP
  ....VVVV ....VVVV
  .....PQP ......PQ
  ........ ........`),
  ),
);

const [COW_SIDE, COW_FRONT] = frames(`
  ................ ................
  ................ ...Y........Y...
  ..........Y..Y.. ...YO......OY...
  ..........WWWW.. ....WWWW000W....
  .........0WWWW0. .00WWWWW0000W00.
  ..WWW00WWWW#W#.. ..0WW#WWW0#0W0..
  .UWW000WWWWWWW.. ...WW#WWWW#WW...
  .UWWW0WWW0WQQQQ. ...UWWWWWWWWU...
  .0WWWWWW00UQ#Q#. ..WUQQQQQQQQU0..
  ..W00WWWW0U.QQ.. ..WUQ#QQQQ#QU0..
  ..U00UUUUUU..... ..0UQQQQQQQQUW..
  ..UUUQQUUUU..... ..00UUTTTTUUWW..
  ................ ...WWUUYYUUWW...
  ................ ...WU......WU...
  ................ ...66......66...
  ................ ................`);

const COW_LEGS = frames(`
  ..WU.....WU..... ..WU....WU.U....
  ..WU.....WU..... .WU.U...WU.U....
  ..66.....66..... .66.6...66.6....`);

const COW_RIGHT = COW_LEGS.map((legs) => outline(overlay(COW_SIDE, legs, 0, 12)));
const COW_FACING_US = [outline(COW_FRONT), mirror(outline(COW_FRONT))];
export const COWS = [COW_RIGHT.map(mirror), COW_FACING_US, COW_RIGHT, COW_FACING_US];

/** It wastes away from the horns down, in seven stages. */
export const ENCLOSED_COWS = [0, 2, 4, 6, 8, 10, 13].map((rows, stage) =>
  repaint(COW_FACING_US[stage % 2], (letter, x, y) => (y < rows ? SKELETON[y][x] : letter)),
);

export const GHOSTS = frames(`
  ................ ................
  .....EWWWWE..... ................
  ....WWWWWWWE.... .....EWWWWE.....
  ...WWWWWWWWWE... ....WWWWWWWE....
  ...WW##WW##WE... ...WWWWWWWWWE...
  ...WW#VWW#VWE... ...WW##WW##WE...
  .W.WW##WW##WE.D. ...WWV#WWV#WE...
  .WWWWWWWWWWEEED. ...WW##WW##WE...
  ..WWWWW##WWEED.. ..WWWWWWWWWEED..
  ...WWWW##WEED... .WWWWWW##WWEEDD.
  ...WWWWWWWEED... .W.WWWWWWWEED.D.
  ...EWWWWWEEDD... ...EWWWWWEEDD...
  ...EEWEEEEDDD... ...EEEWEEEDDD...
  ...ED.EED.DDD... ...EED.EDD.DD...
  ...D...D...D.... ....D...D...D...
  ................ ................`).map(outline);
