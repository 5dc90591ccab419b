import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startServer } from '../support/server.js';
import { createTournament, until } from '../support/tournament.js';

test('a game waits for its fresh cave, and the tournament does not pause', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const event = await createTournament(server, { caves: [{ set: 'fresh' }] });
  await event.post('/entrants', { names: 'Ada\nGrace' });
  await event.post('/start');
  const { paused, games } = await until(async () => {
    const state = await event.live();
    return (state.paused || state.games.length > 0) && state;
  });
  assert.equal(paused, false);
  assert.equal(games[0].cave.set, 'fresh');
});
