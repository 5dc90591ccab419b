/** `#/tournament-watch/ID/GAME`: a game live, with `?rewind` from a little way back, or its replay. */
import { iconButton } from '../../lib/components.js';
import { followDocuments, roomOf } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { redirect, route } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { watchRoom } from '../../widgets/spectators/watch.js';
import { showRewound } from './rewind.js';

/** @import { ScreenContext } from '../../session/router.js' */

export const title = 'Tournament game';
export const layout = 'full';

/** @type {(context: ScreenContext, feed: string) => void} */
function showLive(context, feed) {
  const { args, signal } = context;
  const { toolbar, connection } = watchRoom(context, feed);
  const rewind = iconButton('stepBack', 'Rewind', () =>
    redirect(route(['tournament-watch', ...args], { rewind: true })),
  );
  toolbar.add(rewind);
  followDocuments(connection.view, signal, () => {
    rewind.hidden = (roomOf(connection.view)?.phase ?? 'lobby') === 'lobby';
  });
  connection.on('state', (state) => {
    if (state === 'gone' && !signal.aborted) redirect(route(['tournament', args[0]]));
  });
}

/** @param {ScreenContext} context */
export async function mount(context) {
  const { args, query, signal } = context;
  const [id = '', number] = args;
  const game = await api.get(apiPath(id, `games/${Number(number)}`));
  if (signal.aborted) return;
  if (!game.feed && !game.match_id) throw new Error('This game was not played to its end.');
  if (!game.feed) return redirect(route(['replay', game.match_id]));

  if (query.has('rewind')) await showRewound(context, apiPath(id, `games/${game.game}/feed`));
  else showLive(context, game.feed);
}
