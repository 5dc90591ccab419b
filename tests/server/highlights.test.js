// An event's highlights, and the moment that decided each game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { servePockets } from '../support/pockets.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';

const DASHES = new URL('tournament.bd', import.meta.url).pathname;

async function startBots(server, settings) {
  const event = await createTournament(server, { caves: [{ set: 'tournament' }], ...settings });
  await event.post('/bots', { players: 2 });
  await event.post('/start');
  return event;
}

test('highlights keep behind the delay, outlast a restart, and lose what is voided', async (t) => {
  const server = await servePockets(t, ['--caves', DASHES]);
  const delayed = await startBots(server, { delay_s: 300, rest_s: 600 });
  const event = await startBots(server, { rest_s: 600 });
  await until(async () => (await delayed.live()).matches[0].games.length > 0);
  await until(async () => (await event.get('/highlights')).items.length > 0);
  assert.deepEqual(await delayed.get('/highlights'), { items: [] });

  await server.restart();
  const [first] = (await event.get('/highlights')).items;
  assert.deepEqual(first, { game: 1, match: 1, match_id: (await event.get('/games/1')).match_id });
  const path = `api/matches/${first.match_id}`;
  const { seats } = await ask(server, 'GET', path);
  const exitMs = Math.min(...seats.map(({ time_ms }) => time_ms || Infinity));
  assert.deepEqual(await ask(server, 'GET', `${path}/moment`), {
    kind: 'finish',
    time_ms: exitMs,
    from_ms: Math.max(0, exitMs - 5000),
    to_ms: exitMs + 1000,
  });
  // The other event's game is the only other one stored.
  const other = await request(server, 'GET', `api/matches/${3 - first.match_id}/moment`);
  assert.equal(other.status, 404);

  const voiding = `api/admin/matches/${first.match_id}`;
  await ask(server, 'DELETE', voiding, { token: adminToken(server), body: { reason: 'a name' } });
  assert.deepEqual(await event.get('/highlights'), { items: [] });
});
