// Games that outlive the process, over real sockets.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { describe, test } from 'node:test';
import { apiOf, watch } from '../support/client.js';
import { sql } from '../support/database.js';
import { POCKETS, Route, cavecast, finish, hatched, newPlayer } from '../support/pockets.js';
import { nextResult, openRoom, servePockets, sit, tap } from '../support/pockets.js';
import { createTournament, until } from '../support/tournament.js';

const minerX = (client) => client.view.boards[0]?.actors[0].x;
const running = (client) => client.waitFor(({ room }) => room?.paused === false);
const held = (client) => client.waitFor(({ room }) => room?.resume);

async function reconnected(client) {
  await client.waitFor(({ state }) => state !== 'live');
  await client.waitFor(({ state }) => state === 'live');
}

/** Waits until the journal has been written twice, and so holds all that has happened. */
async function journalled(server) {
  const rows = () => Number(sql(server, 'SELECT ifnull(max(number), 0) FROM room_inputs'));
  const before = rows();
  await until(() => rows() >= before + 2);
}

async function crash(server) {
  await server.kill();
  await server.restart();
}

/** Takes the first two steps of Route.ONE_DIAMOND. */
async function goHalfway(client) {
  await hatched(client);
  tap(client, 'r r');
  await client.waitFor(() => minerX(client) === 4);
}

async function startDuel(t, server, settings) {
  const event = await createTournament(server, { caves: [{ set: 'pockets' }], ...settings });
  const { added } = await event.post('/entrants', { names: 'Ada\nGrace' });
  await event.post('/start');
  const call = await until(async () => (await event.get('/me', added[0].token)).game);
  const players = await Promise.all(added.map(({ token }) => sit(t, server, call.room, { token })));
  players.sort((one, other) => one.seat - other.seat);
  await goHalfway(players[0]);
  return { event, call, players };
}

describe('after SIGKILL', { concurrency: true }, () => {
  test('a speedrun goes on for its player and viewer, and reaches the board', async (t) => {
    const server = await servePockets(t);
    const ada = newPlayer('Ada');
    const { id } = await openRoom(server, ada, { speedrun: true });
    const client = await sit(t, server, id, ada);
    const viewer = await watch(server, id);
    t.after(() => viewer.close());
    await finish(client, Route.ONE_DIAMOND);
    await client.waitFor(({ room }) => room.cave.number === 2 && room.phase === 'playing');
    await journalled(server);

    await crash(server);
    await Promise.all([held(client), held(viewer)]);
    await running(client);
    const match = await finish(client, Route.SECOND_CAVE);
    await viewer.waitFor(({ room }) => room?.match?.id === match.id);
    assert.deepEqual(viewer.desyncs, []);
    assert.equal(sql(server, 'SELECT count(*) FROM matches'), '2');
    assert.equal(sql(server, 'SELECT count(*) FROM speedruns'), '1');
  });

  test('a game that spans two crashes is saved once, and verifies', async (t) => {
    const server = await servePockets(t);
    const ada = newPlayer('Ada');
    const client = await sit(t, server, (await openRoom(server, ada)).id, ada);
    await hatched(client);
    for (const x of [3, 4]) {
      tap(client, 'r');
      await client.waitFor(() => minerX(client) === x);
      await journalled(server);
      await crash(server);
      await held(client);
      await running(client);
      assert.equal(minerX(client), x);
    }
    tap(client, 'r r');
    const { id } = await nextResult(client);
    await crash(server);
    const file = `${server.dataDir}/match.json`;
    await writeFile(file, Buffer.from(await apiOf(server).bytes(`api/matches/${id}/replay`)));
    assert.match((await cavecast('verify', file)).stdout, /1 verified, 0 failed/);
    assert.equal(sql(server, 'SELECT count(*) FROM matches'), '1');
  });

  test('a game keeps its cave, though the file is gone', async (t) => {
    const server = await servePockets(t);
    const ada = newPlayer('Ada');
    const { id } = await openRoom(server, ada);
    const client = await sit(t, server, id, ada);
    await goHalfway(client);
    await journalled(server);
    await server.kill();
    await server.restart([]);
    await held(client);
    await running(client);
    tap(client, 'r r');
    assert.equal((await nextResult(client)).saved, 'yes');
  });

  test('an expedition is where it was', async (t) => {
    const server = await servePockets(t, []);
    const ada = newPlayer('Ada');
    const { id } = await apiOf(server, ada.token).post('api/rooms', { mode: 'expedition' });
    const client = await sit(t, server, id, ada);
    const place = () => JSON.stringify(client.view.boards[0]?.actors[0]);
    await client.waitFor(({ view }) => view.boards[0]?.tick > 2);
    const start = place();
    tap(client, 'd');
    await client.waitFor(({ view }) => place() !== start && view.boards[0].tick > 10);
    client.send({ type: 'pause', paused: true });
    await client.waitFor(({ room }) => room.paused);
    const [before, { tick }] = [place(), client.view.boards[0]];
    await until(() => sql(server, "SELECT state ->> '$.room.paused' FROM rooms") === '1');

    await crash(server);
    const back = await sit(t, server, id, ada);
    assert.deepEqual([back.room.paused, back.view.boards[0].tick], [true, tick]);
    assert.equal(JSON.stringify(back.view.boards[0].actors[0]), before);
  });

  test('a referee’s pause holds, and the same game decides the match', async (t) => {
    const server = await servePockets(t);
    const { event, call, players } = await startDuel(t, server);
    await journalled(server);
    await event.post('/pause', { game: call.game });
    const reconnections = players.map(reconnected);
    await crash(server);
    const { games } = await event.live();
    assert.deepEqual([games.length, games[0].game, games[0].paused], [1, call.game, true]);
    await Promise.all(reconnections);
    assert.deepEqual([players[0].room.paused, players[0].room.resume], [true, null]);

    await event.post('/resume', { game: call.game });
    await running(players[0]);
    assert.equal(minerX(players[0]), 4);
    tap(players[0], 'r r');
    await players[1].waitFor(({ view }) => view.documents.get('standings').deadline_ms);
    players[1].leave();
    const { matches } = await until(() =>
      event.get().then((now) => now.state === 'finished' && now),
    );
    assert.equal(matches[0].games.length, 1);
  });

  test('a delayed viewer is shown nothing ahead of the delay', async (t) => {
    const server = await servePockets(t);
    const { event, call, players } = await startDuel(t, server, { delay_s: 300 });
    await journalled(server);
    await crash(server);
    await held(players[0]);
    assert.deepEqual((await event.get()).games, []);
    assert.deepEqual((await apiOf(server).get('api/rooms')).items, []);
    for (const feed of [`t-${event.id}-g${call.game}`, call.room]) {
      assert.equal((await watch(server, feed)).state, 'gone', feed);
    }
  });
});

