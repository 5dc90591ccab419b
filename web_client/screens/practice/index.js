/** `#/practice/SET/N?level=`: opens a room to practise that cave in. */
import { api } from '../../session/player.js';
import { redirect, route } from '../../session/router.js';

export const title = 'Practice';

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ args: [set, cave], query, signal }) {
  const room = await api.post('api/rooms', {
    set,
    cave: Number(cave) || null,
    level: Number(query.get('level')) || null,
    practice: true,
    visibility: 'unlisted',
  });
  if (!signal.aborted) redirect(route(['play', room.id]));
}
