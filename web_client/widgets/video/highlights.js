/** A video of the moments that decided an event's games. The server chooses both. */
import { api } from '../../session/player.js';
import { apiPath, matchOf } from '../../session/tournament/state.js';
import { roundName } from '../../session/tournament/words.js';
import { videoDialog } from './dialog.js';

/** @import { Tournament } from '../../session/tournament/state.js' */
/** @import { Stretch } from './film.js' */

/** @type {(id: string) => Promise<Stretch[]>} */
async function highlightsOf(id) {
  const { items } = await api.get(apiPath(id, 'highlights'));
  /** @type {Tournament} */
  const tournament = await api.get(`api/tournaments/${id}`);
  const stretches = [];
  for (const { match, match_id } of items) {
    const path = `api/matches/${match_id}`;
    const { from_ms, to_ms } = await api.get(`${path}/moment`);
    const pairing = matchOf(tournament, match);
    stretches.push({
      loadFeed: () => api.bytes(`${path}/feed`),
      fromMs: from_ms,
      toMs: to_ms,
      caption: `${tournament.name}${pairing ? ` · ${roundName(tournament, pairing)}` : ''}`,
    });
  }
  if (stretches.length === 0) throw new Error('No game has been played to its end yet.');
  return stretches;
}

/** @param {string} id */
export const filmHighlights = (id) => videoDialog(`highlights-${id}`, () => highlightsOf(id));
