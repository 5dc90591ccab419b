/** Where the matches of an elimination bracket are drawn. Lengths are in em. */

/** @import { Match, Side } from '../../session/tournament/state.js' */

/** @typedef {{x: number, y: number}} Point The top left corner. */

export const CARD = { width: 14, height: 3.8 };
const COLUMN = CARD.width + 1.6;
const ROW = CARD.height + 0.7;
const HEADING = 2;
const BETWEEN_SIDES = 1.2;

/**
 * @param {Match[]} matches
 * @param {Side} side
 * @returns {Match[][]} Round by round.
 */
export function columnsOf(matches, side) {
  /** @type {Match[][]} */
  const rounds = [];
  for (const match of matches) {
    if (match.side === side) (rounds[match.round] ??= []).push(match);
  }
  return rounds.filter(Boolean).map((round) => round.sort((a, b) => a.position - b.position));
}

/**
 * The winners' side, the losers' side under it, and the grand final to the right of both.
 * @param {Match[]} matches
 */
export function layOut(matches) {
  /** @type {Map<number, Point>} */
  const cards = new Map();
  /** @type {(Point & {matches: Match[]})[]} Each starts with its heading. */
  const columns = [];
  const [winners, losers, finals] = /** @type {Side[]} */ (['winners', 'losers', 'final']).map(
    (side) => columnsOf(matches, side),
  );

  /** @type {(column: Match[], index: number, top: number, rows: number) => void} */
  function place(column, index, top, rows) {
    const x = index * COLUMN;
    columns.push({ x, y: top, matches: column });
    for (const [position, { id }] of column.entries()) {
      const row = ((position + 0.5) * rows) / column.length - 0.5;
      cards.set(id, { x, y: top + HEADING + row * ROW });
    }
  }

  let height = 0;
  for (const side of [winners, losers].filter(({ length }) => length)) {
    const top = height && height + BETWEEN_SIDES;
    side.forEach((column, index) => place(column, index, top, side[0].length));
    height = top + HEADING + side[0].length * ROW;
  }
  if (finals.length > 0) height ||= HEADING + ROW;
  const widest = Math.max(winners.length, losers.length);
  finals.forEach((column, index) => place(column, widest + index, 0, winners[0]?.length ?? 1));
  const width = Math.max(0, widest + finals.length - 1) * COLUMN + CARD.width;
  return { cards, columns, width, height };
}

/**
 * How many cards of one side fit into a box.
 * @type {(width: number, height: number) => {columns: number, rows: number}}
 */
export const cardsIn = (width, height) => ({
  columns: Math.floor((width - CARD.width) / COLUMN) + 1,
  rows: Math.floor((height - HEADING) / ROW),
});

/**
 * An SVG path from one card's right edge to another's left edge.
 * @type {(from: Point, to: Point) => string}
 */
export function connector(from, to) {
  const bend = to.x - (COLUMN - CARD.width) / 2;
  const middle = CARD.height / 2;
  return `M${from.x + CARD.width} ${from.y + middle}H${bend}V${to.y + middle}H${to.x}`;
}
