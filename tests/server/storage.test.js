// What the server keeps, and what it does when it cannot.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { ReplayPlayer } from '../../web_client/wire/replay.js';
import { apiOf } from '../support/client.js';
import { Route, cavecast, finish, newPlayer, openRoom } from '../support/pockets.js';
import { playSolo, servePockets, sit } from '../support/pockets.js';
import { until } from '../support/tournament.js';

const DATABASE = 'cavecast.db';
/** Of `user_version`, in SQLite's file header. */
const SCHEMA_VERSION_OFFSET = 60;

const ada = newPlayer('Ada');

const matchIds = async (server) =>
  (await apiOf(server).get('api/matches')).items.map(({ id }) => id);

/** Collects the board as it stands now and after each tick. */
function recordTicks(view) {
  const states = [];
  const keep = () => {
    const { tick, cells, actors, counters } = view.boards[0];
    states.push({ tick, cells: [...cells], actors, counters: [...counters] });
  };
  keep();
  view.on('delta', keep);
  return states;
}

/** Writes `content` into the server's folder and verifies it. */
async function verify(server, content) {
  const file = path.join(server.dataDir, 'download');
  await writeFile(file, content);
  return cavecast('verify', file);
}

test('a saved game survives kill -9, and replays as it was watched on every tick', async (t) => {
  const server = await servePockets(t);
  const client = await sit(t, server, (await openRoom(server, ada)).id, ada);
  const watched = recordTicks(client.view);
  const match = await finish(client, Route.BOTH_DIAMONDS);
  const live = [...watched];
  await server.kill();
  client.close();
  assert.equal(match.saved, 'yes');

  await server.restart();
  const api = apiOf(server);
  assert.match((await api.get(`api/matches/${match.id}/replay`)).seats[0].inputs, /\bL\b/);
  const player = new ReplayPlayer(await api.bytes(`api/matches/${match.id}/feed`));
  const replayed = recordTicks(player.view);
  while (player.timeMs < player.durationMs) player.step();
  assert.ok(live.length > 5);
  assert.deepEqual(replayed.slice(live[0].tick), live);
});

test('downloads verify, and not once their inputs or score are altered', async (t) => {
  const server = await servePockets(t);
  const { id } = await playSolo(t, server, ada, Route.BOTH_DIAMONDS);
  for (const name of ['replay', 'replay.bd']) {
    const text = Buffer.from(await apiOf(server).bytes(`api/matches/${id}/${name}`)).toString();
    assert.equal((await verify(server, text)).status, 0, name);
    const withoutGrab = text.replace(/((?:"inputs":|Movements=).*?)\bL\b/, '$1.');
    const richer = text.replace(/("score":\s*|Score=)20\b/, '$190');
    for (const altered of [withoutGrab, richer]) {
      assert.notEqual(altered, text);
      const { status, stdout } = await verify(server, altered);
      assert.equal(status, 1, name);
      assert.match(stdout, /0 verified, 1 failed/);
    }
  }
});

test('on a full disk play goes on, the failure is told, and the game is saved later', async (t) => {
  const server = await servePockets(t);
  // A limit on file size binds even root. The colon leaves the hard limit as it is.
  const limitFiles = (bytes) =>
    execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const storage = async () => (await apiOf(server).get('api/info')).storage;
  const kept = await playSolo(t, server, ada, Route.ONE_DIAMOND);

  limitFiles(1);
  const late = await playSolo(t, server, ada, Route.BOTH_DIAMONDS);
  assert.deepEqual([late.saved, late.id], ['no', null]);
  assert.match(late.error, /disk/);
  assert.deepEqual(await storage(), { ok: false, error: late.error });
  assert.deepEqual(await matchIds(server), [kept.id]);

  limitFiles('unlimited');
  await until(async () => (await matchIds(server)).length === 2);
  assert.equal((await storage()).ok, true);
  await server.terminate();
  assert.match(server.output, /results cannot be saved[^]*being saved again/);
});

