/** Feeds for a picture that nobody is there to reload. */
import { onAbort } from '../../lib/lifetime.js';
import { reportLoadFailure } from '../../lib/load_failure.js';
import { Connection } from '../../net/connection.js';
import { View } from '../../wire/view.js';

/** @import { ConnectionOptions } from '../../net/connection.js' */

const RETRY_MS = 3000;

/** @typedef {ReturnType<typeof keepWatching>} Watched */

/**
 * Watches a feed, and keeps asking for it even if the server says there is none.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {ConnectionOptions} [options]
 */
export function keepWatching(id, signal, options) {
  const view = new View();
  let connection = new Connection(id, { ...options, view });
  const timer = setInterval(() => {
    if (connection.closeReason?.error === 'version') reportLoadFailure(); // the server is newer
    if (connection.state === 'gone') connection = new Connection(id, { ...options, view });
  }, RETRY_MS);
  onAbort(signal, () => {
    clearInterval(timer);
    connection.close();
  });
  return { view, isLive: () => connection.state === 'live', roomMs: () => connection.roomTimeMs };
}
