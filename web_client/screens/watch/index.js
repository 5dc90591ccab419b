/** `#/watch/ROOM`, where the room may be `tv`. */
import { Connection } from '../../net/connection.js';
import { showRoom } from '../../room/page.js';
import { onAbort } from '../../ui/lifetime.js';

export const layout = 'full';

/** @param {import('../../shell/router.js').ScreenContext} context */
export function mount(context) {
  const connection = new Connection(context.args[0] ?? 'tv');
  showRoom(context, connection, () => null);
  onAbort(context.signal, () => connection.close());
}
