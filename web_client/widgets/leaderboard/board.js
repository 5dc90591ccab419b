/** One leaderboard: a paged table of players. */
import { LEVELS, badge } from '../../lib/components.js';
import { h, useStyles } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { settings } from '../../session/settings.js';
import { pagedList } from '../paged_list.js';
import { playerName } from '../player_name.js';

/** @import { Child } from '../../lib/dom.js' */

/**
 * @typedef {object} Column
 * @property {string} label
 * @property {(entry: any) => Child} value
 * @property {boolean} [minor] Left out where there is little room.
 */

useStyles(new URL('leaderboards.css', import.meta.url));

/** @param {URLSearchParams} query */
export const levelOf = (query) =>
  LEVELS.find((level) => level === Number(query.get('level'))) ?? settings.level;

/** @returns {Promise<string | undefined>} Without it a board only lacks its "You". */
export const ownPlayerId = () =>
  api.get('api/me').then(
    ({ player }) => player,
    () => undefined,
  );

/**
 * @param {object} options
 * @param {string} options.path
 * @param {Record<string, string>} options.query
 * @param {Column[]} options.columns After rank and name.
 * @param {number} options.limit
 * @param {string | undefined} options.me
 * @param {() => Child} options.empty
 */
export function leaderboard({ path, query, columns, limit, me, empty }) {
  /** @param {Column} column */
  const classOf = ({ minor }) => (minor ? 'number board-minor' : 'number');
  /** @param {{rank: number, name: string, player: string}} entry */
  const row = (entry) =>
    h(
      'tr',
      { class: entry.player === me && 'mine' },
      h('td', { class: 'board-rank' }, entry.rank === 1 && icon('crown'), entry.rank),
      h(
        'th',
        { scope: 'row' },
        h(
          'div',
          { class: 'name-cell' },
          playerName(entry),
          entry.player === me && badge('You', 'amber'),
        ),
      ),
      columns.map((column) => h('td', { class: classOf(column) }, column.value(entry))),
    );
  const head = () =>
    h(
      'tr',
      {},
      h('th', { class: 'board-rank' }, 'Rank'),
      h('th', {}, 'Player'),
      columns.map((column) => h('th', { class: classOf(column) }, column.label)),
    );
  const list = pagedList({
    path,
    limit,
    empty,
    render: (entries) =>
      h('table', { class: 'table' }, h('thead', {}, head()), h('tbody', {}, entries.map(row))),
    onPage: (offset) => list.load(query, offset),
  });
  list.element.classList.add('board-list');
  list.load(query, 0);
  return list.element;
}
