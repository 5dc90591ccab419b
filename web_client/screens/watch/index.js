/** `#/watch/ROOM`, where the room may be `tv`. */
import { watchRoom } from '../../widgets/spectators/watch.js';

export const layout = 'full';

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount(context) {
  watchRoom(context, context.args[0] ?? 'tv');
}
