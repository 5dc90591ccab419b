// A miner's poses, facing us or facing right. H, I and J take the seat's colour.
import { blank, frames, mirror, outline, overlay, recolor } from '../../../engine/render/sprite.js';
import { HEADS } from './heads.js';
import { GEM_BLASTS } from './things.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */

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

/** Frames facing right, and facing left. @type {(right: Sprite[]) => Sprite[][]} */
const bothWays = (right) => [right, right.map(mirror)];

/** The rows of a body that a beard covers. */
const CHEST_ROWS = 2;

/** @param {(typeof HEADS)[string]} look */
function createFigure({ heads: [front, blink, side, strain], chest, hands }) {
  /** @type {(head: Sprite, body: Sprite, lean?: number, bob?: number) => Sprite} */
  function pose(head, body, lean = 0, bob = 0) {
    const dressed = [...recolor(body.slice(0, CHEST_ROWS), 'N', chest), ...body.slice(CHEST_ROWS)];
    const trunk = overlay(EMPTY, recolor(dressed, 'S', hands), 0, 10);
    return outline(overlay(trunk, head, lean, 10 - head.length + bob));
  }
  const stand = pose(front, STAND);
  return {
    stand,
    /** One for each stage of hatching. */
    hatch: [0, 3, 4].map((stage) => overlay(stand, GEM_BLASTS[stage])),
    blink: pose(blink, STAND),
    tap: [pose(front, AKIMBO), pose(front, TAP)],
    cheer: overlay(pose(blink, CHEER), recolor(RAISED_ARMS, 'S', hands), 0, 6),
    run: bothWays(RUNS.map((body, frame) => pose(side, body, 0, frame % 2))),
    push: bothWays(SHOVES.map((body) => pose(strain, body, 1, 1))),
    grab: bothWays([pose(side, SHOVES[1], 1)]),
  };
}

/** @typedef {ReturnType<typeof createFigure>} Figure */

/** @type {Record<string, Figure>} */
const figures = {};

/** The usual miner stands in for a name that is not known. */
export function figureNamed(name = '') {
  const known = Object.hasOwn(HEADS, name) ? name : '';
  return (figures[known] ??= createFigure(HEADS[known]));
}

export const MINER = figureNamed();

const PATIENCE_MS = 2500;

/** A waiting miner blinks, and in time taps a foot. @type {(waitedMs: number, figure?: Figure) => Sprite} */
export const idleMiner = (waitedMs, figure = MINER) => {
  const tapping = Math.floor(waitedMs / PATIENCE_MS) % 2 === 1;
  if (tapping) return figure.tap[Math.floor(waitedMs / 180) % 2];
  return waitedMs % 1700 > 1560 ? figure.blink : figure.stand;
};
