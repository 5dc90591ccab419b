/** Who else is in the queue. */
import { onAbort } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';

/** @import { Room } from '../../session/documents.js' */

const LOOK_EVERY_MS = 5000;

/** @type {(room: Room, own: number | null) => import('../../session/documents.js').Seat[]} */
export const otherPeople = ({ seats }, own) =>
  seats.filter(({ seat, bot, connected }) => seat !== own && !bot && connected);

/**
 * Someone who came while this seat was not connected waits in another room. This keeps asking for
 * one, and `onFound` must then leave the old seat for the one that is reserved there.
 * @param {() => Room | undefined} current
 * @param {AbortSignal} signal
 * @param {(roomId: string) => void} onFound
 */
export function lookForCompany(current, signal, onFound) {
  const timer = setInterval(async () => {
    const room = current();
    if (room?.phase !== 'lobby' || room.seats.length > 1) return;
    const found = await api.post(`api/quick-match/rooms/${room.id}`).catch(() => room);
    if (found.id !== room.id && !signal.aborted) onFound(found.id);
  }, LOOK_EVERY_MS);
  onAbort(signal, () => clearInterval(timer));
}
