/** A cave's medal times, as `GET /api/medals` gives them. No DOM. */

/**
 * @typedef {'bronze' | 'silver' | 'gold'} Medal
 *
 * @typedef {object} CaveMedals The times are null while the cave has no par.
 * @property {string} key
 * @property {number | null} time_ms The player's best.
 * @property {Medal | null} medal
 * @property {number | null} par_ms
 * @property {number | null} gold_ms
 * @property {number | null} silver_ms
 * @property {number | null} bronze_ms
 */

/** @type {Medal[]} The easiest first. */
export const MEDALS = ['bronze', 'silver', 'gold'];
export const MEDAL_NAMES = { bronze: 'Bronze', silver: 'Silver', gold: 'Gold' };

/** @type {(cave: CaveMedals, medal: Medal) => number} */
export const timeFor = (cave, medal) => cave[`${medal}_ms`] ?? 0;

/** @type {(cave: CaveMedals, timeMs: number) => Medal | undefined} The best that this time wins. */
export const medalAt = (cave, timeMs) =>
  MEDALS.findLast((medal) => cave.par_ms !== null && timeMs <= timeFor(cave, medal));
