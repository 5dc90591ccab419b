/** The palette: what each element is called, what it does, and how look-alikes are told apart. */
import { Element as E } from '../../games/caves/numbers.js';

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

/** @type {Record<string, Swatch[]>} */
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

const SWATCHES = new Map(
  Object.values(PALETTE).flatMap((group) => group.map((item) => [item.element, item])),
);
const NAMES = new Map(Object.entries(E).map(([name, element]) => [Number(element), name]));

/** @type {(element: number) => Swatch} An imported cave may also hold passing stages. */
export const swatchOf = (element) =>
  SWATCHES.get(element) ??
  swatch(element, NAMES.get(element)?.toLowerCase().replaceAll('_', ' ') ?? '', 'A passing stage.');
