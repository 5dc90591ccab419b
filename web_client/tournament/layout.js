/** Where the matches of an elimination bracket are drawn. Lengths are in em. */

/** @import { Match, Side } from './state.js' */

/** @typedef {{x: number, y: number}} Point The top left corner. */

export const CARD = { width: 14, height: 3.8 };
const COLUMN = CARD.width + 1.6;
const ROW = CARD.height + 0.7;
const HEADING = 2;
const BETWEEN_SIDES = 1.2;

/**
 * @param {Match[]} matches
 * @param {Side} side
 * @param {number} fromRound
 * @returns {Match[][]} Round by round.
 */
function columnsOf(matches, side, fromRound) {
  /** @type {Match[][]} */
  const rounds = [];
  for (const match of matches) {
    if (match.side === side && match.round >= fromRound) (rounds[match.round] ??= []).push(match);
  }
  return rounds.filter(Boolean);
}

/**
 * The winners' side, the losers' side under it, and the grand final to the right of both.
 * @param {Match[]} matches
 * @param {Partial<Record<Side, number>>} [fromRound] Leaves out a side's earlier rounds.
 */
export function layOut(matches, fromRound = {}) {
  /** @type {Map<number, Point>} */
  const cards = new Map();
  /** @type {(Point & {matches: Match[]})[]} Each starts with its heading. */
  const columns = [];
  const [winners, losers, finals] = /** @type {Side[]} */ (['winners', 'losers', 'final']).map(
    (side) => columnsOf(matches, side, fromRound[side] ?? 1),
  );

  /** @type {(column: Match[], index: number, top: number, rows: number) => void} */
  function place(column, index, top, rows) {
    const x = index * COLUMN;
    columns.push({ x, y: top, matches: column });
    for (const { id, position } of column) {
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
  const widest = Math.max(winners.length, losers.length);
  finals.forEach((column, index) => place(column, widest + index, 0, winners[0]?.length ?? 1));
  const width = Math.max(0, widest + finals.length - 1) * COLUMN + CARD.width;
  return { cards, columns, width, height };
}

/**
 * An SVG path from one card's right edge to another's left edge.
 * @type {(from: Point, to: Point) => string}
 */
export function connector(from, to) {
  const bend = to.x - (COLUMN - CARD.width) / 2;
  const middle = CARD.height / 2;
  return `M${from.x + CARD.width} ${from.y + middle}H${bend}V${to.y + middle}H${to.x}`;
}

/**
 * For each side, the earliest round that is still being played, but always the last few. A big
 * bracket in a small box is legible only from there on.
 * @param {Match[]} matches
 */
export function currentRounds(matches) {
  const KEPT_ROUNDS = 3;
  /** @param {Side} side */
  function first(side) {
    const rounds = columnsOf(matches, side, 1);
    const open = rounds.findIndex((round) => round.some(({ state }) => state !== 'done'));
    return 1 + Math.max(0, Math.min(open < 0 ? Infinity : open, rounds.length - KEPT_ROUNDS));
  }
  return { winners: first('winners'), losers: first('losers') };
}
