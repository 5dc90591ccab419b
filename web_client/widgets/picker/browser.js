/** Sets on one side and caves on the other, for the Caves page and for choosing a room's cave. */
import { badge } from '../../lib/components.js';
import { h, useStyles } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { caveName } from '../../session/documents.js';
import { pagedList, searchBox } from '../paged_list.js';
import { caveThumbnail } from './thumbnail.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Cave } from '../../session/documents.js' */

/**
 * @typedef {object} CaveSet
 * @property {string} id
 * @property {string} name
 * @property {string} author
 * @property {string} description
 * @property {string} story
 * @property {number} caves
 * @property {number} playable
 *
 * @typedef {object} Selection
 * @property {string} set Ignored during a search, which covers every set.
 * @property {string} q
 * @property {number} offset
 * @property {number} level
 */

useStyles(new URL('picker.css', import.meta.url));

const SETS_PER_PAGE = 12;
const CAVES_PER_PAGE = 24;

/** @type {(selection: Selection, choose: (id: string) => void) => {element: HTMLElement, mark: () => void}} */
function setList(selection, choose) {
  let q = '';
  /** @param {CaveSet} set */
  const row = ({ id, name, author, caves }) =>
    h(
      'button',
      { class: 'set-row', value: id, onclick: () => choose(id) },
      h('b', { class: 'clip' }, name || id),
      h('span', { class: 'muted clip' }, plural(caves, 'cave'), author && ` · ${author}`),
    );
  const list = pagedList({
    path: 'api/sets',
    limit: SETS_PER_PAGE,
    render: (sets) => h('div', { class: 'set-rows' }, sets.map(row)),
    onPage: load,
  });
  function mark() {
    for (const item of list.element.querySelectorAll('button[value]')) {
      const chosen = !selection.q && item.getAttribute('value') === selection.set;
      item.setAttribute('aria-pressed', String(chosen));
    }
  }
  /** @param {number} offset */
  function load(offset) {
    list.load({ q }, offset).then(mark);
  }
  const search = searchBox('Find a set', q, (text) => {
    q = text;
    load(0);
  });
  load(0);
  return { element: h('div', { class: 'picker-sets stack' }, search, list.element), mark };
}

/** @type {(cave: Cave, selection: Selection, note: Child, onclick: () => void) => HTMLElement} */
function caveCard(cave, { q, level }, note, onclick) {
  const about = q ? [cave.set_name, cave.author] : [cave.hint || cave.author];
  return h(
    'button',
    { class: 'card cave-card', onclick, 'data-key': `${cave.set} ${cave.number}` },
    cave.playable
      ? caveThumbnail(cave, level)
      : h('span', { class: 'thumbnail cave-refusal' }, badge('Not playable', 'bad'), cave.reason),
    h(
      'span',
      { class: 'cave-card-text' },
      h('span', { class: 'cave-number' }, cave.number),
      h('b', { class: 'clip' }, caveName(cave)),
      cave.intermission && badge('Bonus', 'cyan'),
      h('span', { class: 'cave-note muted clip' }, note || about.filter(Boolean).join(' · ')),
    ),
  );
}

/**
 * @param {Selection} selection Changed in place as the player browses.
 * @param {object} options
 * @param {(cave: Cave) => void} options.onPick
 * @param {Child} [options.header] Shown above the caves.
 * @param {() => Promise<void>} [options.prepare] Awaited before the caves of a selection are shown.
 * @param {(cave: Cave) => Child} [options.noteOf] A line for a cave's card.
 */
export function createBrowser(selection, { onPick, header, prepare, noteOf }) {
  const sets = setList(selection, (set) => {
    search.value = '';
    select({ set, q: '', offset: 0 });
  });
  const search = searchBox('Search every cave and author', selection.q, (q) =>
    select({ q, offset: 0 }),
  );
  /** @param {Cave} cave */
  const card = (cave) => caveCard(cave, selection, noteOf?.(cave), () => onPick(cave));
  const caves = pagedList({
    path: 'api/caves',
    limit: CAVES_PER_PAGE,
    render: (items) => h('div', { class: 'cards cave-cards' }, items.map(card)),
    onPage: (offset) => select({ offset }).then(() => search.scrollIntoView({ block: 'nearest' })),
  });

  /** @param {Partial<Selection>} change */
  async function select(change) {
    Object.assign(selection, change);
    sets.mark();
    await prepare?.();
    const { q, set, offset } = selection;
    await caves.load(q ? { q } : { set }, offset);
  }

  select({});
  const main = h('div', { class: 'stack' }, search, header, caves.element);
  return { element: h('div', { class: 'picker', 'data-menu': true }, sets.element, main), select };
}
