/** Caves under a search box and filters: those of one set, or all that fit. */
import { button, notice, toast } from '../../lib/components.js';
import { h, setText } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { ApiError } from '../../net/api.js';
import { api } from '../../session/player.js';
import { loadMedals, medalIcon } from '../medals/medals.js';
import { pagedList } from '../paged_list.js';
import { caveCard } from './cave_card.js';
import { filterBar } from './filters.js';
import { NO_SEARCH, isSearching, searchQuery } from './listing.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { ListedCave, Selection } from './listing.js' */

/**
 * @typedef {object} CaveListOptions
 * @property {(cave: ListedCave) => string | (() => void)} actionOf A URL or a function.
 * @property {Child} [header] Shown above the caves.
 * @property {() => Promise<void>} [prepare] Awaited before the caves of a selection are shown.
 * @property {(cave: ListedCave) => Child} [noteOf] A line for a cave's card.
 * @property {Record<string, string>} [always] Terms of every search.
 * @property {boolean} [showFilters] From the start.
 * @property {() => Child} [empty] What stands in for no caves, unless a search is to blame.
 */

const CAVES_PER_PAGE = 24;

/** @param {Selection} selection */
export const showsOneSet = (selection) => Boolean(selection.set) && !isSearching(selection);

/** @type {(cards: HTMLElement[], caves: ListedCave[], level: number) => Promise<void>} */
async function pinMedals(cards, caves, level) {
  const keys = caves.filter(({ cleared_by_me }) => cleared_by_me).map(({ key }) => key);
  if (keys.length === 0) return;
  const { items } = await loadMedals({ caves: keys, level });
  caves.forEach((cave, i) => {
    const medal = items.find(({ key }) => key === cave.key)?.medal;
    if (medal) cards[i].append(h('span', { class: 'cave-medal' }, medalIcon(medal)));
  });
}

/**
 * @param {Selection} selection Changed in place as the player browses.
 * @param {CaveListOptions} options
 */
export function caveList(selection, options) {
  const { actionOf, header, prepare, noteOf, always = {}, showFilters = false, empty } = options;
  /** @returns {Record<string, string>} */
  const query = () =>
    showsOneSet(selection) ? { set: selection.set } : { ...searchQuery(selection), ...always };

  async function onRandom() {
    try {
      const action = actionOf(await api.get('api/caves/random', query()));
      if (typeof action === 'string') location.assign(action);
      else action();
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      toast('No playable cave fits.');
    }
  }

  const filters = filterBar(selection, {
    onChange: (change) => select({ ...change, offset: 0 }),
    onRandom,
    always,
    open: showFilters,
  });

  /** @param {ListedCave} cave */
  const card = (cave) =>
    caveCard(cave, {
      level: selection.level,
      inSet: showsOneSet(selection),
      action: actionOf(cave),
      note: noteOf?.(cave),
    });
  const showAll = () => select({ ...NO_SEARCH, offset: 0 });
  const nothingFound = () =>
    notice('Nothing found', 'Try fewer words, or fewer filters.', button('Start afresh', showAll));
  const found = h('p', { class: 'muted cave-total', role: 'status' });
  const caves = pagedList({
    path: 'api/caves',
    limit: CAVES_PER_PAGE,
    render(items) {
      const cards = items.map(card);
      pinMedals(cards, items, selection.level).catch(() => {}); // the caves can be played without
      return h('div', { class: 'cards cave-cards' }, cards);
    },
    onPage: (offset) =>
      select({ offset }).then(() => filters.element.scrollIntoView({ block: 'nearest' })),
    empty: () => (empty && !isSearching(selection) ? empty() : nothingFound()),
  });

  /** @param {Partial<Selection>} change */
  async function select(change) {
    Object.assign(selection, change);
    filters.show();
    await prepare?.();
    const total = (await caves.load(query(), selection.offset))?.total;
    // A cave that several sets hold counts once here, but once for each in the page's heading.
    const noun = always?.distinct && total !== 1 ? 'different cave' : 'cave';
    setText(found, total && !showsOneSet(selection) ? plural(total, noun) : '');
  }

  const element = h('div', { class: 'stack' }, filters.element, header, found, caves.element);
  return { element, select };
}
