// The miner that a player chose, as others are told of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { roomOf } from '../../web_client/session/documents.js';
import { ReplayPlayer } from '../../web_client/wire/replay.js';
import { apiOf, watch } from '../support/client.js';
import { sql } from '../support/database.js';
import { Route, finish, hatched, newPlayer } from '../support/pockets.js';
import { openRoom, servePockets, sit } from '../support/pockets.js';
import { until } from '../support/tournament.js';

test('a miner is seen by viewers, after a restart and in the replay', async (t) => {
  const server = await servePockets(t);
  const ada = { ...newPlayer('Ada'), miner: 'mole' };
  const api = apiOf(server, ada.token);
  const { id } = await openRoom(server, ada);
  const client = await sit(t, server, id, ada);
  const match = await finish(client, Route.ONE_DIAMOND);
  const feed = await api.bytes(`api/matches/${match.id}/feed`);
  assert.equal(roomOf(new ReplayPlayer(feed).view).seats[0].miner, 'mole');
  assert.equal((await api.get(`api/matches/${match.id}/replay`)).seats[0].miner, 'mole');
  assert.equal((await api.get(`api/matches/${match.id}`)).tournament, null);
  client.leave();

  const next = await openRoom(server, ada);
  const again = await sit(t, server, next.id, { ...ada, miner: 'robot' });
  await hatched(again);
  again.close();
  await until(() => sql(server, `SELECT count(*) FROM rooms WHERE state LIKE '%robot%'`) === '1');
  await server.kill();
  await server.restart();
  const viewer = await watch(server, next.id);
  t.after(() => viewer.close());
  assert.equal((await viewer.waitFor(({ room }) => room)).seats[0].miner, 'robot');

  for (const miner of ['<b>', 'x'.repeat(17), 7]) {
    const room = await openRoom(server, ada);
    const refused = await sit(t, server, room.id, { ...ada, miner });
    assert.equal(refused.seat, null);
    assert.match(refused.messages.at(-1).message, /"miner" must be/);
  }
});
