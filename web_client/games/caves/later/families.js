// What the later elements are called and what they do, for a cave's start, help and the editor.
import { Element as E } from './numbers.js';

/**
 * Elements that share a name, such as the four facings of a fly.
 * @typedef {object} Family
 * @property {number} first its lowest element, by which a cave's `unusual` names it
 * @property {number} last
 * @property {string} name
 * @property {string} text one line
 */

/** @type {(first: number, count: number, name: string, text: string) => Family} */
const family = (first, count, name, text) => ({ first, last: first + count - 1, name, text });

/** @type {Record<string, Family[]>} */
// prettier-ignore
export const FAMILIES = {
  'Ground': [
    family(E.DIRT_2, 1, 'Gravel', 'Dirt with stones in it. It digs the same.'),
    family(E.DIRT_SLOPED_UP_LEFT, 4, 'Sloped dirt', 'Things roll down its slope until you dig it away.'),
    family(E.WALL_SLOPED_UP_LEFT, 4, 'Sloped wall', 'Things roll off it on the sloping side only.'),
    family(E.STEEL_SLOPED_UP_LEFT, 4, 'Sloped steel', 'A slope that no explosion breaks.'),
    family(E.DIRT_BALL, 2, 'Dirt ball', 'Falls and rolls, but hurts nobody. Dig it once it rests.'),
    family(E.LOOSE_DIRT, 2, 'Loose dirt', 'Slides down when undermined, and hurts nobody.'),
  ],
  'Things that fall': [
    family(E.MEGA_BOULDER, 2, 'Mega boulder', 'Too heavy to push. In some caves a sweet helps.'),
    family(E.FLYING_BOULDER, 2, 'Flying boulder', 'Falls against gravity, and crushes what it meets.'),
    family(E.FLYING_DIAMOND, 2, 'Flying diamond', 'Counts as a diamond, and falls against gravity.'),
    family(E.NUT, 2, 'Nut', 'Drop a boulder on it to crack out a diamond.'),
    family(E.NITRO, 3, 'Nitro', 'Explodes if it is hit, or lands on anything but dirt.'),
    family(E.CHASING_BOULDER, 1, 'Chasing boulder', 'Follows you and blocks the way, but crushes nothing.'),
  ],
  'Creatures': [
    family(E.ALT_FIREFLY_LEFT, 4, 'Green firefly', 'A firefly that follows the wall on its right.'),
    family(E.ALT_BUTTERFLY_LEFT, 4, 'Amber butterfly', 'A butterfly that follows the wall on its left.'),
    family(E.STONEFLY_LEFT, 4, 'Stonefly', 'Deadly to touch. It bursts into boulders.'),
    family(E.DRAGONFLY_LEFT, 4, 'Dragonfly', 'Deadly to touch. It flies straight until it is blocked.'),
    family(E.BITER_LEFT, 4, 'Biter', 'Harmless to you, but it eats dirt and, usually, diamonds.'),
    family(E.COW_LEFT, 11, 'Cow', 'Harmless. Shut it in, and it leaves a skeleton.'),
    family(E.GHOST, 1, 'Ghost', 'Drifts at random. Beside you, it bursts diagonally into odds and ends.'),
  ],
  'Things that spread or rise': [
    family(E.AMOEBA_2, 1, 'Thorny amoeba', 'Grows like amoeba, and may explode where the two meet.'),
    family(E.ACID, 1, 'Acid', 'Eats its way through dirt, or whatever this cave feeds it.'),
    family(E.LAVA, 1, 'Lava', 'Swallows whatever enters it, you included.'),
    family(E.WATER, 17, 'Water', 'Slowly floods every open space, and blocks your way.'),
    family(E.BLADDER, 9, 'Bladder', 'Floats up, and can be pushed. Beside a doll it turns into a clock.'),
    family(E.BLADDER_SPENDER, 1, 'Bladder spender', 'Lets one bladder go when there is room, then turns to steel.'),
  ],
  'Things to take and open': [
    family(E.KEY_1, 3, 'Key', 'Opens one door of its own colour and shape.'),
    family(E.DOOR_1, 3, 'Door', 'Walk in with the matching key, which is used up.'),
    family(E.TRAPPED_DIAMOND, 1, 'Trapped diamond', 'Caged until you find the release key.'),
    family(E.RELEASE_KEY, 1, 'Release key', 'Frees every trapped diamond at once.'),
    family(E.CLOCK, 1, 'Clock', 'Touch it for more time. A few caves take time away instead.'),
    family(E.SWEET, 1, 'Sweet', 'Eat it to push boulders with ease, even chasing ones.'),
    family(E.SKELETON, 1, 'Skeleton', 'Collect them for the pot. Some count as diamonds too.'),
    family(E.POT, 1, 'Pot', 'With enough skeletons, stir it: nothing falls until you grab in any direction. That arms the gravity switch.'),
  ],
  'Tools': [
    family(E.BOX, 1, 'Box', 'Never falls. Hold grab to push it any way.'),
    family(E.HAMMER, 3, 'Hammer', 'Once you have it, grab sideways over a wall to break that wall.'),
    family(E.BOMB, 8, 'Bomb', 'Pick it up, grab in a direction to lay it, and stand clear.'),
    family(E.ROCKET_LAUNCHER, 5, 'Rocket launcher', 'Pick it up, and grab in a direction to fire.'),
  ],
  'Machines and switches': [
    family(E.TELEPORTER, 1, 'Teleporter', 'Walk in, and come out of the next one that has room.'),
    family(E.REPLICATOR, 1, 'Replicator', 'Keeps dropping copies of whatever rests on it.'),
    family(E.CONVEYOR_LEFT, 2, 'Conveyor', 'Carries loose things the way its arrows point.'),
    family(E.CREATURE_SWITCH, 1, 'Creature switch', 'Sends flies and cows back the way they came.'),
    family(E.EXPANDING_WALL_SWITCH, 1, 'Wall switch', 'Swaps the ways in which expanding walls grow.'),
    family(E.BITER_SWITCH, 1, 'Biter switch', 'Steps the biters through four speeds.'),
    family(E.REPLICATOR_SWITCH, 1, 'Replicator switch', 'Turns the replicators on and off.'),
    family(E.CONVEYOR_SWITCH, 1, 'Conveyor switch', 'Starts and stops the conveyors.'),
    family(E.CONVEYOR_DIRECTION_SWITCH, 1, 'Reversing switch', 'Runs the conveyors the other way.'),
    family(E.GRAVITY_SWITCH, 1, 'Gravity switch', 'While it is lit, push it: soon things fall the way you pushed.'),
  ],
  'Disguises': [
    family(E.GLUED_DIRT, 1, 'Glued dirt', 'Looks like dirt, but cannot be dug.'),
    family(E.GLUED_BOULDER, 1, 'Glued boulder', 'Never falls, and cannot be pushed.'),
    family(E.GLUED_DIAMOND, 1, 'Glued diamond', 'Never falls, and cannot be collected.'),
    family(E.GLUED_PLAYER, 1, 'Glued miner', 'A decoy that never moves. Flies explode beside it.'),
    family(E.WAITING_BOULDER, 1, 'Waiting boulder', 'Looks like a boulder. Once it falls, it gives chase.'),
    family(E.FLAT_WALL, 1, 'Flat wall', 'Looks like a wall, but nothing rolls off it.'),
    family(E.EATABLE_WALL, 1, 'Eatable wall', 'Looks like a wall, but you can dig through it.'),
    family(E.FALLING_WALL, 2, 'Falling wall', 'Looks like a wall, and drops when you pass below.'),
    family(E.WALLED_DIAMOND, 1, 'Walled diamond', 'Looks like a wall. The hammer brings out a diamond.'),
    family(E.WALLED_KEY_1, 3, 'Walled key', 'Looks like a wall. The hammer brings out a key.'),
    family(E.EATABLE_STEEL, 1, 'Eatable steel', 'Looks like steel, but you can dig through it.'),
    family(E.EXPANDING_STEEL_H, 3, 'Expanding steel', 'Looks like steel, and grows into space beside it.'),
    family(E.UNKNOWN, 1, 'Unknown element', 'Stands for what a file names wrongly. It acts as steel.'),
  ],
};

const ALL = Object.values(FAMILIES).flat();

/** None for classic elements, the miner's forms and passing stages.
 * @type {(element: number) => Family | undefined} */
export const familyOf = (element) =>
  ALL.find(({ first, last }) => first <= element && element <= last);

/** The first element of each family that can appear in one of the API's cave objects.
 * @type {(cave: {key: string, unusual?: number[]} | null | undefined) => number[]} */
export const unusualIn = (cave) => cave?.unusual ?? [];

/** Of the three kinds of key and door. */
export const KEY_COLORS = ['Red', 'Green', 'Gold'];
