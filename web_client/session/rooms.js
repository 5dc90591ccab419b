/** Opening a room and going to it. */
import { api, settleName } from './player.js';
import { navigate, route } from './router.js';

/** @param {Record<string, unknown>} fields Those of a new room in docs/api.md. */
export async function openRoom(fields) {
  const [room] = await Promise.all([api.post('api/rooms', fields), settleName()]);
  navigate(route(['play', room.id]));
}

/** @param {string} mode */
export async function quickMatch(mode) {
  const [room] = await Promise.all([api.post('api/quick-match', { mode }), settleName()]);
  navigate(route(['play', room.id]));
}

/** @param {import('./documents.js').Room} room */
export const hasFreeSeat = ({ phase, seats, capacity }) =>
  capacity > 1 && (phase === 'lobby' || phase === 'result') && seats.length < capacity;
