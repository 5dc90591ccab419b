/** Every set, a page at a time, with a search and an order. */
import { h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { api } from '../../session/player.js';
import { pagedList, searchBox } from '../paged_list.js';
import { choiceList } from './choice_list.js';
import { SORTS, setName, sortQuery } from './listing.js';

/** @import { CaveSet } from './listing.js' */

/** @typedef {{q: string, sort: string, offset: number}} SetSearch */

const SETS_PER_PAGE = 12;

/** @param {CaveSet} set */
const setFacts = ({ caves, credit, year }) =>
  [plural(caves, 'cave'), credit, year].filter(Boolean).join(' · ');

/**
 * @param {object} options
 * @param {() => string} options.chosen The id to mark, or ''.
 * @param {(set: CaveSet) => void} options.onChoose
 * @param {SetSearch} [options.search] Changed in place.
 * @param {() => void} [options.onSearch]
 */
export function setList({ chosen, onChoose, search = { q: '', sort: '', offset: 0 }, onSearch }) {
  /** @type {CaveSet | null} The set first chosen, which may be one of thousands, stays at hand. */
  let pinned = null;

  /** @param {CaveSet} set */
  const row = (set) =>
    h(
      'button',
      { type: 'button', class: 'set-row', value: set.id, onclick: () => onChoose(set) },
      h('b', { class: 'clip' }, setName(set)),
      h('span', { class: 'muted clip' }, setFacts(set)),
    );

  /** @param {CaveSet[]} sets */
  function render(sets) {
    const isUntouched = !search.q && !search.sort && !search.offset;
    const first = isUntouched && !sets.some(({ id }) => id === pinned?.id) && pinned;
    return h('div', { class: 'set-rows' }, first && row(first), sets.map(row));
  }

  const list = pagedList({
    path: 'api/sets',
    limit: SETS_PER_PAGE,
    render,
    onPage: (offset) => change({ offset }),
  });

  function mark() {
    for (const item of list.element.querySelectorAll('button[value]'))
      item.setAttribute('aria-pressed', String(item.getAttribute('value') === chosen()));
  }

  const load = () =>
    list.load({ q: search.q, ...sortQuery(search.sort) }, search.offset).then(mark);

  /** @param {Partial<SetSearch>} changed */
  function change(changed) {
    Object.assign(search, { offset: 0 }, changed);
    onSearch?.();
    void load();
  }

  async function begin() {
    const id = chosen();
    if (id) pinned = await api.get(`api/sets/${encodeURIComponent(id)}`).catch(() => null);
    await load();
  }

  const order = choiceList((sort) => change({ sort }));
  order.show([['', 'File order'], ...SORTS], search.sort);
  order.element.setAttribute('aria-label', 'Order of the sets');
  const find = searchBox('Find a set', search.q, (q) => change({ q }));
  void begin();
  const tools = h('div', { class: 'set-search' }, find, order.element);
  return { element: h('div', { class: 'picker-sets stack' }, tools, list.element), mark, load };
}
