/** Sets on one side and caves on the other, for the Caves page and for choosing a room's cave. */
import { h } from '../../lib/dom.js';
import { caveList, showsOneSet } from './cave_list.js';
import { NO_SEARCH } from './listing.js';
import { setList } from './set_list.js';

/**
 * Nothing is listed until the first `select`.
 * @param {import('./listing.js').Selection} selection Changed in place as the player browses.
 * @param {import('./cave_list.js').CaveListOptions} options
 * @param {{search: import('./set_list.js').SetSearch, onSearch: () => void}} [setOptions]
 */
export function createBrowser(selection, options, setOptions) {
  const sets = setList({
    ...setOptions,
    chosen: () => (showsOneSet(selection) ? selection.set : ''),
    onChoose: ({ id }) => caves.select({ ...NO_SEARCH, set: id, offset: 0 }),
  });
  const caves = caveList(selection, {
    ...options,
    async prepare() {
      sets.mark();
      await options.prepare?.();
    },
  });
  return {
    element: h('div', { class: 'picker', 'data-menu': true }, sets.element, caves.element),
    select: caves.select,
    reloadSets: sets.load,
  };
}
