// Ratings that version 1.0 stored. The method itself is tested in ratings_test.c.
import assert from 'node:assert/strict';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { databaseOf, sql } from '../support/database.js';
import { servePockets } from '../support/pockets.js';
import { ROOT } from '../support/server.js';
import { adminToken, until } from '../support/tournament.js';

test('Elo is carried over and can be voided, and old versus matches are rated', async (t) => {
  const server = await servePockets(t);
  await server.terminate();
  await copyFile(path.join(ROOT, 'tests/fixtures/1.0/cavecast.db'), databaseOf(server));
  sql(
    server,
    `INSERT INTO matches (id, mode, level, duration_ms, ranked) VALUES (99, 'versus', 1, 1, 1);
     INSERT INTO entrants SELECT 99, seat, name, player_id, bot, rank, status, 0, 0, 0, 0, 0
       FROM entrants WHERE match_id = 3`,
  );
  await server.restart();
  const admin = apiOf(server, adminToken(server));
  const board = async (mode) => (await admin.get('api/leaderboards/ratings', { mode })).items;
  const figures = async (mode) => (await board(mode)).map((row) => [row.rating, row.deviation]);
  const carried = [
    [1516, 300],
    [1484, 300],
  ];
  assert.deepEqual(await figures('race'), carried);
  await until(async () => (await board('versus')).length);
  assert.deepEqual((await figures('versus'))[0], [1662, 290]);
  await assert.rejects(board('coop'), { status: 400 });

  const [{ player }] = await board('race');
  const { history } = await admin.get(`api/players/${player}/ratings`);
  assert.deepEqual(
    [...history.race, ...history.versus].map(({ match, rating }) => `${match} ${rating}`),
    ['null 1516', '99 1662'],
  );
  await admin.delete('api/admin/matches/3');
  assert.deepEqual(await board('race'), []);
  await admin.post('api/admin/matches/3/restore');
  assert.deepEqual(await figures('race'), carried);
});
