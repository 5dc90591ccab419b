/** What people have done in a cave here: the first clear, the par, the records and recent games. */
import { badge, button } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { matchList } from '../../widgets/matches/match_list.js';
import { playerName } from '../../widgets/player_name.js';
import { runButtons } from './cave.js';
import { parLine } from './par.js';

/** @import { FullCave, Stats } from './cave.js' */

/** @typedef {{rank: number, player: string, name: string, time_ms: number, score: number, match: string, finished_at: string}} Row */

const RECORDS_SHOWN = 5;
const GAMES_SHOWN = 5;

/** @param {Stats} stats */
export function firstClear({ first_clear: first, clears }) {
  if (!first) {
    return h(
      'section',
      { class: 'panel glowing cave-plaque' },
      icon('flag'),
      h('h2', {}, 'Nobody has cleared it here'),
      h('p', { class: 'muted' }, 'Be the first, and your name stays here for good.'),
    );
  }
  const time = h('a', { href: route(['replay', first.match]) }, formatDuration(first.time_ms));
  return h(
    'section',
    { class: 'panel glowing cave-plaque won' },
    icon('crown'),
    h('h2', {}, 'First clear'),
    h(
      'div',
      {},
      h('b', {}, playerName(first)),
      h('p', { class: 'muted' }, time, ` at difficulty ${first.level} · `, when(first.cleared_at)),
      clears > 1 && h('p', { class: 'muted' }, `${plural(clears - 1, 'other')} since`),
    ),
  );
}

/** @type {(row: Row, isMine: boolean) => HTMLElement} */
const recordRow = (row, isMine) =>
  h(
    'li',
    { class: isMine ? 'cave-run mine' : 'cave-run' },
    h('span', { class: 'cave-rank' }, row.rank),
    h(
      'div',
      {},
      h('b', {}, playerName(row), ' ', isMine && badge('You', 'amber')),
      h('p', { class: 'muted' }, `${formatNumber(row.score)} points · `, when(row.finished_at)),
    ),
    h('span', { class: 'cave-time' }, formatDuration(row.time_ms)),
    h('div', { class: 'cave-run-actions' }, runButtons(row.match, row.name)),
  );

/** @param {{items: Row[], me: Row | null}} board */
function recordList({ items, me }) {
  if (items.length === 0)
    return h(
      'p',
      { class: 'muted' },
      'No time is set at this difficulty. The top is there to take.',
    );
  const rows = me && me.rank > items.length ? [...items, me] : items;
  return h(
    'ol',
    { class: 'cave-runs' },
    rows.map((row) => recordRow(row, row.player === me?.player)),
  );
}

/** @type {(cave: FullCave, signal: AbortSignal) => {element: HTMLElement, show: (level: number) => void}} */
export function recordsPanel(cave, signal) {
  const element = h('section', { class: 'panel stack' });

  /** @param {number} level */
  function show(level) {
    if (!cave.playable) return;
    const board = route(['leaderboards', 'cave', cave.set, cave.number], { level, by: 'time' });
    const list = h('div');
    fill(
      element,
      h(
        'div',
        { class: 'row spread' },
        h('h2', {}, 'Records'),
        cave.sets.length > 0 && button('Leaderboard', board, 'small'),
      ),
      h('span', { class: 'label' }, `By time, at difficulty ${level}`),
      parLine(cave, level, signal),
      list,
    );
    api.get(`api/leaderboards/caves/${cave.key}`, { level, by: 'time', limit: RECORDS_SHOWN }).then(
      (answer) => fill(list, recordList(answer)),
      ({ message }) => fill(list, h('p', { class: 'error-text' }, `No records: ${message}`)),
    );
  }

  return { element, show };
}

/** @param {FullCave} cave */
export function recentGames({ key }) {
  const section = h('section', { class: 'stack' }, h('h2', {}, 'Recent games'));
  const games = matchList({
    limit: GAMES_SHOWN,
    empty: () => h('p', { class: 'muted' }, 'Nobody has played it here yet.'),
    onPage: (before) => games.load({ cave: key, before }),
  });
  void games.load({ cave: key });
  section.append(games.element);
  return section;
}
