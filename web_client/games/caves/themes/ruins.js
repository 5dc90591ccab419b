// A buried temple: rippled sand, carved blocks, lapis and gold, and a colonnade behind it all.
import { frames } from '../../../engine/render/sprite.js';
import { luckAt } from '../painter/tileset.js';
import { EARTH } from './earth.js';
import { rolling, texture, themePalette, wave, wrap } from './patterns.js';

const [STEEL, ...WALLS] = frames(`
  pppppppppppppppm uuuuuuuuuuuuuutr uuuuuuuuuuuuuutr uuuuuuutruuuuutr uuuuuuuuuuuuuutr
  poooooooooooooom utttttttttttttsr utttttttttttttsr uttttttsruttttsr utttttttttttttsr
  po$$$$$$$$$$$oom utttttttttttttsr uttttttsstttttsr uttstttsruttttsr uttsstttsstttssr
  po$nnnnnnnnn$nom uttttssssstttusr uttstttuuttsttsr uttttttsrutsttsr utsuustsuustsusr
  po$noooooooo$nom utttsuuuuusttssr uttuttssssuuttsr uttttttsruttttsr ututtusuttusutsr
  po$no$$$$$oo$nom uttsuttrrtusttsr uttttsuuuustttsr uttttttsruttttsr uttttuuttttuttsr
  po$no$nnn$no$nom utsutttrrttustsr utsstsuttustsssr tsssssssrtsssssr uttsstttsstttssr
  po$no$noo$no$nom utustttuuttsutsr utuutsuttustuusr rrrrrrrrrrrrrrrr utsuustsuustsusr
  po$no$no$$no$nom uttusttttssuttsr uttttsssssstttsr uuutruuuuuuutruu ututtusuttusutsr
  po$no$noonno$nom utttusssssutttsr uttsttuuuutsttsr tttsruttttttsrut uttttuuttttuttsr
  po$no$$$$$$$$nom uttttuusuuttttsr uttutttssttuttsr tttsruttstttsrut uttsstttsstttssr
  po$noonnnnnnnnom uttttttsutttttsr uttttttuutttttsr tsttruttttttsrut utsuustsuustsusr
  po$$$$$$$$$$$$om uttttttsssttttsr utttttttttttttsr tttsruttttstsrut ututtusuttusutsr
  poonnnnnnnnnnnom uttttttuuuttttsr utttttttttttttsr tttsruttttttsrut utttttttttttttsr
  poooooooooooooom tssssssssssssssr tssssssssssssssr ssssrtsssssssrts tssssssssssssssr
  mmmmmmmmmmmmmmmm rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr rrrrrrrrrrrrrrrr`);

const [DRUM, CARVING] = frames(`
  .....aaaaaa..... ................
  ...aaeeeeddaa... ................
  ..aeeeedddddca.. .......-........
  .aeeedddddddcca. .......-........
  .aeeddddddcccba. .....------.....
  aeeddddddcccccba ....-++++++-....
  aeddddddccccccba ....-+....+-....
  aedddddcccccccba ..---..--..---..
  addddccccccccbba ..++-..--..-++..
  adddcccccccccbba ....-..++..-....
  addcccccccccbbba ....+-..---+....
  .accccccccbbbba. .....+..+++.....
  .abccccbbbbbbba. ........-.......
  ._aabbbbbbbbaa_. ................
  .___aaaaaaaa___. ................
  ...__________... ................`);

const [DUG_EDGE, DRIFT] = frames(`
  @@@~~~~~~@@@@@@@ $$$......^^^$$$$
  ...@@@@@@....... 555$$^^^$5555555
  ................ ...55555........`);

const OVERHANGS = frames(`
  ....;........... ..........;..... ................
  ....:........... ..........;..... ................
  ....;........... ................ ................
  ................ ..........:..... ................
  ....:........... ................ ................
  ................ ..........:..... ................
  ....:........... ................ ................`);

/** @type {(x: number, y: number) => string} */
function sand(x, y) {
  const ripple = wrap(y + 2.6 * wave(x, 2, 1.4 * wave(y, 1)) + wave(x + y, 3), 8);
  const grain = luckAt(x, y) % 23;
  if (ripple < 1) return grain < 3 ? '5' : '4';
  if (ripple < 2.2) return '2';
  return grain === 0 || (ripple > 6.4 && (x + y) % 2) ? '4' : '3';
}

/** A fluted column, and an arch that opens on the dark. @type {(x: number, y: number) => string} */
function colonnade(x, y) {
  if (y < 5) return y === 4 ? '7' : y === 0 || (y === 2 && x % 4 < 2) ? ':' : '9';
  if (x < 14 && (wrap(y - 26, 64) < 3 || y > 60)) return y === 26 || y === 61 ? ':' : '9';
  if (x < 14 && y > 26) return '7:989898989877'[x];
  const fromMiddle = Math.hypot(x - 38.5, Math.max(0, 31 - y));
  if (fromMiddle < 21) return '7';
  if (fromMiddle < 24 && y < 31) return '9';
  return y % 7 === 4 || (x + 6 * Math.floor((y + 2) / 7)) % 16 === 0 ? '7' : '8';
}

/** @type {import('./earth.js').Theme} */
export const theme = {
  palette: themePalette(
    { floor: '#2c1420', dirt: '#9a7830', rock: '#d6a79a', steel: '#2f4fa8', wall: '#c9bb94' },
    {
      $: '#b98c3e',
      '^': '#dcb35e',
      ':': '#38222a',
      ';': '#5c3f28',
      '<': '#3a0a1028',
      '>': '#ffd27018',
    },
  ),
  art: {
    ...EARTH.art,
    WALLS: [WALLS[2], WALLS[0], WALLS[2], WALLS[1], WALLS[2], WALLS[3], WALLS[2]],
    STEEL,
    BOULDERS: rolling(DRUM, CARVING),
    DUG_EDGE,
    CAP: DRIFT,
    OVERHANGS,
  },
  soilAt: texture(sand),
  floorAt: texture(colonnade),
  lamp: '#ffd890',
};
