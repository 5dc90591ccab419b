// The hammer, the bomb and the rocket launcher: on the floor, in use, and in the miner's hands.
import {
  blank,
  frames,
  mirror,
  outline,
  overlay,
  recolor,
  symmetric,
} from '../../../../engine/render/sprite.js';
import { headings } from './creatures.js';
import { COLD_POT } from './items.js';

/** @import { Sprite } from '../../../../engine/render/sprite.js' */
/** @import { Figure } from '../../art/miner.js' */

export const [HAMMER, SHELL, LAUNCHER] = frames(`
  ................ ................ ................
  ..00gggggggg00.. ................ ................
  ..00666gU66600.. ................ ................
  ......YYYO...... ................ ......gD........
  .....YWYYOO..... .......gg6...... .XX...66...XX...
  .....YY##OO..... .....666660..... .GXGGGGGGGGGXRO.
  .....YYYYOO..... ....6gg666600... .XLXXXYXYXXXLRRW
  .....YY##OO..... ...6gWU666600... .XLXXXYXYXXXLRRO
  .....OOOOON..... ...6gUg666000... .LLLLLLLLLLLLKK.
  ......gU66...... ...66g6666000... .LL..60..N.LL...
  ......g666...... ...6666660000... .....60..NM.....
  .......U6....... ...6666600060... .....00..NM.....
  .......U6....... ....00000060.... ................
  .......U6....... .....000660..... ................
  .......W........ ................ ................
  ................ ................ ................`).map(outline);

const [SPARKS] = frames(`
  ...Y.......W....
  .W...Y....Y...O.
  ...O..W..W..Y...`);

/** It leans towards the miner, who is on its left. */
export const ACTIVE_HAMMERS = [SPARKS, mirror(SPARKS)].map((sparks, frame) =>
  overlay(overlay(blank(16, 16), HAMMER, -2, 1 + frame), sparks, -2, 13),
);

/** The pixels of the fuse, from the bomb outwards. */
const FUSE = [
  [8, 3],
  [8, 2],
  [9, 1],
  [10, 1],
  [11, 1],
  [12, 2],
  [13, 2],
];

const FLAMES = frames(`
  .Y. O.O
  YWY .W.
  .Y. O.O`);

/** @type {(shell: Sprite, length: number) => Sprite} */
const withFuse = (shell, length) =>
  FUSE.slice(0, length).reduce((bomb, [x, y]) => overlay(bomb, ['U'], x, y), shell);

export const BOMB = withFuse(SHELL, FUSE.length);

/** By stage, then frame. The fuse burns down, and the shell glows more and more often. */
export const LIT_BOMBS = FUSE.map((_, stage) => {
  const [x, y] = FUSE[FUSE.length - 1 - stage];
  return FLAMES.map((flame, frame) => {
    const shell = stage + 3 * frame >= 5 ? recolor(SHELL, '06g', 'KRO') : SHELL;
    return overlay(withFuse(shell, FUSE.length - stage), flame, x - 1, y - 1);
  });
});

const [ROCKET] = frames(`
  ........
  .......O
  ......RR
  ......RR
  ......WW
  ......WC
  ......WW
  ......UW
  .....RUW
  ....RRUU
  ....RK66
  ........
  ........
  ........
  ........
  ........`).map((half) => outline(symmetric(half)));

export const ROCKETS = headings(
  frames(`
  ......OYYO...... ......YWWY......
  ......OWWO...... .....ROWWOR.....
  .......YY....... ......OYYO......
  .......OR....... ......ROOR......
  ................ .......R........`).map((flame) => overlay(ROCKET, flame, 0, 11)),
);

const [SMALL_BOMB, SMALL_LAUNCHER] = frames(`
  .....UY. ................
  ....U... .XGGGGGGGGGGXRO.
  ..6660.. .LXXXYXXXXXXLRR.
  .6W6600. .......60.......
  .666600. ................
  .666000. ................
  ..0000.. ................
  ........ ................`).map(outline);

/** What is laid over a miner who faces right. */
export const HELD_BOMB = overlay(blank(16, 16), SMALL_BOMB, 8, 8);
export const HELD_LAUNCHER = overlay(blank(16, 16), SMALL_LAUNCHER, 0, 9);

const LADLES = frames(`
  .N.. ..N.
  .N.. ..N.
  ..N. .N..
  ..N. .N..`);

/** The miner stands behind the pot, and stirs. @param {Figure} figure */
export const stirring = (figure) =>
  LADLES.map((ladle, frame) => {
    const miner = overlay(blank(16, 16), figure.stand, frame - 1, -1);
    return overlay(overlay(miner, COLD_POT, 0, 5), ladle, 11, 6);
  });

/** Facing right. The hammer shakes the miner. @param {Figure} figure */
export const hammering = (figure) =>
  [0, 1].map((frame) => overlay(blank(16, 16), figure.grab[0][0], 1, frame - 1));
