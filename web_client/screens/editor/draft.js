/** A draft, as docs/reference/formats.md has it. Drafts never change: each edit gives a new one. */
import { Element as E } from '../../games/caves/numbers.js';

/** @import { Box } from './shapes.js' */

/**
 * @typedef {object} Draft
 * @property {number} width
 * @property {number} height
 * @property {string} grid
 * @property {Record<string, string>} keys
 * @property {Box} [window] The part that players see, if not all of it.
 *
 * @typedef {{x: number, y: number}} Point
 */

export const MAX_SIDE = 256;
const FIRST_CELL_CODE = 48;

/** @param {Draft} draft */
export function cellsOf({ grid }) {
  const cells = new Uint8Array(grid.length);
  for (let at = 0; at < grid.length; at++) cells[at] = grid.charCodeAt(at) - FIRST_CELL_CODE;
  return cells;
}

/** @param {Uint8Array} cells */
const gridOf = (cells) =>
  new TextDecoder('utf-16le').decode(new Uint16Array(cells).map((cell) => cell + FIRST_CELL_CODE));

/** @type {(draft: Draft, at: Point) => number} */
export const cellAt = ({ grid, width }, { x, y }) =>
  grid.charCodeAt(y * width + x) - FIRST_CELL_CODE;

/** @type {(draft: Draft, at: Point) => boolean} */
export const holds = ({ width, height }, { x, y }) => x >= 0 && y >= 0 && x < width && y < height;

/** @param {Draft} draft */
export const nameOf = ({ keys }) => keys.Name?.trim() || 'Untitled cave';

/**
 * Points outside the draft are skipped.
 * @type {(draft: Draft, points: Point[], elementAt: (at: Point) => number) => Draft}
 */
export function paint(draft, points, elementAt) {
  const cells = cellsOf(draft);
  for (const at of points) if (holds(draft, at)) cells[at.y * draft.width + at.x] = elementAt(at);
  return { ...draft, grid: gridOf(cells) };
}

/** @type {(draft: Draft, changes: Record<string, string | null>) => Draft} Null removes a key. */
export function withKeys(draft, changes) {
  const keys = { ...draft.keys };
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) delete keys[key];
    else keys[key] = value;
  }
  return { ...draft, keys };
}

/** An edge of the window that lay on the cave's own moves with it.
 * @type {(draft: Draft, width: number, height: number) => Box | undefined} */
function resizeWindow({ window, ...before }, width, height) {
  if (!window) return undefined;
  /** @type {(edge: number, side: number, old: number) => number} */
  const moved = (edge, side, old) => (edge === old - 1 ? side - 1 : Math.min(edge, side - 1));
  const right = moved(window.right, width, before.width);
  const bottom = moved(window.bottom, height, before.height);
  return { left: Math.min(window.left, right), top: Math.min(window.top, bottom), right, bottom };
}

/** @type {(draft: Draft, width: number, height: number) => number[]} What `resize` would cut out. */
export function cutByResize(draft, width, height) {
  /** @type {(at: number, side: number, before: number) => boolean} */
  const isCut = (at, side, before) => at >= side - 1 && at < before - 1;
  return [...cellsOf(draft)].filter(
    (_, at) =>
      isCut(at % draft.width, width, draft.width) ||
      isCut(Math.floor(at / draft.width), height, draft.height),
  );
}

/**
 * Adds or removes columns and rows just inside the right and bottom edges, so that the frame, and
 * any exit in it, moves with them.
 * @type {(draft: Draft, width: number, height: number) => Draft}
 */
export function resize(draft, width, height) {
  /** @type {(at: number, side: number, before: number) => number} -1 for a new line. */
  const source = (at, side, before) => (at === side - 1 ? before - 1 : at < before - 1 ? at : -1);
  const cells = new Uint8Array(width * height).map((_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    const from = { x: source(x, width, draft.width), y: source(y, height, draft.height) };
    if (holds(draft, from)) return cellAt(draft, from);
    return x === 0 || y === 0 || x === width - 1 || y === height - 1 ? E.STEEL : E.DIRT;
  });
  const window = resizeWindow(draft, width, height);
  return { ...draft, width, height, grid: gridOf(cells), ...(window && { window }) };
}

/** @returns {Draft} Framed dirt with an entrance and an exit, which opens on the last diamond. */
export function blankDraft() {
  const keys = { DiamondsRequired: '0', DiamondValue: '10 25', CaveTime: '150 130 110 90 70' };
  const ground = resize({ width: 0, height: 0, grid: '', keys }, 40, 22);
  const entered = paint(ground, [{ x: 2, y: 2 }], () => E.INBOX);
  return paint(entered, [{ x: 37, y: 19 }], () => E.EXIT);
}
