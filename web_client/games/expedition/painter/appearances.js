// What each kind of actor is made of at a moment. No DOM.
import * as creatures from '../art/creatures.js';
import * as things from '../art/things.js';
import { INKS } from '../../../engine/render/palette.js';
import { MINER } from '../../caves/art/miner.js';
import { Action, Counter, Kind, Portal, State, TURN, Ware } from '../numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Figure } from './timeline.js' */

/** A sprite, and where its middle lies from the actor's, in cells at normal size.
 * @typedef {{sprite: Sprite, x?: number, y?: number, scale?: number}} Part */
/** `beat` drives what is in motion, and `idleBeat` what only fidgets.
 * @typedef {{beat: number, idleBeat: number, counters: number[]}} Time */
/** `shadow` is a radius in cells, and `layers` gives the parts from back to front.
 * @typedef {{shadow: number, layers: (figure: Figure, time: Time) => Part[]}} Appearance */

const HEAVY_SCALE = 1.25;

/** @type {Record<number, {name: string, sprite: Sprite}>} */
export const WARES = {
  [Ware.HEART]: { name: 'Heart', sprite: things.HEART },
  [Ware.BOOMERANG]: { name: 'Boomerang', sprite: things.BOOMERANGS[0] },
  [Ware.CONTAINER]: { name: 'Heart container', sprite: things.CONTAINER },
  [Ware.HEAVY]: { name: 'Heavy boomerang', sprite: things.HEAVY_BOOMERANGS[0] },
};

const VIOLET = { color: INKS.Q, frames: things.whirl('VVPQ') };
const GOLD = { color: INKS.Y, frames: things.whirl('KOYW') };

/** @type {Record<number, {name: (floor: number) => string, color: string, frames: Sprite[]}>} */
export const PORTALS = {
  [Portal.START]: { name: () => 'Start', ...VIOLET },
  [Portal.WARP]: {
    name: (floor) => `Warp to ${floor}`,
    color: INKS.D,
    frames: things.whirl('ABCE'),
  },
  [Portal.SPEEDRUN]: { name: () => 'Speedrun', ...GOLD },
  [Portal.DOWN]: { name: (floor) => `Floor ${floor}`, ...VIOLET },
  [Portal.HOME]: { name: () => 'Home', ...GOLD },
};

/** @type {(frames: Sprite[], beat: number) => Sprite} */
const cycle = (frames, beat) => frames[Math.floor(beat) % frames.length];

/** @param {number} facing Up, right, down or left. A diagonal shows the side. */
function sideOf(facing) {
  const eighth = Math.round(facing / (TURN / 8)) % 8;
  return [0, 1, 1, 1, 2, 3, 3, 3][eighth];
}

/** Where the next boomerang hangs, by the side that the miner shows. */
const SLUNG = [
  { x: 0, y: 0.2 },
  { x: -0.26, y: 0.1 },
  { x: 0.2, y: 0 },
  { x: 0.26, y: 0.1 },
];

/** @type {Appearance['layers']} */
function miner({ action, facing }, { beat, counters }) {
  if (action === Action.FALLEN) return [{ sprite: creatures.FALLEN_MINER, y: 0.2 }];
  if (counters[Counter.STATE] === State.WON) return [{ sprite: MINER.cheer }];
  const side = sideOf(facing);
  const body = { sprite: cycle(creatures.MINER_WALKS[side], action === Action.IDLE ? 1 : beat) };
  const heavy = counters[Counter.HELD_HEAVY] > 0;
  if (!heavy && counters[Counter.HELD] === 0) return [body];
  const sprite = (heavy ? things.HEAVY_BOOMERANGS : things.BOOMERANGS)[[0, 6, 1, 2][side]];
  const slung = { sprite, ...SLUNG[side] };
  return side === 0 ? [body, slung] : [slung, body];
}

/** @type {(frames: Sprite[], scale: number) => Appearance['layers']} */
const boomerang =
  (frames, scale) =>
  ({ action }, { beat }) => [
    { sprite: cycle(frames, action === Action.MOVING ? 3 * beat : 0), y: 0.2, scale },
  ];

/** @type {(frames: Sprite[]) => Appearance['layers']} */
const slime =
  ([round, flat, tall]) =>
  ({ id }, { beat }) => [{ sprite: cycle([round, flat, round, tall], beat / 2 + id) }];

