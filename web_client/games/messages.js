/** What a solo player sends between moves, in any game. See docs/reference/protocol.md. */

/** @import { Room } from '../session/documents.js' */

export const CONTINUE = { type: 'continue' };
export const RETRY = { type: 'retry' };
export const AGAIN = { type: 'again' };
export const SELF_PACED = { type: 'self_paced' };
export const LEAVE = { type: 'leave' };
export const RESUME = { type: 'pause', paused: false };

/** @param {Room} room */
export const togglePause = ({ phase, paused }) =>
  phase === 'playing' ? { type: 'pause', paused: !paused } : null;

/** @param {Room} room */
export const pauseIfRunning = (room) => (room.paused ? null : togglePause(room));
