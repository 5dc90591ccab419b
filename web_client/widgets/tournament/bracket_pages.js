/** Cuts a bracket into pages that are legible on a stream, where nobody can scroll. */
import { cardsIn, columnsOf } from './layout.js';

/** @import { Match, Side } from '../../session/tournament/state.js' */

/** @typedef {{columns: number, rows: number}} PageSize In cards. */

const LEGIBLE_PX = 10;
const KEPT_ROUNDS = 3;
/** Each divides a round into equal branches. */
const PAGE_ROWS = [8, 4, 2];
const PAGE_COLUMNS = 6;

/** @type {(width: number, height: number) => PageSize} For a box of so many pixels. */
export function pageSizeIn(width, height) {
  const { columns, rows } = cardsIn(width / LEGIBLE_PX, height / LEGIBLE_PX);
  return { columns: Math.max(1, columns), rows: PAGE_ROWS.find((each) => each <= rows) ?? 2 };
}

/**
 * A side from its earliest round that is still being played, but always its last few.
 * @type {(matches: Match[], side: Side, size: PageSize) => Match[][]}
 */
function currentRounds(matches, side, { columns }) {
  const rounds = columnsOf(matches, side);
  const open = rounds.findIndex((round) => round.some(({ state }) => state !== 'done'));
  const kept = Math.min(KEPT_ROUNDS, columns);
  return rounds.slice(Math.max(0, Math.min(open < 0 ? Infinity : open, rounds.length - kept)));
}

/**
 * Equal branches, top to bottom. The rounds where they meet wait for those before them to end.
 * @param {Match[][]} rounds
 * @param {PageSize} size
 */
function branchesOf(rounds, { columns, rows }) {
  const count = Math.ceil((rounds[0]?.length ?? 0) / rows);
  const shown = rounds
    .filter(({ length }) => length >= count)
    .slice(0, Math.min(columns, PAGE_COLUMNS));
  return Array.from({ length: count }, (_, branch) =>
    shown.flatMap((round) => {
      const size = round.length / count;
      return round.slice(branch * size, (branch + 1) * size);
    }),
  );
}

/** @type {(matches: Match[], size: PageSize) => Match[][]} At least one page. */
export function bracketPages(matches, size) {
  const sides = [currentRounds(matches, 'winners', size), currentRounds(matches, 'losers', size)];
  const finals = columnsOf(matches, 'final');
  const rows = sides.reduce((sum, rounds) => sum + (rounds[0]?.length ?? 0), 0);
  const columns = Math.max(...sides.map(({ length }) => length)) + finals.length;
  if (rows <= size.rows && columns <= size.columns) return [[...sides, finals].flat(2)];
  const hasPlayer = (/** @type {Match} */ { players }) => players.some(Boolean);
  return [...sides, finals]
    .flatMap((rounds) => branchesOf(rounds, size))
    .filter((page, index) => index === 0 || page.some(hasPlayer));
}
