/** Finding a player by name or id, for the host and those with a role. */
import { badge, showError } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { adminApi } from '../../session/admin.js';
import { searchBox } from '../paged_list.js';

/** @typedef {{player: string, name: string, guest: boolean}} Found */

/**
 * @param {string} path
 * @param {(found: Found) => import('../../lib/dom.js').Child} action What ends each row.
 * @param {string} [heading] If given, the list that comes without a search is shown under it.
 */
export function playerSearch(path, action, heading) {
  let text = '';
  /** @type {Found[]} */
  let items = [];
  const list = h('div', { class: 'stack tight moderation-found', 'aria-live': 'polite' });
  /** @param {Found} found */
  const row = (found) =>
    h(
      'li',
      { class: 'row' },
      h('b', { class: 'clip', dir: 'auto' }, found.name),
      found.guest && badge(`Guest ${found.player.slice(0, 4)}`),
      h('span', { class: 'moderation-end' }, action(found)),
    );
  const draw = renderer(list, () =>
    items.length > 0
      ? [
          !text && h('p', { class: 'label' }, heading),
          h('ul', { class: 'moderation-list' }, items.map(row)),
        ]
      : text && h('p', { class: 'muted' }, 'Nobody has such a name.'),
  );
  /** @type {unknown} */
  let context;

  async function refresh() {
    const asked = text;
    const found = asked || heading ? (await adminApi.get(path, { q: asked })).items : [];
    if (asked !== text) return;
    items = found;
    draw([items, text, context]);
  }

  const box = searchBox('Find a player', '', (typed) => {
    text = typed;
    refresh().catch(showError);
  });
  return {
    element: h('div', { class: 'stack tight' }, box, list),
    refresh,
    /** @param {unknown} latest All that `action` depends on besides the player. */
    redraw: (latest) => draw([items, text, (context = latest)]),
  };
}
