// The bottom of the mine: cinder with embers in its cracks, columns of rock, pumice and a red dark.
import { frames } from '../../../engine/render/sprite.js';
import { luckAt } from '../painter/tileset.js';
import { EARTH } from './earth.js';
import { plateAt, rolling, texture, themePalette, wave, wrap } from './patterns.js';

const [COLUMNS, STEEL] = frames(`
  uttsrutttsruttsr pppppppppppppppn
  uttsrutttsrsssrr pqoooooooooooqom
  uttsrutttsrruuur pommmmmmmmmmmmom
  uttsrtttssruttsr pom$mpn$mpn$mpom
  sssrrsssssruttsr pom!mpn!mpn!mpom
  ruuurrrrrrruttsr pom!mpn!mpn!mpom
  uttsruuuuuruttsr pom!mpn!mpn!mpom
  uttsrutttsruttsr pommmpnmmpnmmpom
  uttsrutttsrtttsr pommmpnmmpnmmpom
  utssrutttsrsssrr pom!mpn!mpn!mpom
  uttsrutstsrruuur pom!mpn!mpn!mpom
  tttsrutttsruttsr pom$mpn$mpn$mpom
  sssrrutttsruttsr ponpppppppppppom
  ruuurutttsrutssr pqoooooooooooqom
  uttsrutttsruttsr poooooooooooooom
  uttsrutttsruttsr nmmmmmmmmmmmmmmm`);

const [PUMICE, PORES] = frames(`
  .....aaa.aa..... ................
  ...aaeeeaddaa... ................
  ..aeeeeeeddcca.. ................
  .aeeeeeedddccba. .........--.....
  .aeeeeddddcccba. ....-....--.....
  adeeddddddccccba .........++.....
  adddddddccccccba ......-.........
  .adddddcccccccba ...........-....
  acddcccccccccba. ...--...........
  accccccccccccbba ...--...-.......
  abccccccccccbbba ...++......-....
  .abcccccccbbb$a. .......--.......
  .aabbbbbbbb$^aa. ................
  ._aaa$$^^$$aaa_. ................
  .___aaaaaaaa___. ................
  ...__________... ................`);

const [DUG_EDGE] = frames(`
  @@~~@@@~@@~~~@@@
  ..@~@..@..@~@...
  ...@.......@....`);

const OVERHANGS = frames(`
  .9999......999.. ....99999....... ................
  .999:......99:.. .....999:....... ................
  ..9:........:... .....99:........ ................
  ..:............. ......9:........ ................
  ..;............. ......:......... ................
  ................ ......;......... ................`);

/** @type {(x: number, y: number) => string} */
function cinder(x, y) {
  const { edge, dx, dy } = plateAt(x, y, 5, 6);
  const heat = wave(x + y, 1) + 0.7 * wave(x - 2 * y, 1, 1);
  if (edge < 1) return heat > 1.15 ? '^' : heat > 0.5 ? '$' : heat > -0.3 ? '!' : '1';
  if (edge < 2.3) return dx + dy < 0 ? '4' : '2';
  return luckAt(x, y) % 29 === 0 ? '2' : '3';
}

/** Crags, with molten rock that runs far behind them. @type {(x: number, y: number) => string} */
function chasm(x, y) {
  const fall = Math.abs(wrap(x + 3 * wave(y, 1) + wave(y, 4), 64) - 24);
  if (fall < 1.5) return luckAt(x, y >> 2) % 3 ? ':' : ';';
  if (fall < 4 + ((x + y) % 2) * 3) return '9';
  const { edge, dx } = plateAt(x, y, 4, 3);
  return edge < 1.5 || dx > 3 ? '7' : '8';
}

/** @type {import('./earth.js').Theme} */
export const theme = {
  palette: themePalette(
    { floor: '#400a0c', dirt: '#4c4654', rock: '#b8aca0', steel: '#3468a0', wall: '#c86c24' },
    {
      '!': '#6e2420',
      $: '#a83c1c',
      '^': '#dc6c22',
      ':': '#3c120e',
      ';': '#561a0e',
      '<': '#10020a34',
      '>': '#ff6a3018',
    },
  ),
  art: {
    ...EARTH.art,
    WALLS: [COLUMNS],
    STEEL,
    BOULDERS: rolling(PUMICE, PORES),
    DUG_EDGE,
    OVERHANGS,
  },
  soilAt: texture(cinder),
  floorAt: texture(chasm),
  lamp: '#ffb888',
};
