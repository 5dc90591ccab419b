/** The ratings, for race or for versus. */
import { button, notice, segmented } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatNumber } from '../../lib/format.js';
import { quickMatch } from '../../session/rooms.js';
import { leaderboard } from '../../widgets/leaderboard/board.js';
import { ratingFigure } from '../../widgets/rating.js';

const PAGE_SIZE = 10;
const GAMES = { race: 'race', versus: 'versus match' };

/** @type {(mode: 'race' | 'versus', me: string | undefined) => HTMLElement} */
const board = (mode, me) =>
  leaderboard({
    path: 'api/leaderboards/ratings',
    query: { mode },
    limit: PAGE_SIZE,
    me,
    columns: [
      { label: 'Rating', value: ratingFigure },
      { label: 'Games', value: ({ games }) => formatNumber(games), minor: true },
    ],
    empty: () =>
      notice(
        'No ratings yet',
        `A ${GAMES[mode]} with no bots in it gives everyone a rating.`,
        button(`Find a ${GAMES[mode]}`, () => quickMatch(mode), 'small'),
      ),
  });

/** @param {string | undefined} me */
export function ratings(me) {
  const shown = h('div', {}, board('race', me));
  /** @type {['race' | 'versus', string][]} */
  const modes = [
    ['race', 'Race'],
    ['versus', 'Versus'],
  ];
  return [segmented('Mode', modes, 'race', (mode) => fill(shown, board(mode, me))), shown];
}
