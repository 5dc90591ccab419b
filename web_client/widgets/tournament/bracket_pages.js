/** Cuts a bracket into pages that are legible on a stream, where nobody can scroll. */
import { columnsOf } from './layout.js';

/** @import { Match, Side } from '../../session/tournament/state.js' */

const KEPT_ROUNDS = 3;
const PAGE_ROWS = 8;
const PAGE_COLUMNS = 6;

/**
 * A side from its earliest round that is still being played, but always its last few.
 * @type {(matches: Match[], side: Side) => Match[][]}
 */
function currentRounds(matches, side) {
  const rounds = columnsOf(matches, side);
  const open = rounds.findIndex((round) => round.some(({ state }) => state !== 'done'));
  return rounds.slice(
    Math.max(0, Math.min(open < 0 ? Infinity : open, rounds.length - KEPT_ROUNDS)),
  );
}

/**
 * Equal branches, top to bottom. The rounds where they meet wait for those before them to end.
 * @param {Match[][]} rounds
 */
function branchesOf(rounds) {
  const count = Math.ceil((rounds[0]?.length ?? 0) / PAGE_ROWS);
  const shown = rounds.filter(({ length }) => length >= count).slice(0, PAGE_COLUMNS);
  return Array.from({ length: count }, (_, branch) =>
    shown.flatMap((round) => {
      const size = round.length / count;
      return round.slice(branch * size, (branch + 1) * size);
    }),
  );
}

/** @type {(matches: Match[]) => Match[][]} At least one page. */
export function bracketPages(matches) {
  const sides = [currentRounds(matches, 'winners'), currentRounds(matches, 'losers')];
  const rows = sides.reduce((sum, rounds) => sum + (rounds[0]?.length ?? 0), 0);
  if (rows <= PAGE_ROWS) return [[...sides, columnsOf(matches, 'final')].flat(2)];
  const hasPlayer = (/** @type {Match} */ { players }) => players.some(Boolean);
  return sides.flatMap(branchesOf).filter((page, index) => index === 0 || page.some(hasPlayer));
}
