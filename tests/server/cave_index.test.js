// The index of the host's files: ids that last, and sets that load when they are needed.
import assert from 'node:assert/strict';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { caveText, caveTree, reloadCaves, setText } from '../support/cave_tree.js';
import { apiOf, watch } from '../support/client.js';
import { databaseOf } from '../support/database.js';
import { cavecast, finish, hatched, newPlayer, openRoom } from '../support/pockets.js';
import { servePockets, sit } from '../support/pockets.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';
import { pack, zipOf } from '../support/zip.js';

const ada = newPlayer('Ada');
const setOf = (name, ...times) => setText(`Name=${name}`, ...times.map((time) => caveText(time)));
const indexOf = (server) => path.join(server.dataDir, 'index.db');
const statusOf = async (server) => (await apiOf(server).get('api/info')).catalog;

/** The host's sets' ids, by their names. */
async function idsOf(server) {
  const { items } = await apiOf(server).get('api/sets');
  return Object.fromEntries(items.filter((set) => !set.builtin).map((set) => [set.name, set.id]));
}

describe('the index', { concurrency: true }, () => {
  test('gives ids as 1.0 did, and keeps them through changes, moves and a backup', async (t) => {
    const zip = (name, time) => zipOf([{ name: 'set.bd', ...pack(setOf(name, time)) }]);
    const tree = caveTree(t, {
      'old/b/all.zip': zip('Zipped', 10),
      'old/c/set.bd': zip('Misnamed', 11),
      'old/m10/set.bd': setOf('Ten', 12, 13),
      'old/m9/set.bd': setOf('Nine', 14),
      'old/races.bd': setOf('Racing', 15),
      'old/workings.bd': setOf('Mine', 20),
      'old/old_workings.bd': setOf('Old Mine', 21),
    });
    const server = await servePockets(t, ['--caves', tree.at('old')]);
    const ids = { Nine: 'set', Ten: 'set-2', Racing: 'races-2', Zipped: 'set-3' };
    Object.assign(ids, { Mine: 'workings', 'Old Mine': 'old-workings' });
    assert.deepEqual(await idsOf(server), Object.assign(ids, { Misnamed: 'set-4' }));

    tree.write('old/a/set.bd', setOf('Newcomer', 16));
    await server.restart();
    assert.deepEqual(await idsOf(server), Object.assign(ids, { Newcomer: 'set-5' }));

    tree.move('old/m9/set.bd', 'old/z/renamed.bd');
    tree.write('old/m9/set.bd', setOf('Stranger', 17));
    tree.move('old/m10/set.bd', 'old/m10/backup.bd');
    tree.write('old/m10/set.bd', setOf('Ten Mended', 12, 18));
    tree.remove('old/races.bd');
    tree.write('old/x/races.bd', setOf('Other Racing', 19));
    assert.match(await reloadCaves(server), /3 new, 1 changed, 1 removed/);
    delete ids.Racing;
    Object.assign(ids, { Stranger: 'set-6', Ten: 'backup', 'Ten Mended': 'set-2' });
    assert.deepEqual(await idsOf(server), Object.assign(ids, { 'Other Racing': 'races-3' }));

    await server.terminate();
    assert.equal((await cavecast('backup', '--data', server.dataDir, tree.at('copy'))).status, 0);
    rmSync(indexOf(server));
    renameSync(tree.at('copy'), databaseOf(server));
    tree.move('old', 'new');
    tree.write('new/back/again.bd', setOf('Racing', 15));
    await server.restart(['--caves', tree.at('new')]);
    assert.deepEqual(await idsOf(server), { ...ids, Racing: 'races-2' });
  });

  test('loads a set for whatever needs it, though its file has gone', async (t) => {
    const names = ['run', 'chosen', 'pool', 'later', 'edited', 'shown'];
    const tree = caveTree(
      t,
      Object.fromEntries(names.map((name, i) => [`${name}.bd`, setOf(name, 10 + i, 30 + i)])),
    );
    const replay = '[replay]\nLevel=1\nSuccess=true\nMovements=.500 r3\n[/replay]\n[/cave]';
    tree.write('tv.bd', setOf('tv', 50).replace('[/cave]', replay));
    const server = await servePockets(t, ['--caves', tree.at()]);
    const viewer = await watch(server, 'tv');
    await viewer.waitFor(({ room }) => room?.cave?.set === 'tv').finally(() => viewer.close());
    const api = apiOf(server, ada.token);
    const { id } = await openRoom(server, ada, { set: 'run' });
    const runner = await sit(t, server, id, ada);
    await hatched(runner);
    await server.restart();
    for (const name of names) tree.remove(`${name}.bd`);

    await runner.waitFor(({ room }) => room?.resume);
    await runner.waitFor(({ room }) => room?.paused === false);
    await finish(runner, 'r r r');
    runner.send({ type: 'continue' });
    await runner.waitFor(({ room }) => room.cave.number === 2);

    const race = await api.post('api/rooms', { mode: 'race' });
    const owner = await sit(t, server, race.id, ada);
    owner.send({ type: 'choose', set: 'chosen' });
    owner.send({ type: 'choose', cave: 2 });
    await owner.waitFor(({ room }) => room.cave.set === 'chosen' && room.cave.number === 2);

    const event = await createTournament(server, { caves: [{ set: 'pool' }] });
    const body = { caves: [{ set: 'later', cave: 2 }, { set: 'pool' }] };
    const changed = await ask(server, 'PATCH', event.route, { token: adminToken(server), body });
    assert.deepEqual(
      changed.settings.caves.map((cave) => cave.set),
      ['later', 'pool', 'pool'],
    );
    assert.equal((await api.get('api/sets/edited/caves/2/draft')).draft.keys.CaveTime, '34');
    assert.equal((await api.get('api/sets/shown/caves/1')).grid.length, 18);
  });

  test('loads sets after its file is deleted', async (t) => {
    const tree = caveTree(t, { 'one.bd': setOf('One', 10) });
    const server = await servePockets(t, ['--caves', tree.at()]);
    for (const ending of ['', '-wal', '-shm']) rmSync(indexOf(server) + ending);
    tree.write('two.bd', setOf('Two', 11));
    await reloadCaves(server);
    for (const set of ['one', 'two'])
      assert.equal((await openRoom(server, ada, { set })).cave.set, set);
  });

  test('ends runs whose caves went during a restart, and ranks none of them', async (t) => {
    const files = { 'cut.bd': setOf('Cut', 10, 11, 12), 'gone.bd': setOf('Gone', 13, 14) };
    const tree = caveTree(t, files);
    const server = await servePockets(t, ['--caves', tree.at()]);
    const bob = newPlayer('Bob');
    const start = async (who, fields) =>
      sit(t, server, (await openRoom(server, who, fields)).id, who);
    const walker = await start(bob, { set: 'gone' });
    walker.send({ type: 'self_paced' });
    await finish(walker, 'r r r');
    const runner = await start(ada, { set: 'cut', speedrun: true });
    await hatched(runner);
    await server.terminate();
    tree.write('cut.bd', setOf('Cut', 10));
    tree.remove('gone.bd');
    await server.restart();

    await runner.waitFor(({ room }) => room?.resume);
    await runner.waitFor(({ room }) => room?.paused === false);
    await finish(runner, 'r r r');
    walker.send({ type: 'continue' });
    await walker.waitFor(({ room }) => room.phase === 'over');
    tree.write('cut.bd', files['cut.bd']);
    await reloadCaves(server);
    assert.deepEqual((await apiOf(server).get('api/leaderboards/sets/cut')).items, []);
  });

  test('serves while it reads a large tree, and survives a kill and damage', async (t) => {
    const files = Array.from({ length: 501 }, (_, i) => [`${i}/s.bd`, setOf(`Set ${i}`, 10 + i)]);
    const tree = caveTree(t, Object.fromEntries(files));
    const server = await servePockets(t, ['--caves', tree.at()]);
    assert.match(server.output, /indexing the caves: 0 of 501 files/);
    await until(async () => (await statusOf(server)).files_read > 0);
    await server.kill();

    await server.restart();
    assert.equal((await openRoom(server, ada, { set: 's-501' })).cave.set_name, 'Set 500');
    assert.equal((await request(server, 'GET', 'api/sets/s-502')).status, 404);
    const { indexing, files_read, default_set } = await statusOf(server);
    assert.deepEqual([indexing, files_read, default_set], [false, 501, 'campaign']);
    assert.equal((await openRoom(server, ada, { set: undefined })).cave.set, 'campaign');

    await server.terminate();
    writeFileSync(indexOf(server), readFileSync(indexOf(server)).fill(7, 0, 4096));
    await server.restart(['--caves', tree.at('7'), '--caves', tree.at('8')]);
    assert.deepEqual(await idsOf(server), { 'Set 7': 's-8', 'Set 8': 's-9' });
    await server.restart(['--caves', tree.at('8/s.bd'), '--caves', tree.at('7')]);
    assert.equal((await statusOf(server)).default_set, 's-9');
    assert.equal((await statusOf(server)).play_set, 's-9');
    await server.restart(['--caves', tree.at('7'), '--caves', tree.at('8')]);
    const flat = await statusOf(server);
    assert.deepEqual([flat.default_set, flat.play_set], ['s-8', 'campaign']);
  });
});
