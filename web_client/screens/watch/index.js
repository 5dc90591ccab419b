/** `#/watch/ROOM`, where the room may be `tv`. */
import { onAbort } from '../../lib/lifetime.js';
import { Connection } from '../../net/connection.js';
import { showRoom } from '../../widgets/room/page.js';

export const layout = 'full';

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount(context) {
  const connection = new Connection(context.args[0] ?? 'tv');
  showRoom(context, connection, () => null);
  onAbort(context.signal, () => connection.close());
}
