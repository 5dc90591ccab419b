/** How far the server is with reading the host's files. */
import { h, setText } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';
import { poll } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';

/** @import { Catalog } from './view.js' */

const POLL_MS = 1000;

/** @type {(catalog: Catalog, signal: AbortSignal, onChange: (latest: Catalog) => void) => HTMLElement | null} */
export function indexingProgress(catalog, signal, onChange) {
  if (!catalog.indexing) return null;
  const bar = h('progress', { 'aria-label': 'Files read' });
  const text = h('p', { class: 'muted' });
  const element = h(
    'div',
    { class: 'panel archive-indexing' },
    h('h2', {}, 'Digging out the archive'),
    bar,
    text,
  );
  const polling = new AbortController();
  signal.addEventListener('abort', () => polling.abort());

  /** @param {Catalog} latest */
  function show({ files_read, files }) {
    if (files > 0) Object.assign(bar, { max: files, value: files_read });
    const read = `${formatNumber(files_read)} of ${plural(files, 'file')} read`;
    setText(text, `${read}. What is here already can be played.`);
  }

  show(catalog);
  void poll(polling.signal, POLL_MS, async () => {
    const info = await api.get('api/info').catch(() => null);
    if (!info || polling.signal.aborted) return;
    show(info.catalog);
    onChange(info.catalog);
    if (info.catalog.indexing) return;
    polling.abort();
    element.remove();
  });
  return element;
}