/** @type {Record<number, Sprite>} */
const JUMPS = {
  [Action.WINDING_UP]: creatures.CROUCHING_JUMPER,
  [Action.RUSHING]: creatures.LEAPING_JUMPER,
};

/** @param {Figure} figure */
const isAttacking = ({ action }) => action === Action.WINDING_UP || action === Action.RUSHING;

/** @type {(frames: Sprite[], figure: Figure, beat: number, angle: number) => Part[]} */
function plated(frames, { action }, beat, angle) {
  const still = action === Action.IDLE || action === Action.DAZED;
  const body = { sprite: cycle(frames, still ? 0 : beat) };
  const step = Math.round((angle / TURN) * creatures.PLATE_ANGLES);
  const plate = { sprite: cycle(creatures.PLATES, step), y: 0.06 };
  return Math.cos((2 * Math.PI * angle) / TURN) > 0 ? [plate, body] : [body, plate];
}

/** @type {Appearance['layers']} */
function thief(figure, { beat, counters }) {
  const angry = figure.scale > 1 || isAttacking(figure);
  const frames = angry ? creatures.ANGRY_THIEVES : creatures.THIEVES;
  const opening = counters[Counter.STATE] === State.OPENING;
  const parts = opening
    ? [{ sprite: cycle(frames, beat) }]
    : plated(frames, figure, beat, figure.facing + TURN / 2);
  const heart = opening ? { y: -0.8 } : { x: 0.36, y: 0.2, scale: 0.5 };
  return figure.looting ? [...parts, { sprite: things.HEART, ...heart }] : parts;
}

/** @type {(idleBeat: number) => number} */
const bob = (idleBeat) => 0.05 * Math.sin(idleBeat / 2);

/** By kind. @type {Record<number, Appearance>} */
export const APPEARANCES = {
  [Kind.MINER]: { shadow: 0.36, layers: miner },
  [Kind.BOOMERANG]: { shadow: 0.28, layers: boomerang(things.BOOMERANGS, 1) },
  [Kind.HEAVY_BOOMERANG]: { shadow: 0.36, layers: boomerang(things.HEAVY_BOOMERANGS, HEAVY_SCALE) },
  [Kind.SLIME]: { shadow: 0.48, layers: slime(creatures.SLIMES) },
  [Kind.RED_SLIME]: { shadow: 0.48, layers: slime(creatures.RED_SLIMES) },
  [Kind.JUMPER]: {
    shadow: 0.46,
    layers: ({ action }) => [{ sprite: JUMPS[action] ?? creatures.JUMPER }],
  },
  [Kind.SHIELDER]: {
    shadow: 0.5,
    layers(figure, { beat }) {
      const frames = isAttacking(figure) ? creatures.ANGRY_SHIELDERS : creatures.SHIELDERS;
      return plated(frames, figure, beat, figure.facing);
    },
  },
  [Kind.THIEF]: { shadow: 0.44, layers: thief },
  [Kind.KEEPER]: {
    shadow: 0.46,
    layers: (_, { idleBeat }) => [{ sprite: creatures.KEEPERS[idleBeat % 24 > 20 ? 1 : 0] }],
  },
  [Kind.COIN]: {
    shadow: 0.2,
    layers: ({ id, facing: worth }, { idleBeat }) => [
      { sprite: worth > 1 ? things.GEM : cycle(things.COINS, idleBeat && idleBeat + id), y: 0.15 },
    ],
  },
  [Kind.HEART]: {
    shadow: 0.26,
    layers: (_, { idleBeat }) => [{ sprite: things.HEART, y: 0.05 + bob(idleBeat) }],
  },
  [Kind.WARE]: {
    shadow: 0.5,
    layers: ({ facing }, { idleBeat }) => [
      { sprite: things.STALL, y: 0.32 },
      { sprite: WARES[facing].sprite, y: -0.08 + bob(idleBeat) },
    ],
  },
  [Kind.PORTAL]: {
    shadow: 0,
    layers: ({ facing }, { idleBeat }) => [
      { sprite: cycle(PORTALS[facing].frames, idleBeat), y: 0.25 },
    ],
  },
};
