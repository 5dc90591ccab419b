// Just under a forest: leafy turf laced with roots, timber, mossy stones and hanging vines.
import { frames, overlay } from '../../../engine/render/sprite.js';
import { luckAt } from '../painter/tileset.js';
import { EARTH } from './earth.js';
import { plateAt, rolling, texture, themePalette, wave, wrap } from './patterns.js';

const [LOGS, LOG_ENDS, STEEL] = frames(`
  uuuuuuuuuuuuuuuu uuuuuuuuuuuruuuu npppppppnnpppppn
  ttuuuttttttuuutt tttuuuttttsruttt pqoooooomponoqom
  ttttttssstttttts ttttttttttsrutst poooooonmpooooom
  tsssttttttttsttt ttsssstttssrtttt poonoooompoooonm
  ssssssssssssssss sssssssssssrssss nmmmmmmmmnmmmmmm
  rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr ppponpppppppnppp
  uuuuuuuuuuuuuuuu uuuruuuuuuuuuuuu ooompqooooqompoo
  tttttttsrstuuttt ttsruttttuuutttt onompoonnooompon
  tuuutttssstttttt ttsruttsstttttst ooompooooonompoo
  ssssssssssssssss sssrssssssssssss oonmpqooooqnmpoo
  rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr mmmmnmmmmmmmmnmm
  uuuuuuuuuuuuuuuu uuuuuuuuuuuuuuuu npppppppnnpppppn
  ttttuuuutttttttt tuutttttttsrsttt poooonoompooooom
  tssttttttsssttts tttttsssttsssttt pqoooooompoooqom
  ssssssssssssssss ssssssssssssssss pooooonnmpoonnnm
  rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr nmmmmmmmmnmmmmmm`);

const [STONE, DIMPLES, MOSS] = frames(`
  ......aaaaa..... ................ ................
  ....aaddddcaa... ................ ......^^^$......
  ..aadeeeeddcca.. ................ ....^^^^$$$$....
  .addeeeeeddccba. ................ ...^^$$$$!.!....
  .adeeeedddccccba ................ ..^$$!.$!.......
  addeedddddcccbba ..........--.... ..$!...!........
  adddddddccccccba ..........++.... ..!.............
  addddddccccccbba ................ ................
  acdddccccccccbba ....-........... ................
  accccccccccccbba ....+........... ................
  abccccccccccbbba .........-...... ................
  abbcccccccbbbbca ......--.+...... ................
  .abbbbbbbbbbbca. ......++........ ................
  ._aabbbbbbccaa_. ................ ................
  .___aaaaaaaa___. ................ ................
  ...__________... ................ ................`);

const [GRASS] = frames(`
  .^..^^...^..^.^.
  ^$^^$$^^^$^^$^$^
  $5$$5$$5$5$$5$$5
  5..5..5...5..5..`);

const OVERHANGS = frames(`
  ..:....;....:... .....:.....:.... ................
  ..;....:....;... .....;:....;.... ................
  ..:...:;....:... .....:.....:;... ................
  .;:....:........ ....;:.....:.... ................
  ..:....:;....... .....:.......... ................
  .......:........ .....;.......... ................
  ......;:........ ................ ................
  .......:........ ................ ................`);

/** @type {(x: number, y: number) => string} */
function turf(x, y) {
  const root = wrap(x + 7 * wave(y, 1) + 2.5 * wave(y, 3, 1), 64);
  const branch = wrap(y - x / 2 + 3 * wave(x, 2, 2), 32);
  if (root < 2.6) return root < 1.2 ? '/' : '?';
  if (root < 24 && branch < 1.2) return '?';
  const { edge, dx, dy, luck } = plateAt(x, y, 9, 11);
  if (edge < 1.1 && dy + dx / 3 > 0) return '2';
  return dy + dx / 3 < -0.8 && edge > 0.9 && luck % 4 ? '4' : '3';
}

/** Trunks, and the ferns between them. @type {(x: number, y: number) => string} */
function thicket(x, y) {
  const trunk = wrap(x + 2 * wave(y, 1, x > 31 ? 2 : 0) - 6, 32);
  if (trunk < 9) return trunk < 2 || luckAt(Math.floor(trunk), y >> 3) % 5 === 0 ? '9' : '8';
  if (luckAt(x, y) % 331 === 0) return ';';
  const { edge, dy } = plateAt(x, y, 6, 8);
  return edge > 2 && dy < 0 ? '8' : '7';
}

/** @type {import('./earth.js').Theme} */
export const theme = {
  palette: themePalette(
    { floor: '#003a2c', dirt: '#226a3e', rock: '#a8a89c', steel: '#566a70', wall: '#c07f44' },
    {
      '!': '#35682f',
      $: '#5b9440',
      '^': '#8fc45a',
      '?': '#553a26',
      '/': '#7a5634',
      ':': '#153526',
      ';': '#245236',
      '<': '#03141a30',
      '>': '#e4ff8c14',
    },
  ),
  art: {
    ...EARTH.art,
    WALLS: [LOGS, LOG_ENDS],
    STEEL,
    BOULDERS: rolling(STONE, DIMPLES).map((stone) => overlay(stone, MOSS)),
    CAP: GRASS,
    OVERHANGS,
  },
  soilAt: texture(turf),
  floorAt: texture(thicket),
  lamp: '#f2ffc0',
};
