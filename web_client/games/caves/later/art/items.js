// What the miner takes, opens, pushes or enters.
import {
  frames,
  outline,
  overlay,
  recolor,
  repaint,
  symmetric,
  turn,
} from '../../../../engine/render/sprite.js';
import { DIAMONDS } from '../../art/things.js';

/** A key and its door share a shape as well as a colour: round, square or pointed. */
export const KEYS = frames(`
  ................ ................ ................
  ......ORRR...... ...GGGGGGGGGX... .......WY.......
  .....OWORRR..... ...GWXXXXXXXL... ......WYYO......
  ....OOR..RRK.... ...GX......XL... .....WY..YO.....
  ....OR....RK.... ...GX......XL... ....WY....YO....
  ....RR....RK.... ...GXXXXXXXXL... ....YO....ON....
  ....RRR..RRK.... ...XLLLGXLLLL... .....YO..ON.....
  .....RRRRKK..... .......GL....... ......YYON......
  .......OK....... .......GL....... .......YO.......
  .......OK....... ....GGGGL....... .......YO.......
  .......OK....... ....XLLGL....... .......YOYYO....
  .......ORRR..... .......GL....... .......YOOON....
  .......OK....... ....GGGGL....... .......YO.ON....
  .......ORRR..... ....XLLGL....... .......YOYO.....
  .......KKKK..... .......LL....... .......ONNN.....
  ................ ................ ................`).map(outline);

const LOCKS = frames(`
  ..####.. ######## ...##...
  .##WW##. #WWWWWW# ..#WW#..
  ##W##W## #W####W# .#W##W#.
  ##W##W## #WWWWWW# #W####W#
  .##WW##. ######## .#W##W#.
  ..####.. ...##... ..#WW#..
  ...##... ...##... ...##...
  ...##... ...##... ...##...
  ..####.. ..####.. ..####..`);

export const [DOOR, CAGE, BOX] = frames(`
  0000000000000000 0UUUUUUUUUUUUgg0 ################
  0gUUUUUUUUUUUg60 0666666666666660 #OONNNNNNNNNNNM#
  0U############60 0g..g0....g0..60 #OgNMMMMMMMMNgM#
  0U#yyyyyyyyyx#60 0g..g0....g0..60 #NNO#MNMMNM#ONM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NMNO#NMMN#ONMM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NM#NO#MM#ON#MM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NMM#NO##ON#MMM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NMMN#NOON#NMMM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NMMN#ONNO#NMMM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NMM#ON##NO#MMM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NM#ON#MM#NO#MM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NMON#NMMN#NOMM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NNN#MNMMNM#NNM#
  0U#yxxxxxxxxw#60 0g..g0....g0..60 #NgNNNNNNNNNNgM#
  0g#xwwwwwwwww#60 0UUggggggggggg60 #MMMMMMMMMMMMMM#
  0000000000000000 0000000000000000 ################`);

export const DOORS = ['KRO', 'LXG', 'OYW'].map((shades, i) =>
  overlay(recolor(DOOR, 'wxy', shades), LOCKS[i], 4, 4),
);

export const TRAPPED_DIAMONDS = DIAMONDS.slice(0, 5).map((gem) => overlay(gem, CAGE));

export const [RELEASE_KEY, SWEET, CLOCK_FACE, COLD_POT] = frames(`
  ................ ................ ................ ................
  ................ ................ ..YYO..gg..YYO.. ................
  ................ ................ .YWOO..66..YOON. ................
  ...DDC.......... ................ .YOO.XXXXXL.OON. ................
  ..DFEDC......... .Q....WRRW....Q. ..O.XWWWWWWL.N.. .gUUgggggggg666.
  .DFEEDCB........ .QQ..WRRWWR..QP. ...XWWWWWWWWL... .6VPPQPPPPQPPV0.
  .EEEDDCBUUUUUUU. .WQQWRRWWRRKQQP. ..XWWWWWWWWWUL.. ..666666666600..
  .CDDCCBBgggggg6. .QQPRRWWRRWUPPP. ..XWWWWWWWWWUL.. ..6gg666666600..
  .CDCCBBA..g6.g6. .QPPRWWRRWUKPPV. ..XWWWWWWWWWUL.. .6gU66666666000.
  ..CCBBA...g6.g6. .QP..WRRWUK..PV. ..XWWWWWWWWWUL.. .6gg66666666000.
  ...BBA.......66. .P....KUUK....V. ..LWWWWWWWWUUL.. .66666666660000.
  ................ ................ ...LUWWWWWUUL... ..666666660000..
  ................ ................ ....LUUUUUUL.... ...0000000000...
  ................ ................ ...O.LLLLLL.N... ...60.ROYR.60...
  ................ ................ ..ON........NN.. ..60.ROYYOR.60..
  ................ ................ ................ ................`).map(outline);

const [HANDS] = frames(`
  ...#....
  ...#....
  ...#....
  ...#RRR.
  ...##...
  ........
  ........
  ........`);
export const CLOCKS = [0, 1, 2, 3].map((quarters) =>
  overlay(CLOCK_FACE, turn(HANDS, quarters), 4, 5),
);

export const POTS = frames(`
  ................ ................ .........P......
  ................ .........Q...... ....Q...........
  .........Q...... ....Q........... ...........Q....
  ....P...QWQ..... ...QWQ.......... .......P..QWQ...
  .........P...... ....P......P.... ...........P....`).map((steam) => overlay(COLD_POT, steam));

const [BONES, PORTAL] = frames(`
  ........ .....ggU
  .....WWW ...ggU66
  ....WWWW ..gU66##
  ...WWWWW .gD6####
  ...W##WW .g6#####
  ...W##WW gU6#####
  ...UWWW# g6######
  ....UWWW D6######
  .WW..W#W D6######
  .UWW.UUU g6######
  ...WW... g66#####
  .....WWU .g6#####
  .....UWW .6D6####
  .WWWU... ..6666##
  .UW..... .0g66666
  ........ 0gggg666`).map(symmetric);

export const SKELETON = outline(BONES);

/** A spiral turns inside the ring. */
export const TELEPORTERS = [0, 1, 2, 3, 4, 5].map((frame) =>
  repaint(PORTAL, (letter, x, y) => {
    if (letter !== '#') return letter;
    const radius = Math.hypot(x - 7.5, y - 7.5);
    const turns = Math.atan2(y - 7.5, x - 7.5) / Math.PI + radius / 5 + frame / 6 + 1;
    return radius < 1 ? 'W' : 'QPV#V'[Math.floor((turns % 1) * 5)];
  }),
);
