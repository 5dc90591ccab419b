// What one visitor can make the server keep.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import { draftOf, solveDraft, winRoom } from '../support/drafts.js';
import { POCKETS, Route, finish, hatched, newPlayer, openRoom } from '../support/pockets.js';
import { playSolo, servePockets, sit } from '../support/pockets.js';
import { until } from '../support/tournament.js';

const ada = newPlayer('Ada');
const matchIds = (server) => sql(server, 'SELECT id FROM matches ORDER BY id');

describe('the server', { concurrency: true }, () => {
  test('keeps no attempt in which nothing happened', async (t) => {
    const server = await servePockets(t);
    const client = await sit(t, server, (await openRoom(server, ada)).id, ada);
    for (let round = 2; round <= 5; round++) {
      await hatched(client);
      client.send({ type: 'retry' });
      await client.waitFor(({ room }) => room.round === round);
    }
    assert.equal((await finish(client, Route.ONE_DIAMOND)).id, '1');
  });

  test('gives the numbers of withdrawn caves out again, once all are used', async (t) => {
    const server = await servePockets(t);
    const api = apiOf(server, ada.token);
    const publish = async (row) => {
      const draft = draftOf(row);
      const solve = await solveDraft(api, draft);
      return (await api.post('api/published', { draft, name: 'Ada', solve })).number;
    };
    await publish('WPdXW');
    assert.equal(await publish('WP.dXW'), 2);
    await api.delete('api/published/2');
    await server.terminate();
    sql(server, 'INSERT INTO published SELECT 10000, author_id, 1, 1 FROM published LIMIT 1');
    await server.restart();
    assert.equal(await publish('WP..dXW'), 2);
  });

  test('holds each address to its quota for the day', async (t) => {
    const server = await servePockets(t, ['--trust-proxy', '--max-stored-mb-per-address', '1']);
    const draft = draftOf('WPdXW');
    const solve = await solveDraft(apiOf(server, ada.token), draft);
    const post = (address, route, body) =>
      fetch(new URL(route, server.url), {
        method: 'POST',
        headers: { Authorization: `Bearer ${ada.token}`, 'X-Forwarded-For': address },
        body: JSON.stringify(body),
      });
    const publish = (address) => post(address, 'api/published', { draft, name: 'Ada', solve });
    for (let count = 0; count < 4; count++)
      assert.notEqual((await publish('192.0.2.1')).status, 429);
    for (const refused of [await publish('192.0.2.1'), await post('192.0.2.1', 'api/me', ada)]) {
      assert.equal(refused.status, 429);
      assert.match((await refused.json()).error, /stored its 1 MB for today/);
    }
    assert.equal((await post('192.0.2.2', 'api/me', { name: 'Ada' })).status, 200);
    assert.equal((await post('192.0.2.1', 'api/rooms', {})).status, 200);
  });

  test('forgets old games that hold no record, if asked to', async (t) => {
    const server = await servePockets(t);
    // Idle grabs, so that the first clear is not also the best game.
    await playSolo(t, server, ada, `U U U ${Route.ONE_DIAMOND}`);
    for (let count = 0; count < 3; count++) await playSolo(t, server, ada, Route.ONE_DIAMOND);
    await server.terminate();
    sql(server, "UPDATE matches SET finished_at = '2020-01-01T00:00:00Z' WHERE id < 4");
    await server.restart();
    const kept = sql(server, 'SELECT match_id FROM bests UNION VALUES (1), (4)');
    assert.equal(matchIds(server), '1\n2\n3\n4');
    assert.notEqual(matchIds(server), kept);
    await server.restart(['--caves', POCKETS, '--keep-games-days', '30']);
    await until(() => matchIds(server) === kept);
    await apiOf(server).bytes(`api/matches/${kept[0]}/feed`);
    assert.equal(sql(server, 'PRAGMA foreign_key_check'), '');
  });
});

test('a long replay is made once, and hanging up on others holds nothing up', async (t) => {
  const server = await servePockets(t);
  const api = apiOf(server, ada.token);
  const draft = draftOf(`WPdX${' '.repeat(123)}W`, { CaveTime: '9999' });
  const solve = await solveDraft(api, draft);
  const { set, number } = await api.post('api/published', { draft, name: 'Ada', solve });
  const id = await winRoom(server, await openRoom(server, ada, { set, cave: number }), ada.token);
  const waitFirst =
    "json_set(file, '$.seats[0].inputs', '.60000 ' || (file ->> '$.seats[0].inputs'))";
  sql(server, `UPDATE replays SET file = ${waitFirst}`);

  const feed = new URL(`api/matches/${id}/feed`, server.url);
  for (let count = 0; count < 8; count++) {
    const hangUp = new AbortController();
    const asked = fetch(feed, { signal: hangUp.signal }).catch(() => {});
    await api.get('api/info');
    hangUp.abort();
    await asked;
  }
  const first = await until(() => api.bytes(feed).catch(() => null));
  sql(server, "UPDATE replays SET file = replace(file, '.60000', '.70000')");
  assert.deepEqual(await api.bytes(feed), first);
});
