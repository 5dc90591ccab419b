/** What the admin page's lists share. */
import { pager } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';

/** @import { Child } from '../../lib/dom.js' */

/** @typedef {{items: any[], total: number}} Page */
/** @typedef {{element: HTMLElement, refresh: () => Promise<void>}} Part */

const PAGE_SIZE = 20;

/**
 * A paged list that is redrawn only when it changes.
 * @param {object} options
 * @param {(paging: {offset: number, limit: number}) => Promise<Page>} options.load
 * @param {string} options.empty
 * @param {(item: any) => Child} options.row
 * @returns {Part}
 */
export function liveList({ load, empty, row }) {
  let offset = 0;
  const element = h('div', { class: 'stack' });
  /** @param {number} to */
  const turnTo = (to) => {
    offset = to;
    return refresh();
  };
  const draw = renderer(element, (/** @type {Page} */ page) => [
    page.items.length
      ? h('ul', { class: 'admin-list' }, page.items.map(row))
      : h('p', { class: 'muted' }, empty),
    pager({ offset, limit: PAGE_SIZE, total: page.total }, turnTo),
  ]);

  /** @returns {Promise<void>} */
  async function refresh() {
    const asked = offset;
    const page = await load({ offset, limit: PAGE_SIZE });
    if (asked !== offset) return;
    if (offset > 0 && offset >= page.total) await turnTo(offset - PAGE_SIZE);
    else draw(page);
  }
  return { element, refresh };
}

/** @type {(what: Child, detail: Child, ...actions: Child[]) => HTMLElement} */
export const line = (what, detail, ...actions) =>
  h(
    'div',
    { class: 'admin-line' },
    h('div', {}, what, ' ', h('span', { class: 'muted' }, detail)),
    h('div', { class: 'admin-actions' }, ...actions),
  );
