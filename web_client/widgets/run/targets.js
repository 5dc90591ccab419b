/** What there is to beat on a cave, for one player. */
import { api } from '../../session/player.js';
import { loadMedals } from '../medals/medals.js';

/**
 * @typedef {{rank: number, player: string, name: string, time_ms: number, score: number, match: string}} Row
 *
 * @typedef {object} Targets
 * @property {Row | null} best
 * @property {Row | null} record
 * @property {Row | null} above The row over `best`.
 * @property {number} players
 * @property {import('../medals/times.js').CaveMedals} medals
 *
 * @typedef {{key: string, level: number, player: string}} Place
 */

/** @type {(place: Place) => Promise<Targets>} */
export async function loadTargets({ key, level, player }) {
  const [board, medals] = await Promise.all([
    api.get(`api/leaderboards/caves/${key}`, { by: 'time', level, player, limit: 1 }),
    loadMedals({ caves: [key], level, player }),
  ]);
  const { me: best, above, total: players, items } = board;
  return { best, above, players, record: items[0] ?? null, medals: medals.items[0] };
}
