/** What a ruling would do, in words. */
import { listNames } from '../../lib/format.js';
import { asHeat } from '../../session/tournament/heats.js';
import { nameOf } from '../../session/tournament/state.js';
import { roundName } from '../../session/tournament/words.js';
import { heatChange } from './heat_rulings.js';

/** @import { Match, Place, Tournament } from '../../session/tournament/state.js' */

/**
 * @typedef {object} Consequences
 * @property {{before: Match, after: Match}[]} matches
 * @property {number[]} stopped
 * @property {number[]} struck
 * @property {{game: number, winner: number | null}[]} awarded
 * @property {Place[]} podium
 *
 * @typedef {{text: string, loses?: boolean}} Consequence `loses` marks the loss of play or a result.
 */

/** @type {(event: Tournament, players: Match['players']) => string} */
const pair = (event, players) =>
  players
    .map((id) => (id ? nameOf(event, id) : id === 0 ? 'nobody' : 'a player yet to come'))
    .join(players.length > 2 ? ', ' : ' v ');

/** @type {(event: Tournament, before: Match, after: Match) => Consequence} */
function matchChange(event, before, after) {
  const [was, now] = [before, after].map(asHeat);
  if (was && now) return heatChange(event, was, now);
  const known = before.players.some(Boolean);
  const where = `${roundName(event, before)}${known ? `, ${pair(event, before.players)}` : ''}`;
  const winner = after.winner && `${nameOf(event, after.winner)} wins`;
  const result = after.state === 'done' && after.how !== 'unneeded' && (winner || 'nobody wins');
  const loses =
    before.state === 'done' && !result && !['bye', 'unneeded'].includes(before.how ?? '');
  const effects = [loses && 'its result is cleared'];
  if (after.how === 'unneeded') effects.push('it is not needed');
  else if (String(before.players) !== String(after.players)) {
    const isPaired = after.players.some(Boolean);
    effects.push(isPaired ? `it becomes ${pair(event, after.players)}` : 'it is paired later');
  } else if (!result)
    effects.push(
      before.state === 'done' ? 'it is open again' : `the score is ${after.wins.join('–')}`,
    );
  return { text: `${where}: ${[...effects, result].filter(Boolean).join('; ')}.`, loses };
}

/** @type {(event: Tournament, consequences: Consequences) => Consequence[]} */
export function describeConsequences(event, { matches, stopped, struck, awarded, podium }) {
  const stops = event.games
    .filter(({ game }) => stopped.includes(game))
    .map(({ players, state }) => ({
      text: `The game of ${pair(event, players)} is ${state === 'playing' ? 'stopped' : 'called off'}.`,
      loses: true,
    }));
  const lines = [
    ...stops,
    ...matches.map(({ before, after }) => matchChange(event, before, after)),
  ];
  if (struck.length > 0) {
    const games =
      struck.length > 1
        ? `Games ${struck.join(', ')} no longer count`
        : `Game ${struck} no longer counts`;
    lines.push({ text: `${games}, here or in the ratings.`, loses: true });
  }
  for (const { game, winner } of awarded) {
    const result = winner ? `a win for ${nameOf(event, winner)}` : 'a tie';
    lines.push({ text: `Game ${game} counts as ${result}, here and in the ratings.` });
  }
  const [was, now] = [event.podium, podium].map((rows) =>
    listNames(rows.filter(({ rank }) => rank === 1).map(({ name }) => name)),
  );
  if (was !== now) {
    lines.push({ text: now ? `${now} wins the tournament.` : `${was} is no longer the champion.` });
  }
  return lines.length > 0 ? lines : [{ text: 'No match or game changes.' }];
}
