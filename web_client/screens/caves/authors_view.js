/** `#/caves/authors?q=&sort=&offset=`: everyone who made a cave here. */
import { segmented } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { route } from '../../session/router.js';
import { pagedList, searchBox } from '../../widgets/paged_list.js';
import { keepInUrl } from './view.js';

const AUTHORS_PER_PAGE = 60;

/** @type {[string, string][]} */
const ORDERS = [
  ['', 'Most caves'],
  ['name', 'A to Z'],
];

/** @param {{author: string, caves: number}} entry */
const card = ({ author, caves }) =>
  h(
    'a',
    { class: 'card archive-author', href: route(['caves', 'all'], { author }) },
    h('span', { class: 'archive-initial', 'aria-hidden': 'true' }, [...author][0]?.toUpperCase()),
    h('b', { class: 'clip', title: author }, author),
    h('span', { class: 'muted' }, plural(caves, 'cave')),
  );

/** @type {import('./view.js').CreateView} */
export function authorsView({ selection: { q, sort, offset }, signal }) {
  const state = { q, sort, offset };
  const list = pagedList({
    path: 'api/caves/authors',
    limit: AUTHORS_PER_PAGE,
    render: (items) => h('div', { class: 'cards archive-authors' }, items.map(card)),
    onPage: (to) => select({ offset: to }).then(() => tools.scrollIntoView({ block: 'nearest' })),
  });

  /** @param {Partial<typeof state>} change */
  function select(change) {
    keepInUrl(Object.assign(state, change), signal);
    return list.load({ name: state.q, sort: state.sort, distinct: '1' }, state.offset);
  }

  const tools = h(
    'div',
    { class: 'archive-author-tools' },
    searchBox('Find an author', q, (text) => select({ q: text, offset: 0 })),
    segmented('Sort by', ORDERS, sort, (order) => select({ sort: order, offset: 0 })),
  );
  return { element: h('div', { class: 'stack' }, tools, list.element), show: () => select({}) };
}
