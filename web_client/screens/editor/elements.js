/** The palette: what each element is called, what it does, and how look-alikes are told apart. */
import { FAMILIES, KEY_COLORS } from '../../games/caves/later/families.js';
import { Element as E } from '../../games/caves/later/numbers.js';

/** @import { Family } from '../../games/caves/later/families.js' */

/** Badges of five by five pixels, drawn in the corner of a cell. */
const MARKS = {
  left: '..#.. .#... ##### .#... ..#..',
  up: '..#.. .###. #.#.# ..#.. ..#..',
  right: '..#.. ...#. ##### ...#. ..#..',
  down: '..#.. ..#.. #.#.# .###. ..#..',
  across: '..... #...# ##### #...# .....',
  along: '.###. ..#.. ..#.. ..#.. .###.',
  crack: '...#. ..#.. .###. ..#.. .#...',
  start: '.#### #.... .###. ....# ####.',
  exit: '#...# .#.#. ..#.. .#.#. #...#',
  open: '.###. #...# #...# #...# .###.',
};

/** @typedef {{element: number, name: string, text: string, mark?: string}} Swatch */

/** @type {(element: number, name: string, text: string, mark?: string) => Swatch} */
const swatch = (element, name, text, mark) => ({ element, name, text, mark });

/** @type {(first: number, name: string, text: string) => Swatch[]} */
const flies = (first, name, text) =>
  /** @type {const} */ (['left', 'up', 'right', 'down']).map((way, i) =>
    swatch(first + i, `${name} facing ${way}`, text, MARKS[way]),
  );

/** @type {Record<string, Swatch[]>} The classic elements. */
// prettier-ignore
export const PALETTE = {
  Ground: [
    swatch(E.SPACE, 'Space', 'Empty. Things fall through it and flies roam in it.'),
    swatch(E.DIRT, 'Dirt', 'Holds things up until the miner digs it away.'),
    swatch(E.BOULDER, 'Boulder', 'Falls, rolls and crushes. It can be pushed sideways.'),
    swatch(E.DIAMOND, 'Diamond', 'Collect enough to open the exit. It falls like a boulder.'),
    swatch(E.BOULDER_FALLING, 'Falling boulder', 'Already falling at the start.', MARKS.down),
    swatch(E.DIAMOND_FALLING, 'Falling diamond', 'Already falling at the start.', MARKS.down),
  ],
  'In and out': [
    swatch(E.INBOX, 'Entrance', 'Where the miner appears. An arena has up to eight.', MARKS.start),
    swatch(E.EXIT, 'Exit', 'Opens once the quota of diamonds is met.', MARKS.exit),
    swatch(E.HIDDEN_EXIT, 'Hidden exit', 'Looks like steel, even when open.', MARKS.exit),
    swatch(E.EXIT_OPEN, 'Open exit', 'Needs no diamonds.', MARKS.open),
    swatch(E.HIDDEN_EXIT_OPEN, 'Hidden open exit', 'Looks like steel; needs no diamonds.', MARKS.open),
  ],
  Walls: [
    swatch(E.WALL, 'Brick wall', 'Things roll off it, and explosions remove it.'),
    swatch(E.STEEL, 'Steel wall', 'Nothing gets through it.'),
    swatch(E.BRITTLE_STEEL, 'Brittle steel', 'Looks like steel, but can be blown up.', MARKS.crack),
    swatch(E.MAGIC_WALL, 'Magic wall', 'For a while, swaps the boulders and diamonds that fall through it.'),
    swatch(E.EXPANDING_WALL_H, 'Widening wall', 'Grows left and right into space.', MARKS.across),
    swatch(E.EXPANDING_WALL_V, 'Rising wall', 'Grows up and down into space.', MARKS.along),
    swatch(E.EXPANDING_WALL, 'Expanding wall', 'Grows into space on every side.'),
  ],
  Creatures: [
    ...flies(E.FIREFLY_LEFT, 'Firefly', 'Follows the wall on its left, and explodes on touch.'),
    ...flies(E.BUTTERFLY_LEFT, 'Butterfly', 'Follows the wall on its right, and explodes into diamonds.'),
    swatch(E.AMOEBA, 'Amoeba', 'Spreads. Sealed in, it turns to diamonds; too large, to boulders.'),
    swatch(E.SLIME, 'Slime', 'Now and then lets a boulder or diamond drop through.'),
    swatch(E.DOLL, 'Doll', 'If a fly touches it, the miner dies.'),
    swatch(E.GRAVESTONE, 'Gravestone', 'What is left of a doll. It blocks the way.'),
  ],
};

/** @type {string[]} By element, such as "sloped dirt up left". */
const PLAIN_NAMES = [];
for (const [name, element] of Object.entries(E)) {
  PLAIN_NAMES[element] = name.toLowerCase().replaceAll('_', ' ').replace('player', 'miner');
}

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * How the members of a family are told apart, by the end of their names. The first match counts.
 * @type {[RegExp, (family: string, detail: string) => [name: string, mark?: string]][]}
 */
const VARIANTS = [
  [/sloped (\w+ \w+)$/, (name, corner) => [`${name}, ${corner}`]],
  [
    /(?:key|door) (\d)$/,
    (name, kind) => [`${name}, ${KEY_COLORS[Number(kind) - 1].toLowerCase()}`],
  ],
  [/^flying .* (falling)$/, (name) => [`${name}, rising`, MARKS.up]],
  [/ (falling)$/, (name) => [`${name}, falling`, MARKS.down]],
  [/ (triggered)$/, (name) => [`${name}, triggered`, MARKS.crack]],
  [/steel ([hv])$/, (name, axis) => [`${name}, ${axis === 'h' ? 'widening' : 'rising'}`]],
  [/^conveyor (left|right)$/, (name, way) => [`${name} running ${way}`]],
  [/^rocket (left|up|right|down)$/, (_, way) => [`Rocket flying ${way}`]],
  [
    /(?:fly|biter|cow) (left|up|right|down)$/,
    (name, way) => [`${name} facing ${way}`, MARKS[/** @type {keyof MARKS} */ (way)]],
  ],
];

/** @type {(family: Family) => Swatch[]} Without the stages that its members pass through. */
const membersOf = ({ first, last, name, text }) =>
  PLAIN_NAMES.slice(first, last + 1).flatMap((plain, i) => {
    for (const [pattern, describe] of VARIANTS) {
      const detail = plain.match(pattern)?.[1];
      if (!detail) continue;
      const [variant, mark] = describe(name, detail);
      return swatch(first + i, variant, text, mark);
    }
    return i === 0 ? swatch(first, name, text) : [];
  });

const LATER = Object.fromEntries(
  Object.entries(FAMILIES).map(([title, families]) => [
    title in PALETTE ? `More ${title.toLowerCase()}` : title,
    families.flatMap(membersOf),
  ]),
);

const NAMED = new Set(
  [PALETTE, LATER].flatMap((groups) => Object.values(groups).flat()).map(({ element }) => element),
);

/** @type {Record<string, Swatch[]>} Every other element. */
export const LATER_PALETTE = {
  ...LATER,
  'Passing stages': PLAIN_NAMES.flatMap((name, element) =>
    NAMED.has(element) ? [] : swatch(element, capitalised(name), 'A stage of something under way.'),
  ),
};

/** In the palette's order. */
export const SWATCHES = Object.values({ ...PALETTE, ...LATER_PALETTE }).flat();

const BY_ELEMENT = new Map(SWATCHES.map((item) => [item.element, item]));

/** @type {(element: number) => Swatch} */
export const swatchOf = (element) => BY_ELEMENT.get(element) ?? swatch(element, '', '');
