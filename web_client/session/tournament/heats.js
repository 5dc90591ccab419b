/** A cup's heats, as docs/reference/tournaments.md describes them, and what they are called. */
import { plural } from '../../lib/format.js';

/** @import { Match, Side, Summary } from './state.js' */

/**
 * @typedef {object} CupSettings
 * @property {number} heat_size
 * @property {number} heat_games
 * @property {number} final_games
 * @property {boolean} lower_heats
 *
 * @typedef {object} HeatFields What a heat has in place of a match's `wins` and ways onward.
 * @property {(number | null)[]} order Entrants, best first.
 * @property {number[]} points In the order of `players`.
 * @property {number} advance
 * @property {(number | null)[]} onward By place, the heat that it leads to.
 * @property {number} game_count
 * @property {number[]} forfeited
 * @property {{game: number, winner: number | null, places: number[]}[]} games
 *
 * @typedef {Omit<Match, 'games'> & HeatFields} Heat
 *
 * @typedef {object} HeatProgress How a heat stands before a game.
 * @property {number} position
 * @property {number} size
 * @property {number} game From 1.
 * @property {number} game_count
 * @property {number} advance
 * @property {boolean} knocks_out Whether the others are out, and do not drop to a lower heat.
 * @property {number[]} points By seat.
 * @property {number[]} [excused] Seats that are not waited for.
 */

/** @param {Pick<Summary, 'settings'>} tournament */
export const isCup = ({ settings }) => settings.format === 'cup';

/** @type {(match: Match) => Heat | undefined} */
export const asHeat = (match) => ('order' in match ? /** @type {Heat} */ (match) : undefined);

/** @type {(place: {side: Side, round: number}, position?: number) => string} */
export function heatName({ side, round }, position) {
  if (side === 'final') return 'The final';
  const number = position === undefined ? '' : `\u00a0${position + 1}`;
  if (side === 'losers') return `Round ${round}, lower heat${number}`;
  return number ? `Round ${round}, heat${number}` : `Round ${round}`;
}

/** @param {HeatProgress} heat */
export const gameOfHeat = ({ game, game_count: count }) =>
  count > 1 ? `Game ${game} of ${count}` : 'One game';

/** @type {(side: Side, heat: HeatProgress) => string} */
export function stakes(side, { advance, knocks_out: knocksOut }) {
  if (side === 'final') return 'The most points win the cup.';
  const best = advance > 1 ? `The best ${advance} go on` : 'The winner goes on';
  return `${best}, and the rest ${knocksOut ? 'are out' : 'drop to a lower heat'}.`;
}

/** @type {(size: number, place: number) => number} Place 0 is for the absent. */
export const pointsFor = (size, place) => (place ? size + 1 - place : 0);

/** @param {string[]} names In seed order. A heat goes by its best seed. */
export const lineUp = (names) =>
  names.length > 2 ? `${names[0]} and ${plural(names.length - 1, 'other')}` : names.join(' v ');

/**
 * Hides each heat's result unless it is in `revealed`, and its players unless those of the heats
 * before it are.
 * @type {(heats: Heat[], revealed: Set<number>) => Heat[]}
 */
export function heatsWithoutResults(heats, revealed) {
  const secret = new Set(heats.flatMap(({ id, onward }) => (revealed.has(id) ? [] : onward)));
  return heats.map((heat) => {
    if (revealed.has(heat.id)) return heat;
    const players = heat.players.map((player) => (secret.has(heat.id) ? null : player));
    return {
      ...heat,
      state: heat.state === 'done' ? 'ready' : heat.state,
      players,
      order: players,
      points: players.map(() => 0),
      forfeited: [],
      winner: null,
      how: null,
      games: heat.games.map(({ game }) => ({ game, winner: null, places: [] })),
    };
  });
}
