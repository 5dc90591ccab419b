// What a later cave's events look like. All of it is cosmetic.
import { CaveEvent, DeathCause } from '../numbers.js';
import { BURSTS } from '../painter/effects.js';
import { Element as E, workingsOf } from './numbers.js';

/** @import { Board, BoardEvent, Delta } from '../../../wire/view.js' */
/** @import { Effects } from '../painter/effects.js' */

/** By quarter turns clockwise from down. */
const DOWNS = [
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
];

/** @type {(colors: string) => typeof BURSTS.gem} */
const sparkle = (colors) => ({ ...BURSTS.gem, colors });
/** @type {(colors: string) => typeof BURSTS.gem} */
const chips = (colors) => ({ ...BURSTS.dig, count: 14, speed: 3.5, colors });

/** By the element that an event names. @type {Record<number, typeof BURSTS.gem>} */
const ELEMENT_BURSTS = {
  [E.KEY_1]: sparkle('WOR'),
  [E.KEY_2]: sparkle('WGX'),
  [E.KEY_3]: sparkle('WYO'),
  [E.DOOR_1]: chips('RKg'),
  [E.DOOR_2]: chips('XLg'),
  [E.DOOR_3]: chips('YOg'),
  [E.RELEASE_KEY]: BURSTS.shards,
  [E.CLOCK]: sparkle('WGY'),
  [E.SWEET]: sparkle('WQR'),
  [E.SKELETON]: chips('WU'),
  [E.POT]: BURSTS.magic,
  [E.NUT]: chips('ONM'),
  [E.WALL]: chips('stu'),
  [E.BITER_LEFT]: BURSTS.dig,
  [E.ACID]: { ...BURSTS.magic, count: 4, colors: 'ZX' },
  [E.BLADDER]: BURSTS.gem,
  [E.REPLICATOR]: { ...BURSTS.magic, count: 4 },
};
const GLINT = { ...sparkle('WY'), count: 6 };
const EMBERS = { ...BURSTS.dig, count: 12, speed: 3.5, colors: 'YOR' };

/** @type {(effects: Effects, event: BoardEvent) => void} */
const burstOfElement = (effects, { x, y, value }) =>
  effects.burst(ELEMENT_BURSTS[value] ?? GLINT, x, y);

/** @type {Record<number, (effects: Effects, event: BoardEvent, board: Board) => void>} */
const REACTIONS = {
  [CaveEvent.TAKE]: burstOfElement,
  [CaveEvent.SWITCH]: burstOfElement,
  [CaveEvent.USE]: burstOfElement,
  [CaveEvent.BREAK]: burstOfElement,
  [CaveEvent.WORK]: burstOfElement,
  [CaveEvent.GRAVITY]: (effects) => effects.flash(),
  [CaveEvent.THUD]: (effects, { x, y, value }) =>
    effects.dust(x, y, value === E.FLYING_BOULDER || value === E.FLYING_DIAMOND ? -1 : 1),
  [CaveEvent.TELEPORT](effects, { x, y, value }, { width }) {
    effects.burst(BURSTS.magic, value % width, Math.floor(value / width));
    effects.burst(BURSTS.magic, x, y);
  },
  [CaveEvent.DEATH](effects, { x, y, value }) {
    if (value === DeathCause.LAVA) effects.burst(EMBERS, x, y);
  },
};

/** Call it before the classic reactions, whose specks must fall the same way.
 * @type {(effects: Effects, delta: Delta) => void} */
export function react(effects, { board, events }) {
  effects.down = DOWNS[workingsOf(board).quarters];
  for (const event of events) REACTIONS[event.kind]?.(effects, event, board);
}
