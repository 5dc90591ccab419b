/** `#/bracket/ID`: a tournament's draw alone, kept up to date, for embedding. */
import { notice, pageHeader } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { Connection } from '../../net/connection.js';
import { followDocuments } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { setTitle } from '../../session/router.js';
import { apiPath, tournamentOf } from '../../session/tournament/state.js';
import { describe } from '../../session/tournament/words.js';
import { createDraw, publicLink, stateBadge } from '../../widgets/tournament/parts.js';
import { qualifyingPanel } from '../../widgets/tournament/qualifying.js';

/** @import { Tournament } from '../../session/tournament/state.js' */

export const title = 'Bracket';

/** @param {Tournament | null} tournament One with no matches, which a premiere never has. */
const inPlaceOfDraw = (tournament) =>
  tournament &&
  (qualifyingPanel(tournament) ?? notice('No draw yet', 'It appears here as soon as it is made.'));

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [id = ''], signal }) {
  const summary = await api.get(apiPath(id, 'summary'));
  if (signal.aborted) return;
  const connection = new Connection(summary.feed);
  const draw = createDraw(() => open(publicLink(id), '_blank', 'noopener'));
  const header = h('div');
  const waiting = h('div');
  const showWaiting = renderer(waiting, inPlaceOfDraw);
  fill(root, header, draw.element, waiting);
  followDocuments(connection.view, signal, () => {
    const tournament = tournamentOf(connection.view);
    const shown = tournament ?? summary;
    fill(header, pageHeader(shown.name, describe(shown), stateBadge(shown)));
    setTitle(shown.name);
    if (tournament) draw.show(tournament);
    showWaiting(tournament?.matches.length === 0 ? tournament : null);
  });
  onAbort(signal, () => connection.close());
}
