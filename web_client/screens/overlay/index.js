/** #/overlay/ID, and its parts, such as #/overlay/ID/scoreboard. */
import { createBroadcastPart, isPart } from '../../widgets/broadcast/parts.js';
import { keepWatching } from '../../widgets/broadcast/feeds.js';
import { READY } from '../../widgets/broadcast/launcher.js';
import { addBroadcastSound } from '../../widgets/broadcast/sound.js';

export const title = 'Overlay';
export const layout = 'bare';

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount({ root, args: [id, part = 'broadcast'], query, signal }) {
  if (!id || !isPart(part)) throw new Error('There is no such overlay.');
  const event = keepWatching(`t-${id}`, signal);
  const stream = keepWatching(`t-${id}-stream`, signal);
  root.append(createBroadcastPart(part, { event, stream, signal, query }));
  addBroadcastSound(query.get('sound'), { event, stream }, signal);
  if (!document.documentElement.hidden) parent.postMessage(READY, '*');
}
