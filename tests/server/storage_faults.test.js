// A data folder that is shared, damaged or full.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { describe, test } from 'node:test';
import { apiOf } from '../support/client.js';
import { databaseOf, sql } from '../support/database.js';
import { draftOf, solveDraft } from '../support/drafts.js';
import { Route, cavecast, hatched, newPlayer, openRoom } from '../support/pockets.js';
import { playSolo, servePockets, sit } from '../support/pockets.js';
import { adminToken, createTournament, request, until } from '../support/tournament.js';

const ada = newPlayer('Ada');

async function zeroRootPage(server, table) {
  const size = Number(sql(server, 'PRAGMA page_size'));
  const page = Number(sql(server, `SELECT rootpage FROM sqlite_schema WHERE name = '${table}'`));
  const file = await open(databaseOf(server), 'r+');
  await file.write(Buffer.alloc(size), 0, size, (page - 1) * size);
  await file.close();
}

describe('the data folder', { concurrency: true }, () => {
  test('takes one server at a time, and a crash frees it', async (t) => {
    const server = await servePockets(t);
    const { status, stderr } = await cavecast('serve', '--port', 0, '--data', server.dataDir);
    assert.equal(status, 1);
    assert.match(stderr, /another cavecast/);
    await server.kill();
    await server.restart();
    assert.equal((await playSolo(t, server, ada, Route.ONE_DIAMOND)).saved, 'yes');
  });

  test('has a room by the time that its id is given out', async (t) => {
    const server = await servePockets(t);
    const holder = spawn('sqlite3', ['-cmd', '.timeout 10000', databaseOf(server)]);
    t.after(() => holder.kill());
    holder.stdin.write('BEGIN IMMEDIATE; SELECT 1;\n');
    await once(holder.stdout, 'data');
    let answered = false;
    const opening = openRoom(server, ada).finally(() => (answered = true));
    const admin = apiOf(server, adminToken(server));
    const isHers = ({ visibility }) => visibility === 'public';
    await until(async () => (await admin.get('api/admin/rooms')).items.some(isHers));
    const answeredEarly = answered;
    holder.stdin.end();
    const { id } = await opening;
    await server.kill();
    assert.deepEqual([answeredEarly, sql(server, 'SELECT id FROM rooms')], [false, id]);
  });

  test('when damaged, says so in answers, in its status and in the log', async (t) => {
    const server = await servePockets(t);
    await playSolo(t, server, ada, Route.ONE_DIAMOND);
    await server.terminate();
    await zeroRootPage(server, 'matches');
    await server.restart();
    const api = apiOf(server);
    await assert.rejects(api.get('api/matches/1'), { status: 503, message: /damaged/ });
    assert.equal((await playSolo(t, server, ada, Route.ONE_DIAMOND)).saved, 'no');
    const { storage } = await api.get('api/info');
    assert.equal(storage.ok, false);
    assert.match(storage.error, /damaged/);
    assert.match(server.output, /damaged/);
  });

  test('when full at a start, gives up all it holds once there is space', async (t) => {
    const server = await servePockets(t);
    const [api, eve] = [apiOf(server, ada.token), newPlayer('Eve')];
    const draft = draftOf('WPdXW');
    await api.post('api/published', { draft, name: 'Ada', solve: await solveDraft(api, draft) });
    const event = await createTournament(server, { caves: [{ set: 'pockets' }] });
    const { player } = await apiOf(server, eve.token).post('api/me', { name: 'Eve' });
    await apiOf(server, adminToken(server)).post('api/admin/bans', { target: player });
    const { id } = await openRoom(server, ada);
    await hatched(await sit(t, server, id, ada));
    await server.terminate();

    // A limit on file size binds even root. The colon leaves the hard limit as it is.
    await server.restart(undefined, ['prlimit', '--fsize=1:']);
    assert.equal((await api.get('api/info')).storage.ok, false);
    assert.match((await api.get('api/info')).storage.error, /disk is full/);
    await assert.rejects(api.get('api/matches'), { status: 503, message: /disk is full/ });
    execFileSync('prlimit', [`--pid=${server.pid}`, '--fsize=unlimited:']);
    await until(async () => (await request(server, 'GET', event.route)).status === 200);
    await until(async () => (await request(server, 'GET', `api/rooms/${id}`)).status === 200);
    assert.equal((await api.get('api/caves', { set: 'community' })).items.length, 1);
    await assert.rejects(openRoom(server, eve), { status: 403 });
  });
});
