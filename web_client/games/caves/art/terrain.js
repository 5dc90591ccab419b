// What a cave is built of. The letters are those of ./palette.js and ../palette.js.
import { blank, frames, overlay, recolor, repaint } from '../../../engine/render/sprite.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */

export const FLOORS = frames(`
  8888888888888888 8888888888888888
  8888888888888888 8888888888888888
  8888888888888888 8888888888999888
  8888999888888888 8888888889999788
  8889999988888888 8888888888777888
  8888777788888888 8888888888888888
  8888888888888888 8888888888888888
  8888888888888888 8898888888888888
  8888888888889888 8888888888888888
  8888888888888888 8888888888888888
  8888888888888888 8888888888888888
  8888888889988888 8888899888888888
  8888888887788888 8888999988888888
  8898888888888888 8888877888888988
  8888888888888888 8888888888888888
  8888888888888888 8888888888888888`);

export const DIRTS = frames(`
  3333333333333333 3333333333333333 3333333333333333
  3334433333333333 3333333333443333 3333333333333233
  3344443333323333 3323333334444333 3344333333333333
  3332223333333333 3333333333222333 3322333344433333
  3333333333333333 3333343333333333 3333333444443333
  3333333333443333 3333333333333333 3333333322223333
  3333333334444433 3444333333333323 3333333333333333
  3233333333222233 3322233333333333 3333233333333343
  3333334333333333 3333333354333333 3333333333333333
  3333333333333333 3333333442333333 3433333333333333
  3333333333333333 3333333223333333 3333334433333333
  3335433333333233 3333333333333333 3333344443333333
  3332233334433333 3333333333334433 3333332233334533
  3333333332223333 3334433333332233 3333333333332233
  3333333333333333 3332223333333333 3323333333333333
  3333332333333333 3333333333333333 3333333333333333`);

/** Rare things buried in dirt: a bone, a shell, pebbles. */
export const FINDS = frames(`
  .....55. ..5555.. ........
  .....555 .522225. .554....
  ....5522 52.55.52 54442...
  ...552.. 52525252 .222.54.
  55552... 525.2.52 .....22.
  2552.... .525552. ..54....
  .55..... ..2222.. ..22....
  .22..... ........ ........`);

/** The strata repeat every this many cells, across and down. */
export const STRATA_CELLS = 8;

/** One cell of the wavy dark and light seams that run through all dirt.
 * @type {(column: number, row: number) => Sprite} */
export const strata = (column, row) =>
  repaint(blank(16, 16), (clear, x, y) => {
    const turns = (2 * Math.PI * (column * 16 + x)) / (STRATA_CELLS * 16);
    const down = (2 * Math.PI * (row * 16 + y)) / (STRATA_CELLS * 16);
    const depth = down + 0.22 * Math.sin(turns + down) + 0.07 * Math.sin(3 * turns - down);
    const dither = (x + y) % 2 ? 0.09 : -0.09;
    const level = Math.sin(2 * depth) + 0.7 * Math.sin(5 * depth) + dither;
    if (level < -0.4) return '<';
    return level > 1 ? '>' : clear;
  });

/** The top side of a mass that is open there; @ is its rim. */
export const [DUG_EDGE] = frames(`
  @~~~@@~~~~@@@~~@
  .@@@..@~@@...@@.
  .......@........`);

export const AMOEBA_EDGES = frames(`
  ~~@@@@~~~~~~~~~~ ~~~~~~@@@@~~~~~~ ~~~~~~~~~~@@@@~~ ~~~~~@@@@@@~~~~~
  @@....@@~~~~~@@@ @~~~@@....@@~~~@ @@@~~~~~@@....@@ @@@@@......@@@@@
  ........@@@@@... .@@@........@@@. ...@@@@@........ ................`);

/** The top left corner of a mass that is open on both sides. */
export const [CORNER] = frames(`
  ~~~~
  ~~~@
  ~~@.
  ~@..`);

export const AMOEBAS = frames(`
  iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii
  iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii
  iiiiiiiiiiiiiiii iiiijjjiiiiiiiii iiiikikiiiiiiiii iiiiiiiiiiijjiii
  iiiijjiiiiiiiiii iiijkkjjiiiiiiii iiiiiiiiiiijiiii iiiiiiiiiijkjjii
  iiijkjjiiiihiiii iiijkjjjiiiiiiii iiikihikiiihiiii iiiiiiiiiijjjjii
  iiijjjjiiiiiiiii iiijjjjjiiihiiii iiiiiiiiiiiiiiii iiiijjiiiiihhiii
  iiiihhiiiiiiiiii iiiihhhiiiiiiiii iiiikikiiiiiiiii iiiihhiiiiiiiiii
  iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii
  iiiiiiiiikikiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiijjjiiii
  iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiijjiiiii iiiiiiiijkkjjiii
  iiiiiiiikihikiii iiiiiiiiiiiiiiii iiihiiiijkjjiiii iiiiiiiijkjjjiii
  iiijiiiiiiiiiiii iiijjiiiijjiiiii iiiiiiiijjjjiiii iiihiiiijjjjjiii
  iiihiiiiikikiiii iiihhiiiihhiiiii iiiiiiiiihhiiiii iiiiiiiiihhhiiii
  iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii
  iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii
  iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii iiiiiiiiiiiiiiii`);