test('a drain tells the players, and a second signal stops it with nothing lost', async (t) => {
  const server = await servePockets(t, ['--caves', POCKETS, '--drain-seconds', '600']);
  const ada = newPlayer('Ada');
  const client = await sit(t, server, (await openRoom(server, ada)).id, ada);
  await goHalfway(client);
  process.kill(server.pid, 'SIGTERM');
  await client.waitFor(({ room }) => room.draining);
  tap(client, 'r');
  await client.waitFor(() => minerX(client) === 5);
  await server.restart();
  await held(client);
  assert.deepEqual([minerX(client), client.room.draining], [5, false]);
  await server.kill();
});

test('only its player sees, continues or gives up a run that waits', async (t) => {
  const server = await servePockets(t);
  const ada = newPlayer('Ada');
  const { id } = await openRoom(server, ada);
  const client = await sit(t, server, id, ada);
  await goHalfway(client);
  client.close();
  await server.terminate();
  sql(server, 'UPDATE rooms SET expires_at = unixepoch() + 3600');
  await server.restart();

  const [own, other] = [ada, newPlayer('Eve')].map(({ token }) => apiOf(server, token));
  assert.deepEqual((await other.get('api/me/runs')).items, []);
  await assert.rejects(other.post(`api/me/runs/${id}`), { status: 404 });
  await assert.rejects(other.delete(`api/me/runs/${id}`), { status: 404 });
  await assert.rejects(own.get(`api/rooms/${id}`), { status: 404 });
  const [run] = (await own.get('api/me/runs')).items;
  assert.deepEqual([run.id, run.cave_name], [id, 'Loose Boulder']);
  assert.equal(run.cave_key, (await own.get(`api/sets/${run.set}/caves/1`)).key);
  assert.equal((await own.post(`api/me/runs/${id}`)).paused, true);
  await own.delete(`api/me/runs/${id}`);
  await until(async () => (await own.get('api/me/runs')).items.length === 0);
  await assert.rejects(own.post(`api/me/runs/${id}`), { status: 404 });
});
