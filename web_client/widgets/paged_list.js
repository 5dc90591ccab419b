/** A list from the API that is searched and paged. */
import { button, notice, pager } from '../lib/components.js';
import { fill, h } from '../lib/dom.js';
import { api } from '../session/player.js';

/** @import { Child } from '../lib/dom.js' */

const TYPING_PAUSE_MS = 200;

const nothingFound = () => notice('Nothing found', 'Try fewer words, or other ones.');

/** @type {(label: string, value: string, onSearch: (text: string) => void) => HTMLInputElement} */
export function searchBox(label, value, onSearch) {
  const input = h('input', {
    type: 'search',
    value,
    placeholder: label,
    'aria-label': label,
    maxlength: 100,
  });
  let timer = 0;
  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(() => input.isConnected && onSearch(input.value.trim()), TYPING_PAUSE_MS);
  });
  return input;
}

/**
 * @param {object} options
 * @param {string} options.path
 * @param {number} options.limit
 * @param {(items: any[]) => Child} options.render
 * @param {(offset: number) => void} options.onPage
 * @param {() => Child} [options.empty] What stands in for no items.
 */
export function pagedList({ path, limit, render, onPage, empty = nothingFound }) {
  const element = h('div', { class: 'stack' });
  let latest = 0;

  /** Or the offset to go to instead.
   * @type {(query: Record<string, string>, offset: number) => Promise<Child>} */
  async function content(query, offset) {
    try {
      const { items, total } = await api.get(path, { ...query, offset, limit });
      // A link can name a page that is no longer there.
      if (offset > 0 && offset >= total) return Math.max(0, Math.ceil(total / limit) - 1) * limit;
      return [items.length ? render(items) : empty(), pager({ offset, limit, total }, onPage)];
    } catch (error) {
      const retry = button('Try again', () => load(query, offset));
      return notice('Could not load', /** @type {Error} */ (error).message, retry);
    }
  }

  /** @type {(query: Record<string, string>, offset: number) => Promise<void>} */
  async function load(query, offset) {
    const request = ++latest;
    const children = await content(query, offset);
    if (request !== latest) return;
    if (typeof children === 'number') onPage(children);
    else fill(element, children);
  }

  return { element, load };
}
