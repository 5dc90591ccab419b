/** The cells that the tools cover. */
import { cellAt, holds } from './draft.js';

/** @import { Draft, Point } from './draft.js' */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box Edges included. */

/** @type {(from: Point, to: Point) => Point[]} */
export function line(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + Math.round((dx * step) / (steps || 1)),
    y: from.y + Math.round((dy * step) / (steps || 1)),
  }));
}

/** @type {(a: Point, b: Point) => Box} */
export const boxOf = (a, b) => ({
  left: Math.min(a.x, b.x),
  top: Math.min(a.y, b.y),
  right: Math.max(a.x, b.x),
  bottom: Math.max(a.y, b.y),
});

/** @type {(box: Box, at: Point) => boolean} */
export const within = ({ left, top, right, bottom }, { x, y }) =>
  x >= left && x <= right && y >= top && y <= bottom;

/** @type {(box: Box) => Point[]} */
export function area({ left, top, right, bottom }) {
  const points = [];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) points.push({ x, y });
  return points;
}

/** @type {(box: Box) => Point[]} */
export const outline = (box) =>
  area(box).filter(
    ({ x, y }) => x === box.left || x === box.right || y === box.top || y === box.bottom,
  );

/** @type {(draft: Draft, start: Point) => Point[]} Like cells that are joined side to side. */
export function region(draft, start) {
  const element = cellAt(draft, start);
  const seen = new Uint8Array(draft.grid.length);
  /** @type {Point[]} */
  const points = [];
  /** @param {Point} at */
  const reach = (at) => {
    const index = at.y * draft.width + at.x;
    if (!holds(draft, at) || seen[index] || cellAt(draft, at) !== element) return;
    seen[index] = 1;
    points.push(at);
  };
  reach(start);
  for (const { x, y } of points) {
    for (const step of [-1, 1]) {
      reach({ x: x + step, y });
      reach({ x, y: y + step });
    }
  }
  return points;
}
