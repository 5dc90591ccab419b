/** `#/caves?set=&q=&offset=&level=`: set by set, with this player's bests. */
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { createBrowser } from '../../widgets/picker/browser.js';
import { showsOneSet } from '../../widgets/picker/cave_list.js';
import { offsetOf } from '../../widgets/picker/listing.js';
import { caveDialog } from './cave_dialog.js';
import { loadProgress } from './progress.js';
import { setHeader } from './set_header.js';
import { keepInUrl } from './view.js';

/** @import { Best } from './progress.js' */

/** @param {Best | undefined} best */
const bestLine = (best) =>
  best &&
  h(
    'span',
    { class: 'cave-best' },
    icon('check'),
    `Best ${formatNumber(best.score)} · ${formatDuration(best.time_ms)}`,
  );

/** @type {import('./view.js').CreateView} */
export function setsView({ selection, query, catalog, signal }) {
  selection.set ||= catalog.play_set;
  const search = {
    q: query.get('sets_q') ?? '',
    sort: query.get('sets_sort') ?? '',
    offset: offsetOf(query.get('sets_offset')),
  };
  const header = h('div');
  /** @type {Best[]} Of the set shown. */
  let bests = [];
  let latest = 0;

  function remember() {
    const sets = { sets_q: search.q, sets_sort: search.sort, sets_offset: search.offset };
    keepInUrl({ ...selection, ...sets }, signal);
  }

  async function prepare() {
    const request = ++latest;
    remember();
    const { set: id, level } = selection;
    const [set, progress] = showsOneSet(selection)
      ? await Promise.all([
          api.get(`api/sets/${encodeURIComponent(id)}`).catch(() => null),
          loadProgress(id, level),
        ])
      : [];
    if (request !== latest) return;
    bests = progress?.bests ?? [];
    header.hidden = !set;
    fill(header, set && progress && setHeader(set, level, progress));
  }

  const browser = createBrowser(
    selection,
    {
      header,
      prepare,
      noteOf: (cave) => bestLine(bests.find((best) => best.cave === cave.number)),
      actionOf: (cave) => () => caveDialog(cave, selection.level),
    },
    { search, onSearch: remember },
  );
  const show = () => Promise.all([browser.select({}), latest > 1 && browser.reloadSets()]);
  return { element: browser.element, show };
}
