// What falls, flies and blows up. The letters are those of ./palette.js and ../palette.js.
import {
  blank,
  frames,
  outline,
  overlay,
  recolor,
  repaint,
  symmetric,
  turn,
} from '../../../engine/render/sprite.js';

const [ROCK, CRACKS, GEM] = frames(`
  .....aaaaaa..... ................ ................
  ...aadddddcaa... ................ ....AAAAAAAA....
  ..addeeeeddcca.. .........-...... ...ADEEDDDCCA...
  .adeeeeedddccba. .........-...... ..ADEEDEDDDCBA..
  .adeeeddddcccba. ..........--.... .ADEEDEEDDDCCBA.
  addeedddddcccbba ..........+..... AEEEDEEEEDDDCCCA
  adddddddcccccbba ................ ACCCCDDDCCCBBBBA
  acddddcccccccbba ...--........... .ADDCDDDCCCBCBA.
  acccccccccccbbba ...-+........... ..ADDCDDCCBCCA..
  abcccccccccbbbba ................ ...ADCDDCCBCA...
  abbcccccbbbbbbca .........--..... ....ADCDCBCA....
  .abbbbbbbbbbbca. ......-..++..... .....ACDCBA.....
  .aabbbbbbbbbcaa. ................ ......ADCA......
  ._aaabbbbccaaa_. ................ .......AA.......
  .___aaaaaaaa___. ................ ....________....
  ...__________... ................ ................`);

/** A quarter turn apart, under a light that stays put. */
export const BOULDERS = [0, 1, 2, 3].map((quarters) => overlay(ROCK, turn(CRACKS, quarters)));

const SPARKLES = frames(`
  ..... ..F.. .....
  ..F.. ..F.. .D.D.
  .FFF. FFFFF ..F..
  ..F.. ..F.. .D.D.
  ..... ..F.. .....`);

/** At rest, then a band of light that crosses it and ends in a sparkle. */
export const DIAMONDS = [
  GEM,
  ...[8, 12, 16, 20].map((band) =>
    repaint(GEM, (letter, x, y) =>
      'BCDE'.includes(letter) && Math.abs(x + y - band) < 2 ? 'F' : letter,
    ),
  ),
  ...SPARKLES.map((sparkle) => overlay(GEM, sparkle, 10, 1)),
];

const FIREFLY_HALVES = frames(`
  ....O... ...O.... .....O..
  .....R.. ....RR.. .....R..
  ......KK ......KK ......KK
  .....WKR .....WKR .....WKR
  .UU..KRR .....KRR .....KRR
  UWWUUKRO ..UUUKRO ....UKRO
  .UUWUKRR .UWWUKRR ..UUWKRR
  ...UUKKK UWWU.KKK .UWWUKKK
  ....ROOO .UU.ROOO .UWUROOO
  ...ROYYY ...ROYYW .UUROYWW
  ...OYYWW ...OYWWW ...OYWWW
  ...OYYWW ...OYWWW ...YYWWW
  ...ROYYY ...ROYYW ...OYYWW
  ....ROYY ....ROYY ....OYYY
  ......RO ......OO .....ROO
  ........ ........ ........`);

const BUTTERFLY_HALVES = frames(`
  ........ ........ ........
  .VVV.Q.. ...V.Q.. .....Q..
  VQQPV.Q. ..VQV.Q. ....V.Q.
  VQWQPV.U ..VQPV.U ....VV.U
  VQQQPPVU ..VWQPVU ...VQPVU
  VPQPPPVU ..VQPPVU ...VQPVU
  .VPPPPVU ..VPPPVU ....VPVU
  ..VVVPVU ...VVPVU ....VPVU
  ...VPPVU ....VPVU .....VVU
  ..VPPPVU ...VPPVU ....VPVU
  .VPDDPVU ...VDPVU ....VDVU
  .VPDCPV. ...VCPV. ....VCV.
  .VPPPV.. ...VPV.. ....VV..
  ..VVV... ...VV... .....V..
  ..V..... ....V... ........
  ........ ........ ........`);

const WINGBEAT = [0, 1, 2, 1];
const FIREFLY = WINGBEAT.map((frame) => outline(symmetric(FIREFLY_HALVES[frame])));

