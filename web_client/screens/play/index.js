/** `#/play/ROOM`: takes a seat in a room. */
import { AheadConnection } from '../../net/ahead/connection.js';
import { identity, settleName } from '../../session/player.js';
import { play } from '../../widgets/room/play.js';

export const layout = 'full';

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount(context) {
  const [room] = context.args;
  if (!room) throw new Error('This link names no room.');
  await settleName();
  if (context.signal.aborted) return;
  play(context, new AheadConnection(room, { token: identity.token, name: identity.name }));
}
