/** `#/tournament-play/ID/ROOM`: an entrant's game, and the way back when its room closes. */
import { onAbort } from '../../lib/lifetime.js';
import { AheadConnection } from '../../net/ahead/connection.js';
import { redirect, route } from '../../session/router.js';
import { settings } from '../../session/settings.js';
import { currentSeat } from '../../session/tournament/seat.js';
import { isAskingForTry } from '../../session/tournament/tries.js';
import { play } from '../../widgets/room/play.js';
import { markVisited } from '../../widgets/tournament/calls.js';

export const layout = 'full';

const SEAT_MOVED = 4001;

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount(context) {
  const [id, room] = context.args;
  if (!room) throw new Error('This link names no game.');
  const { token, name } = currentSeat(id);
  const connection = new AheadConnection(room, { token, name, miner: settings.miner });
  markVisited(room);
  const stop = connection.on('state', (state) => {
    const over = state === 'gone' && connection.closeReason?.code !== SEAT_MOVED;
    if (over && !isAskingForTry()) redirect(route(['tournament', id]));
  });
  onAbort(context.signal, stop); // first, since leaving the screen closes the connection too
  play({ ...context, args: [room] }, connection);
}
