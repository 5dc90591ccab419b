/** `#/caves`, and `#/caves/all`, `/authors` and `/uncleared`: the ways into the archive. */
import { levelPicker, pageHeader } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { route, setTitle } from '../../session/router.js';
import { changeSettings, settings } from '../../session/settings.js';
import { selectionOf } from '../../widgets/picker/listing.js';
import { allCavesView, unclearedView } from './all_view.js';
import { authorsView } from './authors_view.js';
import { indexingProgress } from './indexing.js';
import { setsView } from './sets_view.js';

/** @import { IconName } from '../../lib/icons.js' */
/** @import { Catalog, CreateView } from './view.js' */

export const title = 'Caves';

/** @type {{path: string, label: string, symbol: IconName, create: CreateView}[]} */
const VIEWS = [
  { path: '', label: 'Sets', symbol: 'grid', create: setsView },
  { path: 'all', label: 'All caves', symbol: 'gem', create: allCavesView },
  { path: 'authors', label: 'Authors', symbol: 'pencil', create: authorsView },
  { path: 'uncleared', label: 'Uncleared', symbol: 'flag', create: unclearedView },
];

/** @param {(typeof VIEWS)[number]} current */
const tabs = (current) =>
  h(
    'nav',
    { class: 'archive-tabs', 'aria-label': 'Ways to browse' },
    VIEWS.map((view) =>
      h(
        'a',
        {
          href: route(view.path ? ['caves', view.path] : ['caves']),
          'aria-current': view === current && 'page',
        },
        icon(view.symbol),
        view.label,
      ),
    ),
  );

/** Where a cave was last picked, so that Back returns to that row of the list. */
let lastPlace = { fragment: '', y: 0 };

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [path = ''], query, signal }) {
  const chosen = VIEWS.find((view) => view.path === path);
  if (!chosen) throw new Error('There is no such page.');
  /** @type {{catalog: Catalog}} */
  const { catalog } = await api.get('api/info');
  if (signal.aborted) return;
  const selection = selectionOf(query, settings.level);
  const view = chosen.create({ selection, query, catalog, signal });

  const size = h('span');
  /** @param {Catalog} latest */
  const showSize = ({ caves, sets }) =>
    setText(size, `${plural(caves, 'cave')} in ${plural(sets, 'set')}`);
  showSize(catalog);
  const progress = indexingProgress(catalog, signal, (latest) => {
    showSize(latest);
    if (!latest.indexing) void view.show();
  });
  const levels = levelPicker(selection.level, (level) => {
    changeSettings({ level });
    selection.level = level;
    void view.show();
  });
  root.classList.add('archive');
  if (path) setTitle(chosen.label);
  fill(root, pageHeader(title, size, levels), progress, tabs(chosen), view.element);
  root.addEventListener('click', () => (lastPlace = { fragment: location.hash, y: scrollY }));
  await view.show();
  if (!signal.aborted && lastPlace.fragment === location.hash) scrollTo(0, lastPlace.y);
}
