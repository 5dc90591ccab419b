/** `#/leaderboards`: the rankings, or with `/cave/SET/N` those of one cave. */
import { mountCaveBoard } from '../../widgets/leaderboard/cave_board.js';
import { mountOverview } from './overview.js';

export const title = 'Leaderboards';

/** @param {import('../../session/router.js').ScreenContext} context */
export const mount = (context) =>
  context.args[0] === 'cave' ? mountCaveBoard(context) : mountOverview(context);
