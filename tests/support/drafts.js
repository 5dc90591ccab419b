// Tiny drafts for the editor's API, and ways to win them.
import assert from 'node:assert/strict';
import { play } from './client.js';

const CELLS = { ' ': 0, '.': 1, W: 3, d: 11, P: 26, X: 31 };

/** A cave of one row, or of several lines, between two of steel. */
export function draftOf(text, keys = {}) {
  const rows = text.split('\n');
  const edge = 'W'.repeat(rows[0].length);
  return {
    width: edge.length,
    height: rows.length + 2,
    grid: [...edge, ...rows.join(''), ...edge]
      .map((c) => String.fromCharCode(48 + CELLS[c]))
      .join(''),
    keys: { Name: 'Tiny', DiamondsRequired: '1', FrameTime: '20', HatchingDelay: '2', ...keys },
  };
}

/** Resolves with the id of the solver's win. */
export async function solveDraft(api, draft, level = 1) {
  let search = await api.post('api/editor/solves', { draft, level });
  while (['queued', 'searching'].includes(search.state)) {
    search = await api.get(`api/editor/solves/${search.id}`);
  }
  assert.equal(search.state, 'solved');
  return search.id;
}

/** Walks right until the game is over, and resolves with the id of its match. */
export async function winRoom(server, room, token) {
  const player = await play(server, room.id, { token });
  player.key('right', 'pressed');
  player.key('right', 'held');
  await player.waitFor(() => player.room.match?.saved === 'yes').finally(() => player.close());
  return player.room.match.id;
}
