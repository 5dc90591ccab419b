/** One leaderboard: a paged table of players, with your own row wherever you rank. */
import { minerIcon } from '../../games/caves/painter/icons.js';
import { LEVELS, badge, button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatNumber, ordinal } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { changeQuery, currentQuery } from '../../session/router.js';
import { settings } from '../../session/settings.js';
import { pagedList } from '../paged_list.js';
import { playerName } from '../player_name.js';

/** @import { Child } from '../../lib/dom.js' */

/**
 * @typedef {object} Column
 * @property {string} label
 * @property {(entry: any) => Child} value
 * @property {'main' | 'minor' | 'actions'} [role] What the board is ranked by; left out where there
 *   is little room; buttons.
 *
 * @typedef {{rank: number, name: string, player: string, bot?: string}} Entry
 * @typedef {{items: Entry[], total: number, me: Entry | null, above: Entry | null}} Answer
 *
 * @typedef {object} Board
 * @property {string} path
 * @property {Record<string, string>} query
 * @property {Column[]} columns After rank and name.
 * @property {() => Child} empty
 *
 * @typedef {object} Presentation
 * @property {number} [limit]
 * @property {string} [pageKey] Where the URL's query keeps its page, for Back and a reload.
 * @property {boolean} [podium] The first three stand on one.
 */

const PODIUM_PLACES = 3;
const MOST_PAGES = 1_000_000;

/** @param {URLSearchParams} query */
export const levelOf = (query) =>
  LEVELS.find((level) => level === Number(query.get('level'))) ?? settings.level;

/** @type {(entry: Entry, me: Entry | null) => Child} */
const nameOf = (entry, me) =>
  h(
    'div',
    { class: 'name-cell' },
    playerName({ ...entry, hasPage: true }),
    entry.rank === me?.rank && badge('You', 'amber'),
  );

/** @type {(entries: Entry[], me: Entry | null, columns: Column[]) => HTMLElement} */
function podiumOf(entries, me, columns) {
  /** @type {(entry: Entry, role: Column['role']) => Child} */
  const valueOf = (entry, role) => columns.find((column) => column.role === role)?.value(entry);
  /** @param {Entry} entry */
  const place = (entry) =>
    h(
      'li',
      { 'data-rank': entry.rank },
      entry.rank === 1 && icon('crown'),
      nameOf(entry, me),
      minerIcon(entry.rank - 1, { miner: entry.bot ? 'robot' : '', animated: true }),
      h(
        'div',
        { class: 'board-step' },
        h('span', { class: 'board-place' }, ordinal(entry.rank)),
        h('b', {}, valueOf(entry, 'main')),
        valueOf(entry, 'actions'),
      ),
    );
  return h('ol', { class: 'board-podium' }, entries.map(place));
}

/**
 * @param {Entry[]} entries In order. A gap between two ranks is drawn as one.
 * @param {Entry | null} me
 * @param {Column[]} columns
 */
function tableOf(entries, me, columns) {
  /** @param {Column} column */
  const classOf = ({ role }) => `number ${role ? `board-${role}` : ''}`;
  /** @type {(entry: Entry, at: number) => HTMLElement} */
  const row = (entry, at) =>
    h(
      'tr',
      {
        class: entry.rank === me?.rank && 'mine',
        'data-rank': entry.rank,
        'data-gap': at > 0 && entries[at - 1].rank + 1 < entry.rank,
      },
      h('td', { class: 'board-rank' }, entry.rank === 1 && icon('crown'), formatNumber(entry.rank)),
      h('th', { scope: 'row' }, nameOf(entry, me)),
      columns.map((column) => h('td', { class: classOf(column) }, column.value(entry))),
    );
  const head = h(
    'tr',
    {},
    h('th', { class: 'board-rank' }, 'Rank'),
    h('th', {}, 'Player'),
    columns.map((column) => h('th', { class: classOf(column) }, column.label)),
  );
  return h('table', { class: 'table' }, h('thead', {}, head), h('tbody', {}, entries.map(row)));
}

/** The page, and your row and your next target if they are beyond it. @param {Answer} answer */
function withOwnRows({ items, me, above }) {
  if (!me || items.some(({ rank }) => rank === me.rank)) return items;
  const isTarget = above && above.rank > items[items.length - 1].rank;
  return [...items, ...(isTarget ? [above] : []), me].sort((a, b) => a.rank - b.rank);
}

/**
 * @param {Board} board
 * @param {Presentation} [presentation]
 * @returns {{element: HTMLElement, loaded: Promise<Answer | undefined>}} No answer means a failure,
 *   which the element shows.
 */
export function leaderboard({ path, query, columns, empty }, presentation = {}) {
  const { limit = 25, pageKey = 'page', podium = false } = presentation;

  /** @param {number} offset */
  function turnTo(offset) {
    changeQuery({ [pageKey]: offset > 0 && offset / limit + 1 });
    return list.load(query, offset);
  }

  /** @param {Answer} answer */
  function render(answer) {
    const { items, me } = answer;
    const raised = podium && items[0].rank === 1 ? items.slice(0, PODIUM_PLACES) : [];
    const rows = withOwnRows(answer).slice(raised.length);
    const isElsewhere = me && !items.some(({ rank }) => rank === me.rank);
    return [
      raised.length > 0 && podiumOf(raised, me, columns),
      rows.length > 0 && tableOf(rows, me, columns),
      isElsewhere &&
        button(
          'Go to my page',
          () => turnTo(Math.floor((me.rank - 1) / limit) * limit),
          'quiet small board-own-page',
        ),
    ];
  }

  const list = pagedList({
    path,
    limit,
    empty,
    render: (_, answer) => render(answer),
    onPage: turnTo,
  });
  list.element.classList.add('board-list');
  const page = Math.min(Math.floor(Number(currentQuery().get(pageKey))) || 1, MOST_PAGES);
  return { element: list.element, loaded: list.load(query, Math.max(0, page - 1) * limit) };
}
