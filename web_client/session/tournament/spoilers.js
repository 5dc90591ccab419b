/** A tournament as it looks to someone who has yet to watch it. */
import { heatsWithoutResults, isCup } from './heats.js';

/** @import { Heat } from './heats.js' */
/** @import { Match, Tournament } from './state.js' */

/**
 * Hides every result but those of the matches in `revealed`, and whoever went on because of one.
 * A match keeps the numbers of its games, so that they can be watched.
 * @param {Tournament} tournament
 * @param {Set<number>} revealed
 * @returns {Tournament}
 */
export function withoutResults(tournament, revealed) {
  /** @type {Set<string>} Each is a match and a slot. */
  const secretSlots = new Set();
  let finalIsSecret = false;

  /** @type {(match: Match) => Match} A match always comes after those that lead to it. */
  function veil(match) {
    if (revealed.has(match.id)) return match;
    const secret = [0, 1].map(
      (slot) => finalIsSecret || Boolean(match.from) || secretSlots.has(`${match.id},${slot}`),
    );
    if (match.how === 'bye' && !secret.includes(true)) return match;
    for (const to of [match.winner_to, match.loser_to]) secretSlots.add(String(to));
    finalIsSecret ||= match.side === 'final';
    return {
      ...match,
      state: match.state === 'done' ? 'ready' : match.state,
      players: match.players.map((player, slot) => (secret[slot] ? null : player)),
      wins: [0, 0],
      winner: null,
      how: null,
      games: match.games.map(({ game }) => ({ game, winner: null })),
    };
  }

  return {
    ...tournament,
    matches: isCup(tournament)
      ? heatsWithoutResults(/** @type {Heat[]} */ (tournament.matches), revealed)
      : tournament.matches.map(veil),
    standings: [],
    podium: [],
    groups: [],
    qualifying: [],
  };
}
