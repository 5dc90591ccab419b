/** Asking for a try in a qualifier or a premiere. */
import { Api } from '../../net/api.js';
import { currentSeat, gameRoute } from './seat.js';
import { apiPath } from './state.js';

let asking = 0;

/** The room of the last try closes as the next one opens, which is then no reason to leave. */
export const isAskingForTry = () => asking > 0;

/** @type {(id: string, cave: number, go: (route: string) => void) => Promise<void>} */
export async function goToTry(id, cave, go) {
  asking++;
  try {
    const { game } = await new Api(currentSeat(id)).post(apiPath(id, 'me/try'), { cave });
    go(gameRoute(id, game.room));
  } finally {
    asking--;
  }
}
