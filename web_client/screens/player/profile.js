/** What the server says of one player: see docs/reference/api.md. */

/**
 * @template Item
 * @typedef {{total: number, items: Item[]}} List
 */

/**
 * @typedef {object} Run A game that set a record, won a medal or first cleared a cave.
 * @property {string} match
 * @property {number} level
 * @property {number} time_ms
 * @property {string} finished_at
 * @property {{key: string, set: string, set_name: string, name: string, number: number} | null} cave
 *
 * @typedef {Run & {by: 'time' | 'score', score: number, players: number}} RecordRun
 * @typedef {Run & {medal: 'gold' | 'silver' | 'bronze'}} MedalRun
 *
 * @typedef {object} Trophy
 * @property {string} title
 * @property {1 | 2 | 3} rank
 * @property {number} field
 * @property {number} won_at
 * @property {'tournament' | 'season'} kind
 * @property {string | null} tournament
 * @property {string | null} series
 * @property {string | null} season
 *
 * @typedef {{set: string, number: number, name: string, version: number, published_at: string}} Published
 * @typedef {{wins: number, draws: number, losses: number}} Score
 * @typedef {import('../../widgets/rating.js').Rating & {rank: number, players: number}} RankedRating
 *
 * @typedef {object} Profile
 * @property {string} player
 * @property {string} name
 * @property {boolean} guest
 * @property {string | null} bot
 * @property {string | null} claimed_at
 * @property {number} cleared
 * @property {number} followers
 * @property {Record<string, RankedRating | null>} ratings
 * @property {List<RecordRun>} records
 * @property {List<MedalRun> & import('../../widgets/medals/medals.js').MedalCounts} medals
 * @property {List<Run>} first_clears
 * @property {List<Trophy>} trophies
 * @property {List<Published>} published
 * @property {import('../../widgets/following/following.js').Playing | null} playing
 * @property {{player: string, follows: boolean, score: Record<string, Score | null>} | null} you
 */

/** @param {Profile} profile */
export const isOwn = ({ player, you }) => you?.player === player;

/** @type {(date: string | number) => string} As "March 2026". */
export const monthOf = (date) =>
  new Date(date).toLocaleDateString('en', { month: 'long', year: 'numeric' });
