// The miner, facing us or facing right. H, I and J take the seat's colour.
import { blank, frames, mirror, outline, overlay } from '../../../engine/render/sprite.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */

const [FRONT, BLINK, SIDE, STRAIN] = frames(`
  .....IJYYJI..... .....IJYYJI..... .....IJJJI...... .....IJJJI......
  ....IJYWWYII.... ....IJYWWYII.... ....IJJIIIYW.... ....IJJIIIYW....
  ....IIIYYIIH.... ....IIIYYIIH.... ....IIIIIIYW.... ....IIIIIIYW....
  ...HIIIIIIIIH... ...HIIIIIIIIH... ...HHHIIIIIIII.. ...HHHIIIIIIII..
  ....TTTTTTTT.... ....TTTTTTTT.... ....MMTTTTTT.... ....MMTTTTTT....
  ...TSS#SS#SST... ...TSSSSSSSST... ....MTSSSS#S.... ....MTSSSSSS....
  ...TSS#SS#SST... ...TS##SS##ST... ....MTSSSS#SS... ....MTSSS##SS...
  ....NSSTTSSN.... ....NSSTTSSN.... .....NNSSSSST... .....NNSRSSST...
  ....NNNNNNNN.... ....NNNNNNNN.... ......NNNNNN.... ......NNNWWN....`);

const [STAND, AKIMBO, TAP, CHEER] = frames(`
  ....UINNNNIU.... ...UUINNNNIUU... ...UUINNNNIUU... ...UUINNNNIUU...
  ...UUIINNIIUU... ..UU.IINNII.UU.. ..UU.IINNII.UU.. .....IINNII.....
  ...SSIIIIIISS... ...SSIIIIIISS... ...SSIIIIIISS... .....IIIIII.....
  .....HIIIIH..... .....HIIIIH..... .....HIIIIH..... .....HIIIIH.....
  .....HH..HH..... .....HH..HH..... .....HH..HHNN... ....HH....HH....
  ....NNM..MNN.... ....NNM..MNN.... ....NNM..MN..... ...NNM....MNN...`);

const RUNS = frames(`
  ....UUUINNN..... .....IUUNNN..... .....IIUUNN..... .....IUUNNN.....
  ...SUIIIIIUS.... .....IUUII...... ...SUIIIUUSS.... .....IUUII......
  .....IIIII...... .....ISSII...... .....IIIII...... .....IISSI......
  ..NHHHH.III.N... ......HIIH...... ..NIIII.HHH.N... ......IHHI......
  ..NM.....IINN... ....NMHII....... ..NM.....HHNN... ....NMIHH.......
  ..........M..... .......MNN...... ..........M..... .......MNN......`);

const SHOVES = frames(`
  ......IIUUUUUUS. ......IIUUUUUUS.
  .....IIIIUUUUSS. .....IIIIUUUUSS.
  ....IIIIII...... .....IIIII......
  ...HHH.III...... ....HHHIII......
  .NHH....II...... ...NHH.II.......
  .NM.....MNN..... ...NM..MNN......`);

const [RAISED_ARMS] = frames(`
  .SS..........SS.
  .SS..........SS.
  .UU..........UU.
  ..UU........UU..`);

const EMPTY = blank(16, 16);

/** @type {(head: Sprite, body: Sprite, lean?: number, bob?: number) => Sprite} */
const figure = (head, body, lean = 0, bob = 0) =>
  outline(overlay(overlay(EMPTY, body, 0, 10), head, lean, 1 + bob));

/** Frames facing right, and facing left. @type {(right: Sprite[]) => Sprite[][]} */
const bothWays = (right) => [right, right.map(mirror)];

export const MINER = {
  stand: figure(FRONT, STAND),
  blink: figure(BLINK, STAND),
  tap: [figure(FRONT, AKIMBO), figure(FRONT, TAP)],
  cheer: overlay(figure(BLINK, CHEER), RAISED_ARMS, 0, 6),
  run: bothWays(RUNS.map((body, frame) => figure(SIDE, body, 0, frame % 2))),
  push: bothWays(SHOVES.map((body) => figure(STRAIN, body, 1, 1))),
  grab: bothWays([figure(SIDE, SHOVES[1], 1)]),
};

const PATIENCE_MS = 2500;

/** A waiting miner blinks, and in time taps a foot. @type {(waitedMs: number) => Sprite} */
export const idleMiner = (waitedMs) => {
  const tapping = Math.floor(waitedMs / PATIENCE_MS) % 2 === 1;
  if (tapping) return MINER.tap[Math.floor(waitedMs / 180) % 2];
  return waitedMs % 1700 > 1560 ? MINER.blink : MINER.stand;
};
