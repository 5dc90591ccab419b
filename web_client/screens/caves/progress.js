/** How far this player has come in a set, and their best on each of its caves. */
import { api } from '../../session/player.js';
import { loadMedals } from '../../widgets/medals/medals.js';

/** @import { MedalList } from '../../widgets/medals/medals.js' */

/**
 * @typedef {{cave: number, score: number, score_match: string, time_ms: number, time_match: string}} Best
 * @typedef {{furthest: number, speedrun_ms: number | null, bests: Best[], medals: MedalList | null}} Progress
 */

/** @type {(set: string, level: number) => Promise<Progress>} Caves can be played without it. */
export async function loadProgress(set, level) {
  const [progress, medals] = await Promise.all([
    api
      .get(`api/me/sets/${encodeURIComponent(set)}`, { level })
      .catch(() => ({ furthest: 1, speedrun_ms: null, bests: [] })),
    loadMedals({ set, level }).catch(() => null),
  ]);
  return { ...progress, medals };
}
