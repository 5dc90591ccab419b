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
 * @param {(items: any[], answer: any) => Child} options.render
 * @param {(offset: number) => void} options.onPage
 * @param {() => Child} [options.empty] What stands in for no items.
 */
export function pagedList({ path, limit, render, onPage, empty = nothingFound }) {
  const element = h('div', { class: 'stack' });
  let latest = 0;

  /** Gives the answer, unless that failed or was overtaken.
   * @type {(query: Record<string, string>, offset: number) => Promise<any>} */
  async function load(query, offset) {
    const request = ++latest;
    try {
      const answer = await api.get(path, { ...query, offset, limit });
      if (request !== latest) return undefined;
      const { items, total } = answer;
      // A link can name a page that is no longer there.
      if (offset > 0 && offset >= total) onPage(Math.max(0, Math.ceil(total / limit) - 1) * limit);
      else
        fill(
          element,
          items.length ? render(items, answer) : empty(),
          pager({ offset, limit, total }, onPage),
        );
      return answer;
    } catch (error) {
      const retry = button('Try again', () => load(query, offset));
      if (request === latest)
        fill(element, notice('Could not load', /** @type {Error} */ (error).message, retry));
      return undefined;
    }
  }

  return { element, load };
}
