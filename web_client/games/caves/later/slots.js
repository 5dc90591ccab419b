// What a later cave adds to the scoreline. A slot is there for the whole cave, dim while it is empty,
// so that nothing moves when it fills. It needs no DOM.
import { Direction } from '../numbers.js';
import { KEYS, RELEASE_KEY, SKELETON, SWEET } from './art/items.js';
import { GRAVITY_ARROWS } from './art/machines.js';
import { BOMB, HAMMER, LAUNCHER } from './art/tools.js';
import { KEY_COLORS, familyOf } from './families.js';
import { Element as E, Extra, Flag, quartersFromDown } from './numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Board } from '../../../wire/view.js' */

/**
 * @typedef {object} Slot
 * @property {string} name says it all, for those who cannot see the sprite
 * @property {Sprite} sprite
 * @property {boolean} lit
 * @property {string} [text]
 *
 * @typedef {{key: string, label: string, slots: Slot[]}} Group
 * @typedef {(...elements: number[]) => boolean} Offers whether the cave has any of these
 */

/** By quarter turns clockwise from down. */
export const WAYS = ['down', 'left', 'up', 'right'];

/** Each is held by a flag of the whole cave, or as a form of one miner. */
const CARRIED = [
  { element: E.BOMB, sprite: BOMB, form: E.PLAYER_WITH_BOMB },
  { element: E.ROCKET_LAUNCHER, sprite: LAUNCHER, form: E.PLAYER_WITH_LAUNCHER },
  { element: E.HAMMER, sprite: HAMMER, flag: Flag.HAMMER_HELD },
  { element: E.SWEET, sprite: SWEET, flag: Flag.SWEET_EATEN },
  { element: E.RELEASE_KEY, sprite: RELEASE_KEY, flag: Flag.RELEASE_KEY_HELD },
];

/** @type {(offers: Offers, extras: number[]) => Slot[]} */
function keySlots(offers, extras) {
  if (!offers(E.KEY_1, E.DOOR_1)) return [];
  return KEYS.map((sprite, kind) => {
    const count = extras[Extra.KEYS + kind];
    return { name: `${KEY_COLORS[kind]} keys`, sprite, lit: count > 0, text: String(count) };
  });
}

/** @type {(offers: Offers, extras: number[]) => Slot[]} */
function skeletonSlots(offers, extras) {
  if (!offers(E.SKELETON)) return [];
  const count = extras[Extra.SKELETONS];
  const text = offers(E.POT) ? `${count}/${extras[Extra.SKELETONS_FOR_POT]}` : String(count);
  return [{ name: 'Skeletons', sprite: SKELETON, lit: count > 0, text }];
}

/** @type {(offers: Offers, extras: number[], ownForm: number | undefined) => Slot[]} */
const carriedSlots = (offers, extras, ownForm) =>
  CARRIED.flatMap(({ element, sprite, form, flag = 0 }) => {
    const lit = (extras[Extra.FLAGS] & flag) !== 0 || (form !== undefined && form === ownForm);
    const name = `${familyOf(element)?.name}: ${lit ? 'yes' : 'no'}`;
    return lit || offers(element) ? { name, sprite, lit } : [];
  });

/** @type {(offers: Offers, extras: number[]) => Slot[]} */
function gravitySlots(offers, extras) {
  const [now, next] = [extras[Extra.GRAVITY], extras[Extra.NEXT_GRAVITY]];
  if (now === Direction.DOWN && !offers(E.GRAVITY_SWITCH, E.POT)) return [];
  const [way, nextWay] = [now, next || now].map(quartersFromDown);
  const weightless = (extras[Extra.FLAGS] & Flag.WEIGHTLESS) !== 0;
  const name = `Gravity: ${weightless ? 'none' : WAYS[way]}`;
  const current = { name, sprite: GRAVITY_ARROWS[way], lit: !weightless };
  if (!offers(E.GRAVITY_SWITCH)) return [current];
  const coming = {
    name: next ? `Seconds until it is ${WAYS[nextWay]}` : '',
    sprite: GRAVITY_ARROWS[nextWay],
    lit: false,
    text: next ? String(extras[Extra.GRAVITY_SECONDS]) : '',
  };
  return [current, coming];
}

/** @type {(unusual: number[], board: Board, actor: number) => Group[]} Only those that matter. */
export function groupsOf(unusual, { details, extras = [], actors, width }, actor) {
  /** @type {Offers} */
  const offers = (...elements) => elements.some((element) => unusual.includes(element));
  const miner = actors.find(({ id }) => id === actor);
  const ownForm = miner && details?.[miner.y * width + miner.x];
  return [
    { key: 'keys', label: 'Keys', slots: keySlots(offers, extras) },
    { key: 'skeletons', label: 'Skeletons', slots: skeletonSlots(offers, extras) },
    { key: 'carrying', label: 'Carrying', slots: carriedSlots(offers, extras, ownForm) },
    { key: 'gravity', label: 'Gravity', slots: gravitySlots(offers, extras) },
  ].filter(({ slots }) => slots.length > 0);
}
