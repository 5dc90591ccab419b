// The later things that fall, or fly up.
import {
  blank,
  frames,
  outline,
  overlay,
  recolor,
  repaint,
  symmetric,
} from '../../../../engine/render/sprite.js';
import { DIAMONDS, GEM_BLASTS } from '../../art/things.js';

/** @import { Sprite } from '../../../../engine/render/sprite.js' */

export const [MEGA_BOULDER, CHASER, SMALL_ROCK, TALL_GEM] = frames(`
  ....aaaaaaaa.... ..a....aa....a.. ................ ................
  ..aadddddddcaa.. .ada.aadcaa.aba. ................ .......AA.......
  .adeeeeddcccbba. .addaeeddccabba. ................ ......AEDA......
  .adeeddcccacbba. ..aeeeedddccba.. ................ ......AEDA......
  acddddcccbbabbba .ad##eddddc##ba. ......aaaa...... .....AEEDCA.....
  a00000000000000a addY###dc###Ybba ....aaddddaa.... .....AEEDCA.....
  0gUUggggggggg660 addYYR#dc#RYYbba ...adeeeddcca... ....ADEEDCCA....
  0gW0ggW0ggU06660 acddYY#cc#YYcbba ...adeedddcba... ....ADEEDCCA....
  0666666666666600 accccccccccbbbba ..addeeddbcbba.. ...ADEEEDDCBA...
  a00000000000000a abcc########bbba ..addddccdbbba.. ...AEEEEDDCCA...
  accccbbbbbbbbbba abb#W#W##W#W#bca ..acdbbccccbba.. ...ACDDCCBBBA...
  abccabbbbbbbbbca .ab#KKKKKKKK#ca. ..accdccccbbba.. ....ADDCCBBA....
  .abbbabbbbbbbca. .aab#W#WW#W#caa. ...abccbbbbba... .....ADCCBA.....
  .aabbbbbbbbccaa. ._aaa######aaa_. ...abbbbbbbca... ......ADBA......
  .__aaabbbbaaa__. .___aaaaaaaa___. ....aabbbcaa.... .......AA.......
  ..___aaaaaa___.. ...__________... ......aaaa...... ................`);

/** It gnashes its teeth. */
export const CHASING_BOULDERS = [
  CHASER,
  repaint(CHASER, (letter, x, y) => (y === 11 && letter === 'K' ? 'WU'[x % 2] : letter)),
];

const WINGS = frames(`
  ........ ........ ........
  WWW..... ........ ........
  UWWWW... .WWW.... ........
  WUWWW... WWWWW... ..WWW...
  .WUWU... UUWWW... .WWWU...
  ..UUU... WWUU.... WWWU....
  ........ .UU..... WWU.....
  ........ ........ WU......
  ........ ........ U.......`);

/** @type {(body: Sprite, frame: number) => Sprite} */
const winged = (body, frame) =>
  overlay(outline(overlay(blank(16, 16), symmetric(WINGS[frame]), 0, 1)), body);

const WINGBEAT = [0, 1, 2, 1];
export const FLYING_BOULDERS = WINGBEAT.map((frame) => winged(SMALL_ROCK, frame));
export const FLYING_DIAMONDS = WINGBEAT.map((frame, step) =>
  winged(
    repaint(TALL_GEM, (letter, x, y) =>
      'BCDE'.includes(letter) && x + y === 10 + 3 * step ? 'F' : letter,
    ),
    frame,
  ),
);

export const [NUT, NITRO] = frames(`
  ................ ................
  ........MN...... .......gg.......
  .......MN....... ....ggg..ggg....
  ....NNNNNNMM.... ...g...g....g...
  ...NONNONNMNM... ..ORK.ORRK.ORK..
  ..NNNMNNMNNMMM.. ..ORK.ORRK.ORK..
  ..MMMMMMMMMMMM.. ..ORK.ORRK.ORK..
  ...OYYOOOOONM... ..YYY#YYYY#YYO..
  ...OYWYOOOONN... ..Y##YY##YY##O..
  ...OYYOOOOONN... ..YY##YY##YY#O..
  ...OOYOOOONNN... ..ORK.ORRK.ORK..
  ....OOOOOONN.... ..ORK.ORRK.ORK..
  ....NOOOONNN.... ..ORK.ORRK.ORK..
  .....NNNNNM..... ..RRK.RRRK.RRK..
  .......NM....... ..KKK.KKKK.KKK..
  ................ ................`).map(outline);

export const TRIGGERED_NITRO = recolor(NITRO, 'KROg', 'OYWW');

/** The shell's halves part, and show the diamond. */
export const NUT_CRACKS = [1, 2, 4, 6].map((gap, stage) => {
  const halves = repaint(NUT, (_, x, y) => {
    const from = x < 8 ? x + gap : x - gap;
    return from < 8 === x < 8 ? NUT[y][from] : '.';
  });
  return overlay(stage === 0 ? GEM_BLASTS[0] : DIAMONDS[stage], halves);
});
