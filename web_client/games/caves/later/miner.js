// The miner with what they carry, or at work.
import { mirror, overlay } from '../../../engine/render/sprite.js';
import { BEAT_MS } from '../painter/tiles.js';
import { HAMMERING, HELD_BOMB, HELD_LAUNCHER, STIRRING } from './art/tools.js';
import { Element as E } from './numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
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

/** @type {Record<number, Form>} */
const FORMS = {
  [E.PLAYER_WITH_BOMB]: holding(HELD_BOMB),
  [E.PLAYER_WITH_LAUNCHER]: holding(HELD_LAUNCHER),
  [E.PLAYER_STIRRING]: working(STIRRING, 3),
  [E.PLAYER_HAMMERING_LEFT]: working(HAMMERING.map(mirror), 1),
  [E.PLAYER_HAMMERING_RIGHT]: working(HAMMERING, 1),
};

/**
 * @param {Sprite} sprite of the miner with empty hands
 * @param {number} detail of the cell that they stand in
 * @param {number} side 0 faces right and 1 left
 * @param {number} nowMs
 */
export const equip = (sprite, detail, side, nowMs) =>
  FORMS[detail]?.(sprite, side, Math.floor(nowMs / BEAT_MS)) ?? sprite;
