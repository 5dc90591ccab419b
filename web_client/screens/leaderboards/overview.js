/** `#/leaderboards?set=&level=`: ratings, a set's speedruns, and the way to its caves' boards. */
import { button, field, levelPicker } from '../../lib/components.js';
import { pageHeader, panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { navigate, replaceQuery, route } from '../../session/router.js';
import { levelOf, ownPlayerId } from '../../widgets/leaderboard/board.js';
import { storageWarning } from '../../widgets/matches/storage_warning.js';
import { pagedList } from '../../widgets/paged_list.js';
import { chooseCave } from '../../widgets/picker/choose.js';
import { caveThumbnail } from '../../widgets/picker/thumbnail.js';
import { ratings } from './ratings.js';
import { expeditions, speedruns } from './speedruns.js';

/** @import { Cave } from '../../session/documents.js' */

/** @typedef {{set: string, level: number}} Selection */

const CAVES_TO_A_PAGE = 24;
/** The most that the API gives at once. "Find a cave" reaches the rest. */
const SETS_OFFERED = 200;

/** @type {(cave: Cave, level: number) => string} */
const boardOf = ({ set, number }, level) => route(['leaderboards', 'cave', set, number], { level });

/** @param {Selection} selection */
function caveLinks({ set, level }) {
  /** @param {Cave} cave */
  const card = (cave) =>
    h(
      'a',
      { class: 'card board-card', href: boardOf(cave, level) },
      caveThumbnail(cave, level),
      h('span', { class: 'clip' }, h('b', {}, cave.number), ' ', caveName(cave)),
    );
  const list = pagedList({
    path: 'api/caves',
    limit: CAVES_TO_A_PAGE,
    render: (caves) =>
      h('div', { class: 'cards board-cards' }, caves.filter((cave) => cave.playable).map(card)),
    onPage: (offset) => list.load({ set }, offset),
  });
  list.load({ set }, 0);
  return list.element;
}

/** @type {(wanted: string | null) => Promise<{id: string, name: string}[]>} */
async function loadSets(wanted) {
  /** @type {{items: {id: string, name: string}[]}} */
  const { items } = await api.get('api/sets', { limit: SETS_OFFERED });
  if (!wanted || items.some(({ id }) => id === wanted)) return items;
  return [await api.get(`api/sets/${encodeURIComponent(wanted)}`), ...items];
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mountOverview({ root, query, signal }) {
  const [sets, me] = await Promise.all([loadSets(query.get('set')), ownPlayerId()]);
  const first = sets.find(({ id }) => id === query.get('set')) ?? sets[0];
  const selection = { set: first.id, level: levelOf(query) };
  const runs = h('div');
  const caves = h('div');

  function show() {
    fill(runs, speedruns(selection, me));
    fill(caves, caveLinks(selection));
  }

  /** @param {Partial<Selection>} change */
  function choose(change) {
    replaceQuery(Object.assign(selection, change));
    show();
  }

  const setPicker = h(
    'select',
    { class: 'board-sets', onchange: () => choose({ set: setPicker.value }) },
    sets.map(({ id, name }) => h('option', { value: id, selected: id === first.id }, name || id)),
  );
  const find = () => chooseCave(selection, signal, (cave, level) => navigate(boardOf(cave, level)));
  fill(
    root,
    pageHeader(
      'Leaderboards',
      'Bots and taken-over replays are kept out.',
      button([icon('crown'), 'Find a cave'], find, 'board-find'),
      field('Set', setPicker),
      levelPicker(selection.level, (level) => choose({ level })),
    ),
    storageWarning(),
    h('div', { class: 'board-pair' }, panel('Ratings', ratings(me)), panel('Speedruns', runs)),
    panel('Expedition speedruns', expeditions(me)),
    h('section', { class: 'stack' }, h('h2', {}, 'By cave'), caves),
  );
  show();
}
