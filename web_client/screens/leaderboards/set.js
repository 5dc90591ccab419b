/** `#/leaderboards?set=&level=`: a set's totals and speedruns, and the way to its caves' boards. */
import { levelPicker, pageHeader } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { changeQuery, currentQuery, replaceQuery } from '../../session/router.js';
import { levelOf } from '../../widgets/leaderboard/board.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { pagedList } from '../../widgets/paged_list.js';
import { caveThumbnail } from '../../widgets/picker/thumbnail.js';
import { speedruns, totals } from './boards.js';
import { boardPanel, caveRoute, findButton } from './parts.js';

/** @import { Cave } from '../../session/documents.js' */

const CAVES_TO_A_PAGE = 24;

/** @param {import('./boards.js').Selection} selection */
function caveLinks({ set, level }) {
  /** @param {Cave} cave */
  const card = (cave) =>
    h(
      'a',
      { class: 'card board-card', href: caveRoute(cave, { level }) },
      caveThumbnail(cave, level),
      h('span', { class: 'clip' }, h('b', {}, cave.number), ' ', caveName(cave)),
    );
  const list = pagedList({
    path: 'api/caves',
    limit: CAVES_TO_A_PAGE,
    render: (caves) =>
      h('div', { class: 'cards board-cards' }, caves.filter((cave) => cave.playable).map(card)),
    onPage(offset) {
      changeQuery({ offset: offset || null });
      list.load({ set }, offset);
    },
  });
  list.load({ set }, Number(currentQuery().get('offset')) || 0);
  return list.element;
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mountSet({ root, query, signal }) {
  const set = await api.get(`api/sets/${encodeURIComponent(query.get('set') ?? '')}`);
  if (signal.aborted) return;
  const selection = { set: set.id, set_name: set.name || set.id, level: levelOf(query) };
  const runs = h('div', { class: 'board-pair' });
  const caves = h('div');

  function show() {
    const boards = set.playable > 1 ? [totals, speedruns] : [speedruns];
    fill(
      runs,
      boards.map((boardOf) => boardPanel(boardOf(selection)).element),
    );
    fill(caves, caveLinks(selection));
  }

  const picker = levelPicker(selection.level, (level) => {
    selection.level = level;
    replaceQuery({ set: set.id, level });
    show();
  });
  fill(
    root,
    pageHeader(
      selection.set_name,
      'The leaderboards of this set.',
      findButton(selection, signal),
      picker,
    ),
    storageWarning(),
    runs,
    h('section', { class: 'stack' }, h('h2', {}, 'By cave'), caves),
  );
  show();
}
