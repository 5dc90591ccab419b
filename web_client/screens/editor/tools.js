/** What each tool makes of a stroke. A press gives a function that follows the drag. */
import { Element as E } from '../../games/caves/numbers.js';
import { cellAt, paint } from './draft.js';
import { area, boxOf, line, outline, region, within } from './shapes.js';

/** @import { Draft, Point } from './draft.js' */
/** @import { Box } from './shapes.js' */

/**
 * @typedef {object} Brush
 * @property {number} element
 * @property {boolean} solid Whether rectangles are filled.
 * @property {number} density Of a random fill, from 0 to 1.
 * @property {boolean} copy Whether a moved selection also stays where it was.
 *
 * @typedef {{draft: Draft, start: Point, brush: Brush, selection: Box | null}} Press
 * @typedef {(at: Point) => {draft?: Draft, selection?: Box, element?: number}} Stroke
 * @typedef {(press: Press) => Stroke} Tool
 */

/** @type {(shape: (press: Press, at: Point) => Point[]) => Tool} */
const drawing = (shape) => (press) => (at) => ({
  draft: paint(press.draft, shape(press, at), () => press.brush.element),
});

/** @type {Tool} */
const pencil =
  ({ draft, start: last, brush }) =>
  (at) => {
    draft = paint(draft, line(last, at), () => brush.element);
    last = at;
    return { draft };
  };

/** @type {Tool} Each cell draws its lot once, so that the picture holds still during the drag. */
function scatter(press) {
  const { draft, start, brush } = press;
  const chosen = Array.from(draft.grid, () => Math.random() < brush.density);
  /** @param {Point} at */
  const takes = (at) => chosen[at.y * draft.width + at.x] && cellAt(draft, at) <= E.DIRT;
  return drawing((_, at) => area(boxOf(start, at)).filter(takes))(press);
}

/** @type {(draft: Draft, box: Box) => Draft} */
export const erase = (draft, box) => paint(draft, area(box), () => E.DIRT);

/** @type {(press: Press, box: Box) => Stroke} It stops at the edges, so that nothing is lost. */
function move({ draft, start, brush }, box) {
  const ground = brush.copy ? draft : erase(draft, box);
  return (at) => {
    const dx = Math.max(-box.left, Math.min(at.x - start.x, draft.width - 1 - box.right));
    const dy = Math.max(-box.top, Math.min(at.y - start.y, draft.height - 1 - box.bottom));
    const selection = boxOf(
      { x: box.left + dx, y: box.top + dy },
      { x: box.right + dx, y: box.bottom + dy },
    );
    /** @param {Point} to */
    const carried = (to) => cellAt(draft, { x: to.x - dx, y: to.y - dy });
    return { selection, draft: paint(ground, area(selection), carried) };
  };
}

/** @satisfies {Record<string, Tool>} */
export const TOOLS = {
  pencil,
  line: drawing(({ start }, at) => line(start, at)),
  rectangle: drawing(({ start, brush }, at) => (brush.solid ? area : outline)(boxOf(start, at))),
  fill: drawing(({ draft, start }) => region(draft, start)),
  scatter,
  select: (press) =>
    press.selection && within(press.selection, press.start)
      ? move(press, press.selection)
      : (at) => ({ selection: boxOf(press.start, at) }),
  pick:
    ({ draft }) =>
    (at) => ({ element: cellAt(draft, at) }),
};
