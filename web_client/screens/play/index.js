/** `#/play/ROOM`: takes a seat in a room. */
import { loadArt } from '../../games/caves/art_loader.js';
import { AheadConnection } from '../../net/ahead/connection.js';
import { identity, settleName } from '../../session/player.js';
import { justOpened } from '../../session/rooms.js';
import { settings } from '../../session/settings.js';
import { play } from '../../widgets/room/play.js';

export const layout = 'full';

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount(context) {
  const [room] = context.args;
  if (!room) throw new Error('This link names no room.');
  // A solo game starts as its player sits down.
  await Promise.all([settleName(), loadArt(justOpened(room)?.cave)]);
  if (context.signal.aborted) return;
  play(
    context,
    new AheadConnection(room, {
      token: identity.token,
      name: identity.name,
      miner: settings.miner,
    }),
  );
}
