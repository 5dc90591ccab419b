/** The room of an attempt to save a game: its goal above the cave, and each attempt's verdict. */
import { LEAVE, RETRY } from '../../games/messages.js';
import { fill, h, setText } from '../../lib/dom.js';
import { isolate } from '../../lib/format.js';
import { patiently } from '../../net/patiently.js';
import { api } from '../../session/player.js';
import { navigate, route } from '../../session/router.js';
import { choice, choices, roomPanel } from '../room/panel.js';
import { rescueBoard } from './board.js';
import { figure, goal, rescuesPath } from './words.js';

/** @import { Rescue, RescueResult } from '../../session/documents.js' */
/** @import { Flow, Situation } from '../room/flows.js' */
/** @import { Rescues } from './words.js' */

const ROWS_IN_PANEL = 3;

/** @param {Situation} now */
const rescueOf = ({ room }) => /** @type {Rescue} */ (room.rescue);

/** @type {(rescue: Rescue, result: RescueResult) => HTMLElement} With the board as it is now. */
function standing({ match, mode, stored }, result) {
  const board = h('div', { class: 'rescue-top' });
  if (stored?.saved === 'no') {
    fill(board, h('p', { class: 'error-text' }, `This attempt was not kept: ${stored.error}`));
  } else if (stored?.saved !== 'pending') {
    api.get(rescuesPath(match)).then(
      (rescues) => fill(board, rescueBoard(rescues, { limit: ROWS_IN_PANEL })),
      (error) => fill(board, h('p', { class: 'error-text' }, error.message)),
    );
  }
  return h(
    'div',
    { class: 'stack tight' },
    h('p', { class: 'rescue-result' }, figure(mode, result)),
    board,
  );
}

/** @type {Flow} */
export const rescueFlow = {
  panel(now) {
    const rescue = rescueOf(now);
    const { result, match } = rescue;
    if (!result) return null;
    const toBoard = () => {
      if (now.seat !== null) now.send(LEAVE);
      navigate(route(['rescue', match]));
    };
    return roomPanel(
      result.saved ? 'You saved it!' : 'Not saved',
      `${result.saved ? 'good' : 'bad'} late`,
      standing(rescue, result),
      choices(
        now.seat !== null && choice('Try again', () => now.send(RETRY), 'primary'),
        choice('All attempts', toBoard),
      ),
    );
  },
  commands: ({ send }) => ({ retry: () => send(RETRY) }),
};

/** @type {import('../run/index.js').CreateStyle} */
export function createRescue(first) {
  const aim = h('p', { class: 'run-status', role: 'status' });
  const count = h('span', { class: 'muted rescue-count' });
  patiently(() => api.get(rescuesPath(rescueOf(first).match))).then(
    (/** @type {Rescues} */ rescues) =>
      setText(aim, `You are ${isolate(rescues.name)}. ${goal(rescues)}.`),
    (error) => setText(aim, error.message),
  );
  return {
    bar: [aim, count],
    update: (now) => setText(count, `Try ${rescueOf(now).attempt}`),
    panel: () => undefined,
  };
}
