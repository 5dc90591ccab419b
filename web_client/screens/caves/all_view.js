/** `#/caves/all` and `#/caves/uncleared`: the caves of every set that fit a search. */
import { notice } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { caveRoute } from '../../widgets/cave_link.js';
import { caveList } from '../../widgets/picker/cave_list.js';
import { setName } from '../../widgets/picker/listing.js';
import { keepInUrl } from './view.js';

/** @import { CaveListOptions } from '../../widgets/picker/cave_list.js' */
/** @import { CaveSet, ListedCave } from '../../widgets/picker/listing.js' */
/** @import { CreateView, ViewContext } from './view.js' */

const AUTHORS_SETS = 12;

/** @type {(context: ViewContext, options: Partial<CaveListOptions>) => ReturnType<typeof caveList>} */
function listOfAll({ selection, signal }, options) {
  selection.set = '';
  return caveList(selection, {
    ...options,
    actionOf: (cave) => caveRoute(cave, selection.level),
    // On a phone they would push the caves off the screen.
    showFilters: matchMedia('(min-width: 861px)').matches,
    async prepare() {
      keepInUrl(selection, signal);
      await options.prepare?.();
    },
  });
}

/** @type {(author: string, sets: {items: CaveSet[], total: number}) => HTMLElement} */
const authorsSets = (author, { items, total }) =>
  h(
    'section',
    { class: 'panel stack tight' },
    h('h2', {}, `Sets by ${author}`),
    h(
      'p',
      { class: 'archive-sets' },
      items.map((set) => h('a', { href: route(['caves'], { set: set.id }) }, setName(set))),
      total > items.length &&
        h('a', { href: route(['caves'], { set: items[0].id, sets_q: author }) }, `All ${total}…`),
    ),
  );

/** @type {CreateView} */
export function allCavesView(context) {
  const header = h('div', { hidden: true });

  async function prepare() {
    const { author } = context.selection;
    const sets =
      author && (await api.get('api/sets', { author, limit: AUTHORS_SETS }).catch(() => null));
    if (author !== context.selection.author) return;
    header.hidden = !sets?.total;
    fill(header, !header.hidden && authorsSets(author, sets));
  }

  const list = listOfAll(context, { header, prepare, always: { distinct: '1' } });
  return { element: list.element, show: () => list.select({}) };
}

/** @param {ListedCave} cave */
function solversVerdict({ solved }) {
  if (solved === null) return 'The solver has not tried';
  return solved
    ? h('span', { class: 'cave-best' }, icon('bot'), 'It can be done')
    : h('span', { class: 'cave-best archive-unsolved' }, icon('skull'), 'The solver found no way');
}

/** @type {(cleared: number, all: number) => HTMLElement} */
const conquest = (cleared, all) =>
  h(
    'section',
    { class: 'panel archive-conquest' },
    icon('flag'),
    h('h2', {}, `${plural(all - cleared, 'cave')} that nobody has cleared`),
    h(
      'p',
      { class: 'muted' },
      'Be the first to reach the exit, at any difficulty, and your name stays on the cave for good. ',
      `Cleared so far: ${formatNumber(cleared)} of ${formatNumber(all)}.`,
    ),
    h('progress', { max: all || 1, value: cleared, 'aria-label': 'Caves cleared' }),
  );

/** @type {CreateView} */
export function unclearedView(context) {
  const counted = { playable: '1', distinct: '1' };
  const banner = h('div');
  const list = listOfAll(context, {
    always: { ...counted, cleared: 'nobody' },
    noteOf: solversVerdict,
    empty: () => notice('Every cave has been cleared', 'The records are still there to be broken.'),
  });

  /** @param {string} cleared */
  const count = async (cleared) =>
    (await api.get('api/caves', { ...counted, cleared, limit: 1 })).total;
  async function showBanner() {
    const [cleared, all] = await Promise.all([count('anyone'), count('')]);
    fill(banner, conquest(cleared, all));
  }

  return {
    element: h('div', { class: 'stack' }, banner, list.element),
    // The list reports a failure for both.
    show: () => Promise.all([list.select({}), showBanner().catch(() => {})]),
  };
}
