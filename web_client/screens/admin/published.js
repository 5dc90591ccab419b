import { confirmed, panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { adminApi } from '../../session/admin.js';
import { line, liveList } from './list.js';

export const PUBLISHED_SET = 'community';

/** @param {{offset: number, limit: number}} paging The set exists only while it has caves. */
async function load(paging) {
  const { items } = await adminApi.get('api/sets', { q: PUBLISHED_SET });
  const exists = items.some((/** @type {{id: string}} */ set) => set.id === PUBLISHED_SET);
  return exists
    ? adminApi.get('api/caves', { set: PUBLISHED_SET, ...paging })
    : { items: [], total: 0 };
}

/** @type {(cave: {number: number, name: string}, onDone: () => unknown) => HTMLElement} */
export function removeCaveButton({ number, name }, onDone) {
  const remove = () => adminApi.delete(`api/admin/published/${number}`).then(onDone);
  return confirmed(
    'Remove',
    name,
    'Nobody can choose it any more. Its replays still play.',
    remove,
  );
}

/** @param {() => Promise<void>} refresh */
export function publishedPanel(refresh) {
  /** @param {{number: number, name: string, author: string}} cave */
  function row({ number, name, author }) {
    const action = removeCaveButton({ number, name }, refresh);
    return h('li', {}, line(h('b', {}, name), `by ${author}`, action));
  }
  const list = liveList({
    load,
    empty: 'No player has published a cave.',
    row,
  });
  return { ...list, element: panel('Published caves', list.element) };
}
