/** What the pages with several boards share. */
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { navigate, route } from '../../session/router.js';
import { leaderboard } from '../../widgets/leaderboard/board.js';
import { chooseCave } from '../../widgets/picker/choose.js';

/** @import { Titled } from './boards.js' */

const PAGE_SIZE = 6;

/** @type {(cave: {set: string, number: number}, query: import('../../session/router.js').Query) => string} */
export const caveRoute = ({ set, number }, query) =>
  route(['leaderboards', 'cave', set, number], query);

/** @type {(from: {set: string, level: number}, signal: AbortSignal) => HTMLElement} */
export const findButton = (from, signal) =>
  button(
    [icon('crown'), 'Find a cave'],
    () => chooseCave(from, signal, (cave, level) => navigate(caveRoute(cave, { level }))),
    'board-find',
  );

/** @param {Titled} board */
export function boardPanel(board) {
  const { element, loaded } = leaderboard(board, {
    limit: PAGE_SIZE,
    pageKey: board.id,
    podium: true,
  });
  const heading = h(
    'header',
    {},
    icon(board.icon),
    h('h2', {}, h('a', { href: board.href }, board.title)),
    h('p', { class: 'muted' }, board.lead),
  );
  return {
    element: h(
      'section',
      { class: 'panel glowing stack board-panel', 'data-board': board.id },
      heading,
      element,
    ),
    loaded,
  };
}
