import { fill, h } from '../../lib/dom.js';
import { api } from '../../session/player.js';

/** Hidden, unless the server turns out to be unable to save. */
export function storageWarning() {
  const element = h('p', { class: 'storage-warning', role: 'alert', hidden: true });
  /** @param {{storage: {ok: boolean, error: string | null}}} info */
  function show({ storage }) {
    if (storage.ok) return;
    element.hidden = false;
    fill(
      element,
      h('b', {}, 'This server cannot save games at the moment'),
      ` (${storage.error}). You can play, but new results and replays will not be kept.`,
    );
  }
  // If the server is out of reach, the screen's own list says so.
  api.get('api/info').then(show, () => {});
  return element;
}
