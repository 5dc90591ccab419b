// The miner with what they carry, or at work.
import { mirror, overlay } from '../../../engine/render/sprite.js';
import { MINER } from '../art/miner.js';
import { BEAT_MS } from '../painter/tiles.js';
import { variants } from '../painter/tileset.js';
import { HELD_BOMB, HELD_LAUNCHER, hammering, stirring } from './art/tools.js';
import { Element as E } from './numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Figure } from '../art/miner.js' */
/** @typedef {(sprite: Sprite, side: number, beat: number) => Sprite} Form */

/** Each sprite is made once, since a sheet keeps its images by sprite. @type {(tool: Sprite) => Form} */
function holding(tool) {
  const sides = [tool, mirror(tool)].map((held) => ({ held, made: new WeakMap() }));
  return (sprite, side) => {
    const { held, made } = sides[side];
    if (!made.has(sprite)) made.set(sprite, overlay(sprite, held));
    return made.get(sprite);
  };
}

/** @type {(sprites: Sprite[], beatsEach: number) => Form} */
const working = (sprites, beatsEach) => (_sprite, _side, beat) =>
  sprites[Math.floor(beat / beatsEach) % sprites.length];

/** @type {(figure: Figure) => Record<number, Form>} */
const formsOf = variants((/** @type {Figure} */ figure) => ({
  [E.PLAYER_WITH_BOMB]: holding(HELD_BOMB),
  [E.PLAYER_WITH_LAUNCHER]: holding(HELD_LAUNCHER),
  [E.PLAYER_STIRRING]: working(stirring(figure), 3),
  [E.PLAYER_HAMMERING_LEFT]: working(hammering(figure).map(mirror), 1),
  [E.PLAYER_HAMMERING_RIGHT]: working(hammering(figure), 1),
}));

/**
 * @param {Sprite} sprite of the miner with empty hands
 * @param {number} detail of the cell that they stand in
 * @param {number} side 0 faces right and 1 left
 * @param {number} nowMs
 */
export const equip = (sprite, detail, side, nowMs, figure = MINER) =>
  formsOf(figure)[detail]?.(sprite, side, Math.floor(nowMs / BEAT_MS)) ?? sprite;
