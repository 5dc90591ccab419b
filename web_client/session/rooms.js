/** Opening a room and going to it. */
import { api, getWithOthers } from './player.js';
import { setQueuePlace } from './queue.js';
import { navigate, route } from './router.js';

/** @import { Room } from './documents.js' */

/** @type {Room | undefined} */
let opened;

/** A room as it was made, if this page has just made it. @param {string} id */
export const justOpened = (id) => (opened?.id === id ? opened : undefined);

/** @param {Record<string, unknown>} fields Those of a new room in docs/reference/api.md. */
export async function openRoom(fields) {
  const room = await api.post('api/rooms', fields);
  opened = room;
  navigate(route(['play', room.id]));
}

/** @returns {Promise<string>} The id of the set that Play starts. */
export const playSet = async () => (await getWithOthers('api/info')).catalog.play_set;

/** @param {number} level */
export const startPlaying = async (level) => openRoom({ set: await playSet(), level });

/** @param {string} mode */
export async function quickMatch(mode) {
  const room = await api.post('api/quick-match', { mode });
  setQueuePlace({ room: room.id, sinceMs: Date.now() });
  navigate(route(['play', room.id]));
}

/** @type {(mode: string, level: number) => Promise<void>} Recordings or bots. */
export async function openRivals(mode, level) {
  const room = await api.post('api/quick-match/rivals', { mode, level });
  navigate(route(['play', room.id]));
}

/** @param {Room} room */
export const watchRoute = (room) => route(['watch', room.watch_id ?? room.id]);

/** @param {Pick<Room, 'visibility' | 'recorded'>} room Who can see it, and its games afterwards. */
export function privacyNote({ visibility, recorded }) {
  if (visibility === 'public') return 'Public: anyone can watch, and its games appear in Replays.';
  return recorded
    ? 'Link only, but its games appear in everyone’s Replays, with the players’ names.'
    : 'Link only. Its games are not saved or ranked.';
}