export const [WALL, STEEL, SLIME] = frames(`
  uuuuuutruuuuuutr pppppppppppppppn ..yyyy....yyyy..
  uttttttrutttttsr poooooooooooooom yyzzzyyyyyzzyyyy
  ttttstsrtttttssr poqpooooooooqpom xxyyxxxxxxyxxxxx
  sssssssrsssssssr popmoooooooopmom xxxxxxxxxxxxxxxx
  rrrrrrrrrrrrrrrr poooonnnnnnoooom wwwxxxxwwwwxxxww
  uutruuuuuutruuuu pooonoooopopooom yyywwwwyyyywwwyy
  ttsrutttttsruttt pooonooopoopooom xxxyyyyxxxxyyyxx
  ttsrttsttttrttts pooonoopooppooom xxxxxxxxxxxxxxxx
  tssrtttttssrtttt pooonopoopopooom xxxxxxxxxxxxxxxx
  sssrsssssssrssss pooonooopoopooom wxxxwwwxxxxwwxxw
  rrrrrrrrrrrrrrrr pooonoooooopooom .wyxw..wxyw..ww.
  uuuuuutruuuuuutr pooooppppppoooom .wyxw..wxyw.....
  uttttssruttttttr poqpooooooooqpom ..wxw...ww......
  tttttttrttsttssr popmoooooooopmom ..wyw...........
  sssssssrsssssssr poooooooooooooom ...w............
  rrrrrrrrrrrrrrrr nmmmmmmmmmmmmmmm ................`);

const [DROP] = frames(`
  z
  x`);
export const SLIMES = [11, 12, 13, 14].map((y) => overlay(SLIME, DROP, 13, y));

export const [ARROWS] = frames(`
  ...##....##...
  ..#W#....#W#..
  .#WW######WW#.
  #WWWWWWWWWWWW#
  .#WW######WW#.
  ..#W#....#W#..
  ...##....##...`);

const [GATE, ARCH, DOOR, DAYLIGHT] = frames(`
  NNNNNNNNNNNNNNNN ....dddccddd.... ................ ................
  MMMMMMMMMMMMMMMM ..ddcb#RR#bcdd.. ................ .......GG.......
  .NM####MM####NM. .dcbb######bbcb. ................ ................
  .NM###KOOK###NM. .cb##########bb. .....NNMNNM..... .....YYWWYY.....
  .NM##KOYYOK##NM. dcb##########cba ....MNNMNNMN.... ....YWWWWWWY....
  .NM##KOWYOK##NM. bb############aa ...NMNNMNNMNN... ...YWWWWWWWWY...
  .NM###KOOK###NM. dc############cb ...bccbccbccb... ...YWWWWWWWWY...
  .NM####KK####NM. cb############ba ...NMNNMNNMNN... ...YWWWWWWWWY...
  .NM##########NM. bb############aa ...NMNNMNYYNN... ...YWWWWWWWWY...
  .NM##########NM. dc############cb ...NMNNMNO#NN... ...YWWWWWWWWY...
  .NM##########NM. cb############ba ...NMNNMNNMNN... ...YYYYYYYYYY...
  .NM##########NM. bb############aa ...bccbccbccb... ...OOOOOOOOOO...
  .NM###m##m###NM. dc############cb ...NMNNMNNMNN... ...YYYYYYYYYY...
  .NM##mMMMMm##NM. cb############ba ...MMNMMNMMNM... ...OOOOOOOOOO...
  .NM#m######m#NM. cb############ba ...MMMMMMMMMM... ...NNNNNNNNNN...
  NNMMnMMMMMMnNNMM baaaaaaaaaaaaaaa ................ ................`);

export const ENTRANCES = [GATE, recolor(GATE, 'KOYW', '#ROY')];
export const EXIT = overlay(ARCH, DOOR);
export const OPEN_EXITS = [
  recolor(overlay(ARCH, DAYLIGHT), 'bcd', 'cde'),
  recolor(overlay(ARCH, DAYLIGHT), 'bcdY', 'dGGW'),
];

/** Marks left on the floor: footprints, and soot. */
export const [FOOTPRINTS, SCORCH] = frames(`
  ................ ................
  ................ ......._........
  ................ ..._..___..._...
  ................ ....________....
  ................ ..____####___...
  ................ ...__######___..
  ................ .___###K####__..
  ................ ..__########___.
  ................ .___#####K##__..
  ................ ...__######___..
  ................ ..____####__....
  ................ ....________._..
  .........22.1... ..._...__.......
  ..22.1...11.1... ........_.......
  ..11.1.......... ................
  ................ ................`);
