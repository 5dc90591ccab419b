/** `#/daily`: today's generated cave, with its leaderboard. */
import { mountCaveBoard } from '../../widgets/leaderboard/cave_board.js';

export const title = 'Daily cave';

/** @param {import('../../session/router.js').ScreenContext} context */
export const mount = (context) => mountCaveBoard({ ...context, args: ['cave', 'daily', '1'] });
