/** The rules in which a cup differs from a tournament of duels. */
import { plural } from '../../lib/format.js';

/** @type {(settings: import('../../session/tournament/state.js').Settings) => Record<string, string>} */
export function cupRules(settings) {
  const { heat_size: size, heat_games: games, final_games: finalGames } = settings;
  const slower = settings.lower_heats
    ? 'The slower half drops to a lower heat, whose slower half is out.'
    : 'The slower half is out.';
  return {
    Games: `Up to ${size} race at once, each in a copy of the same cave. Last place is worth a point, and each place above it one more.`,
    Pairing: `A heat is ${plural(games, 'game')}, and its faster half goes on. ${slower} The last ${size} or fewer race a final of ${plural(finalGames, 'game')}.`,
    Ties: 'Level points go by the latest game, and then by seed. Ranks go by the round reached, and then the place in it.',
    'No-shows': `A game starts without you after ${settings.no_show_s} seconds, and you get no points from it. For your next one, it waits 15 at most.`,
  };
}
