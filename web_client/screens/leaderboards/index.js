/** `#/leaderboards`: the rankings, or with a further path one board of them. */
import { mountCaveBoard } from '../../widgets/leaderboard/cave_board.js';
import { mountOverview } from './overview.js';
import { mountExpeditions, mountSpeedruns } from './speedruns.js';

export const title = 'Leaderboards';

/** @type {Map<string, import('../../session/router.js').Screen['mount']>} */
const BOARDS = new Map([
  ['cave', mountCaveBoard],
  ['speedruns', mountSpeedruns],
  ['expedition', mountExpeditions],
]);

/** @param {import('../../session/router.js').ScreenContext} context */
export const mount = (context) => (BOARDS.get(context.args[0]) ?? mountOverview)(context);
