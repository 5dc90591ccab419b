// Inside a glacier: faceted blue ice under snow, frosted blocks, icicles and chipped granite.
import { frames, overlay } from '../../../engine/render/sprite.js';
import { luckAt } from '../painter/tileset.js';
import { EARTH } from './earth.js';
import { plateAt, rolling, texture, themePalette, wrap } from './patterns.js';

const [BLOCKS, STEEL] = frames(`
  ^^^^^uuuuuuuuutr nppppppppppppppn
  ^ttttuuttuttttsr pqpnoooooooonqpm
  ^tttuuttutttttsr ppmonoooooonopmm
  uttuuttuttttttsr pnoopnoooonpoonm
  utuutttttttttssr ponoopnoonpoonom
  uttttttttttttssr poonoopnnpoonoom
  tssssssssssssssr pooonooppoonooom
  rrrrrrrrrrrrrrrr poooonoooonoooom
  uuuuuutr^^^^uuuu poooonoooonoooom
  ttttttsr^tttuutt pooonponnopnooom
  uttttssr^ttuuttu poonponppnopnoom
  ttttttsrutuuttut ponponpoopnopnom
  ttttttsruttttttt pnponpoooopnopnm
  tttttssruttttttt pqpnpoooooopnqpm
  sssssssrtsssssss ppmooooooooooqmm
  rrrrrrrrrrrrrrrr nmmmmmmmmmmmmmmm`);

const [GRANITE, CHIPS, SNOW] = frames(`
  .....aaaaaa..... ................ ................
  ....addddddaa... ................ .....FFFF^^.....
  ..aadddddddcca.. ................ ....FFFFF^^^^...
  .adddddddddccba. ................ ..FFFF^^^^^$$...
  .adddddddcccbba. ................ ..F^^^$$^^$.....
  addddddddccccbba ................ ..^$$...$$......
  addddddeccccbbba ..........-..... ................
  acddddeccccccbba ...........-.... ................
  accddeccccccbbba ...........+.... ................
  acccccbcccccbbba ....-........... ................
  abccccbbcccbbbba ....+-.......... ................
  .abcccbbbbbbbba. .........-...... ................
  .aabccbbbbbbbaa. ................ ................
  ._aaabbbbbbaaa_. ................ ................
  .___aaaaaaaa___. ................ ................
  ...__________... ................ ................`);

const [DUG_EDGE, SNOWCAP] = frames(`
  @@~~~@@@@@~~~~@@ ^^...^^^^^....^^
  ..@@@.....@@~@.. $^^^^^$$^^^^.^^$
  ............@... .$$^$$..$$^^^$$.
  ................ ...$......$$$...`);

const OVERHANGS = frames(`
  .;;:..;:...;;:.. ..;:..;;;:...;:. ;:.....;;:..;:..
  .;;:..;:...;;:.. ..;:..;;;:...;.. ;......;;:..;...
  .;:...;.....;:.. ..;....;;:...... .......;:.......
  .;:.........;:.. .......;:....... .......;........
  .;..........;... .......;:....... ................
  ............;... .......;........ ................
  ................ .......;........ ................`);

/** @type {(x: number, y: number) => string} */
function ice(x, y) {
  const { edge, dx, dy, luck } = plateAt(x, y, 4, 3);
  if (edge < 0.9) return dx + dy < 0 ? '4' : '2';
  if (luckAt(x, y) % 197 === 0) return '5';
  const streak = Math.round(dx + dy) + (luck % 5);
  if ((streak === -3 || streak === 0 || streak === -4) && edge > 3) return '4';
  return dx + dy > 6 + ((x + y) % 2) * 3 ? '2' : '3';
}

/** A frozen fall. @type {(x: number, y: number) => string} */
function frozenFall(x, y) {
  const { edge, dx, dy } = plateAt(x, y, 6, 2);
  if (edge < 1.2) return dx < 0 ? '9' : '7';
  return dx > 1 || dy > 6 + 4 * wrap(x + y, 2) ? '7' : '8';
}

/** @type {import('./earth.js').Theme} */
export const theme = {
  palette: themePalette(
    { floor: '#0a1a48', dirt: '#2c62a8', rock: '#a59a9c', steel: '#8c6040', wall: '#86c0dc' },
    {
      $: '#8fb0d8',
      '^': '#d4e6f8',
      ':': '#1c3056',
      ';': '#35568a',
      '<': '#0a063828',
      '>': '#9cf4ff16',
    },
  ),
  art: {
    ...EARTH.art,
    WALLS: [BLOCKS],
    STEEL,
    BOULDERS: rolling(GRANITE, CHIPS).map((rock) => overlay(rock, SNOW)),
    DUG_EDGE,
    CAP: SNOWCAP,
    OVERHANGS,
  },
  soilAt: texture(ice),
  floorAt: texture(frozenFall),
  lamp: '#d0ecff',
};
