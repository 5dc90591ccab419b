// Plays, likes and first clears.
import assert from 'node:assert/strict';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { databaseOf, sql } from '../support/database.js';
import { newPlayer, playSolo, POCKETS, Route, servePockets } from '../support/pockets.js';
import { ROOT } from '../support/server.js';
import { adminToken, until } from '../support/tournament.js';

const LOOSE_BOULDER = 'api/caves/652d6671bfce626499792d4fb81a2cd4';

test('the first person to clear a cave is credited, and each player likes it once', async (t) => {
  const server = await servePockets(t);
  const [ada, bo] = [newPlayer('Ada'), newPlayer('Bo')];
  const stats = (who) => apiOf(server, who?.token).get(`${LOOSE_BOULDER}/stats`);

  await playSolo(t, server, { ...newPlayer('Program'), bot: true }, Route.ONE_DIAMOND);
  assert.equal((await stats()).first_clear, null);
  const first = await playSolo(t, server, ada, Route.BOTH_DIAMONDS);
  assert.equal((await stats(bo)).cleared_by_me, false);
  await playSolo(t, server, bo, Route.ONE_DIAMOND);
  const { plays, clears, cleared_by_me, first_clear } = await stats(bo);
  assert.deepEqual([plays, clears, cleared_by_me], [2, 2, true]);
  assert.deepEqual([first_clear.name, first_clear.match], ['Ada', first.id]);

  for (const who of [ada, ada, bo]) await apiOf(server, who.token).post(`${LOOSE_BOULDER}/like`);
  const after = await apiOf(server, bo.token).delete(`${LOOSE_BOULDER}/like`);
  assert.deepEqual([after.likes, after.liked, (await stats(ada)).liked], [1, false, true]);
  await assert.rejects(apiOf(server, bo.token).post(`api/caves/${'0'.repeat(32)}/like`), {
    status: 404,
  });

  await playSolo(t, server, ada, Route.ONE_DIAMOND);
  const admin = apiOf(server, await adminToken(server));
  await admin.delete(`api/admin/matches/${first.id}`);
  assert.deepEqual([(await stats()).first_clear.name, (await stats()).clears], ['Bo', 2]);
  await admin.post(`api/admin/matches/${first.id}/restore`);

  // With no bests to hold on to, only the two earliest clears escape pruning.
  await server.terminate();
  sql(server, `UPDATE matches SET finished_at = '2020-01-01T00:00:00Z'; DELETE FROM bests`);
  await server.restart(['--caves', POCKETS, '--keep-games-days', '1']);
  await until(() => sql(server, 'SELECT count(*) FROM matches WHERE ranked') === '2');
  assert.equal((await stats()).first_clear.match, first.id);
  await apiOf(server).bytes(`api/matches/${first.id}/feed`);
});

test("first clears are found in 1.0's matches, and its bots have none", async (t) => {
  const server = await servePockets(t);
  await server.terminate();
  await copyFile(path.join(ROOT, 'tests/fixtures/1.0/cavecast.db'), databaseOf(server));
  await server.restart();
  const { plays, clears, first_clear } = await apiOf(server).get(`${LOOSE_BOULDER}/stats`);
  assert.deepEqual([plays, clears, first_clear.name, first_clear.match], [2, 2, 'Ada', '1']);
  assert.equal(sql(server, 'SELECT count(*) FROM first_clears'), '2');
});