/** Heading left, up, right and down. */
export const FIREFLIES = [3, 0, 1, 2].map((quarters) => FIREFLY.map((fly) => turn(fly, quarters)));
export const BUTTERFLY = WINGBEAT.map((frame) => outline(symmetric(BUTTERFLY_HALVES[frame])));

export const [DOLL, GRAVESTONE, CLOCK] = frames(`
  ................ ................ ................
  ......Y.Y.Y..... ................ ......OOOO......
  .....NYYYYN..... .....dddddc..... .......NN.......
  ....NUUUUUUN.... ....deeddddb.... .....YYYYOO.....
  ....U#U#UUUU.... ...dedddddccb... ....YWWWWWWO....
  ....UU#UU##U.... ...dddaaaaccb... ...YWWW#WWWUO...
  ....U#U#U##U.... ...ddddddcccb... ..YWWWW#WWWWUN..
  ....NUUUUUUN.... ...ddaaaaaacb... ..YWWWW#WWWWUN..
  .....NUKKUN..... ...ddddcccccb... ..YWWWW###WWUN..
  ..UURRRRRRRRUU.. ...dddaaaacbb... ..OWWWWWWWWWUN..
  ..UN.RRWRRK.NU.. ...ddccccccab... ..OWWWWWWWWUUN..
  .....RRRRRK..... ...dccccccabb... ...OUWWWWWUUN...
  ....RRRWRRKK.... ...cccccbbbbb... ....OUUUUUUN....
  .....UN..UN..... ..jiccbbbbbbij.. .....NNNNNN.....
  ....UUN..UUN.... .iihibbbbbihhii. ................
  ................ ................ ................`).map(outline);

export const EXPLOSIONS = frames(`
  ................ ...OOO...OOOO... ..RRRR....RRR... ...nnn.......... ..nn............
  .......Y........ .OOYYYOOOYYYYO.. .ROOOORR.ROOORR. ..nooon...KKK... .noon......nn...
  ..O....W....O... .OYWWYYYYWWWYYO. ROYYYOORROYYOORK .nooonnK.KRRRK.. .nonn.....noon..
  ...Y..YWY..Y.... OYWWWWYWWWWWWYO. ROYYYOROOYYYOORK .nonnRRKKROORKn. ..nn...O...nn...
  ....YYWWWYY..... OYWWWWWWWWWWYYOO ROOYOOOYYOOOORK. ..nnROOR.KRRKnn. ................
  ....YWWWWWY..... .OYWWWWWWWWWWWYO .RROOOYWWYORRRK. ...KRORK..KKnn.. ............R...
  ...YWWWWWWWY.... .OYYWWWWWWWWWWYO ..RROYWWWYYOOOR. ....KKK......... ...R............
  .YWWWWWWWWWWWY.. OYWWWWWWWWWWWYO. .ROOOYYWYYOYYOOR .......O...nnn.. ........nn......
  ...YWWWWWWWY.... OYWWWWWWWWWWYYO. ROYYOOYYYOYYYOOR ..KKK.....nooon. .......noon.....
  ....YWWWWWY..... OYWWWWWWWWWWWYYO ROYYYOOOOROYOORK .KRRRKn..KRRonn. ..n.....nn...n..
  ....YYWWWYY..... .OYWWYWWWWWWWWYO ROOYOORROORRRRK. .KROORnn.KORKnn. .non........non.
  ...Y..YWY..Y.... .OOYYYWWWWYWWWYO .RROORROYYOORK.. .nKRRKnn..KKnn.. ..n..........n..
  ..O....W....O... ..OOYWWWWYYYYYO. ..KRRKROYYOORK.. ..nnnnn.nn...... ......K...O.....
  .......Y........ ...OYYWWYYOOOO.. ...KK.KROOORRK.. ...nnn.noon..... ................
  ................ ....OYYYYO...... .......KRRRKK... .......nnnn..... ................
  ................ .....OOOO....... ........KKK..... ................ ................`);
export const GEM_BLASTS = EXPLOSIONS.map((blast) => recolor(blast, 'noKROYW', 'ABABCDF'));
export const DUST_BLASTS = EXPLOSIONS.map((blast) => recolor(blast, 'KROYW', 'abcde'));

/** The light that a diamond spills on the floor. */
export const GEM_HALO = repaint(blank(16, 16), (clear, x, y) => {
  const distance = Math.hypot(x - 7.5, y - 7.5);
  if (distance < 6.8) return '(';
  return distance < 8.3 ? ')' : clear;
});
