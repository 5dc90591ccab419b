// SIGHUP and the host's cave files.
import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { caveTree, reloadCaves } from '../support/cave_tree.js';
import {
  POCKETS,
  Route,
  finish,
  newPlayer,
  openRoom,
  servePockets,
  sit,
} from '../support/pockets.js';
import { ask, request, until } from '../support/tournament.js';

const BOTH_CAVES = readFileSync(POCKETS, 'utf8');
const FIRST_CAVE = BOTH_CAVES.replace(/(?<=\[\/cave\])[^]*\[\/cave\]/, '');

async function serveFolder(t, files) {
  const { at, write } = caveTree(t, files);
  const folder = at();
  const server = await servePockets(t, ['--caves', folder]);
  const reload = () => reloadCaves(server);
  const caveCount = async (id) =>
    (await ask(server, 'GET', `api/caves?set=${id}`).catch(() => null))?.total;
  return { server, folder, write, reload, caveCount };
}

test('files are added, changed and removed, and sets keep their ids', async (t) => {
  const files = { 'my-set.bd': BOTH_CAVES, 'gone.bd': BOTH_CAVES, 'broken.bd': BOTH_CAVES };
  const { server, folder, write, reload, caveCount } = await serveFolder(t, files);
  write('My Set.bd', FIRST_CAVE); // it comes first, and its name leads to a taken id
  write('broken.bd', 'half a thought');
  rmSync(path.join(folder, 'gone.bd'));
  assert.match(await reload(), /1 new, 0 changed, 1 removed, 1 kept/);
  assert.match(server.output, /warn kept the set broken as it was/);
  assert.deepEqual(await Promise.all(['my-set', 'my-set-2', 'broken'].map(caveCount)), [2, 1, 2]);
  assert.equal((await request(server, 'GET', 'api/sets/gone')).status, 404);

  write('broken.bd', FIRST_CAVE);
  assert.match(await reload(), /0 new, 1 changed, 0 removed, 0 kept/);
  assert.deepEqual(await Promise.all(['my-set', 'my-set-2', 'broken'].map(caveCount)), [2, 1, 1]);
  assert.ok((await caveCount('campaign')) > 0);

  renameSync(folder, `${folder}-away`);
  assert.match(await reload(), /kept the old cave sets: .*No such file/);
  renameSync(`${folder}-away`, folder);
  assert.equal(await caveCount('my-set'), 2);
});

test('a run ends on the caves that it began with', async (t) => {
  const { server, write, reload, caveCount } = await serveFolder(t, { 'pockets.bd': BOTH_CAVES });
  const ada = newPlayer('Ada');
  const client = await sit(t, server, (await openRoom(server, ada, { mode: 'solo' })).id, ada);
  write('pockets.bd', FIRST_CAVE);
  await reload();
  assert.equal(await caveCount('pockets'), 1);

  await finish(client, Route.ONE_DIAMOND);
  client.send({ type: 'continue' });
  await client.waitFor(({ room }) => room.cave.number === 2);
  await finish(client, Route.SECOND_CAVE);
  client.send({ type: 'continue' });
  await client.waitFor(({ room }) => room.run.outcome === 'completed');
  client.send({ type: 'retry' });
  await client.waitFor(({ room }) => room.phase === 'playing' && room.cave.count === 1);
});

test('many signals at once, and a stop amid them, do no harm', async (t) => {
  const { server, write, caveCount } = await serveFolder(t, { 'pockets.bd': BOTH_CAVES });
  const signal = () => process.kill(server.pid, 'SIGHUP');
  for (let i = 0; i < 100; i++) signal();
  write('pockets.bd', FIRST_CAVE);
  signal();
  await until(async () => (await caveCount('pockets')) === 1);
  signal();
  await server.terminate();
});