test('with a data folder that cannot be written it starts, and saves once it can', async (t) => {
  const server = await servePockets(t);
  await server.terminate();
  await rm(server.dataDir, { recursive: true });
  await writeFile(server.dataDir, 'a plain file');
  await server.restart();
  assert.equal((await apiOf(server).get('api/info')).storage.ok, false);
  assert.equal((await playSolo(t, server, ada, Route.ONE_DIAMOND)).saved, 'no');
  await assert.rejects(matchIds(server), ({ status }) => status >= 500);

  await rm(server.dataDir);
  await until(async () => (await apiOf(server).get('api/info')).storage.ok);
  await until(async () => (await matchIds(server)).length === 1);
});

test('a database from a newer version is refused untouched', async (t) => {
  const server = await servePockets(t);
  await playSolo(t, server, ada, Route.ONE_DIAMOND);
  await server.terminate();
  const file = path.join(server.dataDir, DATABASE);
  const newer = await readFile(file);
  newer.writeUInt32BE(newer.readUInt32BE(SCHEMA_VERSION_OFFSET) + 1, SCHEMA_VERSION_OFFSET);
  await writeFile(file, newer);
  const { status, stderr } = await cavecast('serve', '--port', 0, '--data', server.dataDir);
  assert.equal(status, 1);
  assert.match(stderr, /left untouched: a newer cavecast made it/);
  assert.ok(newer.equals(await readFile(file)));
});

test('a backup of a live server restores what it had then', async (t) => {
  const [server, spare] = await Promise.all([servePockets(t), servePockets(t)]);
  const { id } = await playSolo(t, server, ada, Route.BOTH_DIAMONDS);
  const copy = path.join(server.dataDir, 'copy.db');
  assert.equal((await cavecast('backup', '--data', server.dataDir, copy)).status, 0);
  assert.match((await cavecast('backup', '--data', server.dataDir, copy)).stderr, /already exists/);
  assert.equal((await playSolo(t, server, ada, Route.ONE_DIAMOND)).saved, 'yes');

  await spare.terminate();
  await rm(spare.dataDir, { recursive: true });
  await mkdir(spare.dataDir);
  await copyFile(copy, path.join(spare.dataDir, DATABASE));
  await spare.restart();
  assert.deepEqual(await matchIds(spare), [id]);
  const [restored, original] = [spare, server].map((which) => apiOf(which, ada.token));
  const replay = `api/matches/${id}/replay`;
  assert.deepEqual(await restored.get(replay), await original.get(replay));
  assert.equal((await restored.get('api/me/sets/pockets')).bests[0].score, 20);
  assert.ok(!(await readFile(copy)).includes(ada.token), 'the token is stored only as a hash');
});

test('odd names stay text in lists, leaderboards and downloads', async (t) => {
  const server = await servePockets(t);
  const names = ["');DROP TABLE bests;", '"},<b>\\%s%n', '[/replay] Score=9', 'Zoë 💎'];
  const api = apiOf(server);
  const games = names.map((name) => playSolo(t, server, newPlayer(name), Route.ONE_DIAMOND));
  for (const [at, { id }] of (await Promise.all(games)).entries()) {
    assert.equal((await api.get(`api/matches/${id}`)).seats[0].name, names[at]);
    assert.equal((await api.get(`api/matches/${id}/replay`)).seats[0].name, names[at]);
    const bdcff = await api.bytes(`api/matches/${id}/replay.bd`);
    assert.match((await verify(server, bdcff)).stdout, /1 verified, 0 failed/);
  }
  const { key } = await api.get('api/sets/pockets/caves/1');
  const { items } = await api.get(`api/leaderboards/caves/${key}`);
  assert.deepEqual(items.map(({ name }) => name).sort(), [...names].sort());
  assert.deepEqual((await api.get('api/matches', { player: "' OR 1 --" })).items, []);
  await assert.rejects(apiOf(server, ada.token).post('api/me', { name: 'a\nb' }), { status: 400 });
});
