/** The best attempts to save one game. */
import { badge } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { route } from '../../session/router.js';
import { playerName } from '../player_name.js';
import { figure } from './words.js';

/** @import { Rescues, Row } from './words.js' */

/**
 * @param {Rescues} rescues
 * @param {{limit?: number, shown?: string}} [options] Your own row is there despite the `limit`.
 *   `shown` is the player whose attempt is being watched.
 */
export function rescueBoard({ match, mode, items, me }, { limit = Infinity, shown } = {}) {
  /** @param {Row} row */
  const line = (row) =>
    h(
      'li',
      { class: row.player === me?.player && 'mine' },
      h(
        'a',
        {
          href: route(['rescue', match, row.player]),
          title: 'Watch this attempt',
          'aria-current': row.player === shown && 'true',
        },
        h('b', { class: 'rescue-rank' }, row.rank),
        playerName(row, { link: false }),
        row.saved && badge('Saved', 'good'),
        h('span', { class: 'rescue-figure' }, figure(mode, row)),
        icon('play'),
      ),
    );
  const rows = items.filter(({ rank }) => rank <= limit || rank === me?.rank);
  return rows.length
    ? h('ol', { class: 'rescue-board', 'aria-label': 'Best attempts' }, rows.map(line))
    : h('p', { class: 'muted' }, 'No attempts on the board yet.');
}
