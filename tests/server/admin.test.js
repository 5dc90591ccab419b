import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { newToken, watch } from '../support/client.js';
import { documentedRoutes } from '../support/manual.js';
import { metricsOf } from '../support/nats.js';
import { POCKETS, Route, hatched, newPlayer, nextResult } from '../support/pockets.js';
import { openRoom, servePockets, sit, tap } from '../support/pockets.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';

const serve = (t, ...args) => servePockets(t, ['--caves', POCKETS, ...args]);
const asHost = (server, method, route, body) =>
  request(server, method, `api/admin/${route}`, { token: adminToken(server), body });
const ended = (client) => client.waitFor(({ state }) => state === 'gone' && client.closeReason);
const hasExited = (server) => until(() => /Z|^$/.test(stateOf(server.pid)));

function stateOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1][0];
  } catch {
    return '';
  }
}

async function seated(t, server, who = newPlayer('Ada'), fields = {}) {
  const client = await sit(t, server, (await openRoom(server, who, fields)).id, who);
  return Object.assign(client, { id: client.room.id, player: client.room.seats[0].player });
}

/** A solo game that has had a key, and is one route away from its end. */
async function midGame(t, server) {
  const client = await seated(t, server);
  await hatched(client);
  const [first, ...rest] = Route.ONE_DIAMOND.split(' ');
  tap(client, first);
  await until(async () => (await metricsOf(server)).games > 0);
  return Object.assign(client, { rest: rest.join(' ') });
}

async function beginDrain(server) {
  process.kill(server.pid, 'SIGTERM');
  await until(() => server.output.includes('draining'));
}

test('every documented admin route needs the token, and no token is logged', async (t) => {
  const server = await serve(t, '--log-level', 'debug');
  const routes = documentedRoutes()
    .filter(({ guard }) => guard === 'admin' || guard === 'moderator')
    .map(({ method, path }) => [method, path.slice(1).replaceAll('*', 'ID')]);
  assert.ok(routes.length >= 8);
  const [who, wrong, right] = [newPlayer('Ada'), newToken(), adminToken(server)];
  const { player } = await seated(t, server, who);
  for (const [method, route] of routes) {
    for (const token of [undefined, wrong, who.token, right.slice(1)]) {
      assert.equal((await request(server, method, route, { token })).status, 401, route);
    }
    const { status, json } = await request(server, method, route, { token: right });
    assert.ok(status !== 401 && status !== 405 && json.error !== 'there is no such route', route);
  }
  assert.equal((await asHost(server, 'POST', 'bans', { target: who.token })).status, 400);
  await asHost(server, 'POST', 'bans', { target: player });
  await server.terminate();
  assert.match(server.output, /banned player/);
  for (const token of [who.token, wrong, right]) assert.ok(!server.output.includes(token));
});

test('the host sees rooms and addresses, kicks, and closes a room', async (t) => {
  const server = await serve(t);
  const ada = await seated(t, server, undefined, { mode: 'race', visibility: 'unlisted' });
  const grace = newPlayer('Grace');
  const guest = await sit(t, server, ada.id, grace);
  const viewer = await watch(server, ada.id);
  t.after(() => viewer.close());
  const [room] = (await asHost(server, 'GET', 'rooms')).json.items;
  assert.deepEqual([room.viewers, room.seats[1].address], [1, '127.0.0.1']);
  assert.doesNotMatch((await request(server, 'GET', `api/rooms/${ada.id}`)).text, /address/);
  ada.send({ type: 'add_bot' });
  await ada.waitFor((client) => client.room.seats.length === 3);
  const { players, bots } = (await asHost(server, 'GET', 'status')).json;
  assert.deepEqual({ players, bots }, { players: 2, bots: 1 });

  const kick = async (seat) =>
    (await asHost(server, 'POST', `rooms/${ada.id}/kick`, { seat })).status;
  assert.deepEqual([await kick(1), await kick(1), await kick(99)], [200, 409, 400]);
  assert.match((await ended(guest)).message, /the server's admin removed you/);
  assert.equal((await sit(t, server, ada.id, grace)).closeReason.code, 4003);
  await asHost(server, 'DELETE', `rooms/${ada.id}`);
  assert.deepEqual([(await ended(ada)).code, (await ended(viewer)).code], [4004, 4004]);
});

test('bans of a player and of an address outlast a restart, until they are lifted', async (t) => {
  const server = await serve(t, '--trust-proxy');
  const who = newPlayer('Ada');
  const from = (address) => ({ headers: { 'X-Forwarded-For': address } });
  const statusFrom = async (address) => (await fetch(`${server.url}healthz`, from(address))).status;
  const statuses = async () => [
    (await request(server, 'POST', 'api/rooms', { token: who.token, body: {} })).status,
    ...(await Promise.all(['192.0.2.7', '2001:db8::99', '192.0.2.8'].map(statusFrom))),
  ];
  const ada = await seated(t, server, who);
  const remote = await seated(t, { url: server.url, socketOptions: from('192.0.2.7') });
  for (const target of [` ${ada.player.toUpperCase()} `, '192.0.2.7', '2001:DB8::1']) {
    assert.equal((await asHost(server, 'POST', 'bans', { target, note: "it's <b>" })).status, 200);
  }
  assert.match((await ended(ada)).message, /banned/);
  await until(async () => (await asHost(server, 'GET', 'rooms')).json.total === 0);
  remote.close();
  assert.equal((await asHost(server, 'POST', 'bans', { target: '::1' })).status, 409);

  await server.restart();
  assert.deepEqual(await statuses(), [403, 403, 403, 200]);
  const { id } = await openRoom(server, newPlayer('Grace'), { mode: 'race' });
  assert.equal((await sit(t, server, id, who)).closeReason.code, 4003);
  const { items } = (await asHost(server, 'GET', 'bans')).json;
  assert.deepEqual(
    items.map(({ target, note }) => [target, note]),
    ['2001:db8::', '192.0.2.7', ada.player].map((target) => [target, "it's <b>"]),
  );
  for (const { target } of items) await asHost(server, 'DELETE', `bans/${target}`);
  assert.deepEqual(await statuses(), [200, 200, 200, 200]);
  await server.restart();
  assert.deepEqual(await statuses(), [200, 200, 200, 200]);
});

test('metrics count late ticks, and need the token while a tournament is delayed', async (t) => {
  const server = await serve(t);
  await midGame(t, server);
  const { text } = await request(server, 'GET', 'metrics');
  for (const line of text.trimEnd().split('\n')) {
    assert.match(line, /^(# (HELP|TYPE) cavecast_\w+ .+|cavecast_\w+(\{.+\})? [\d.e+-]+)$/);
  }
  process.kill(server.pid, 'SIGSTOP');
  setTimeout(() => process.kill(server.pid, 'SIGCONT'), 800);
  await until(async () => {
    const now = await metricsOf(server);
    return now.tick_lateness_seconds_count > now['tick_lateness_seconds_bucket{le="0.3"}'];
  });

  await createTournament(server, { delay_s: 0 });
  assert.equal((await metricsOf(server)).rooms, 1);
  await createTournament(server, { delay_s: 60 });
  for (const token of [undefined, newToken()]) {
    assert.deepEqual(Object.keys(await metricsOf(server, token)).slice(1), ['metrics_withheld']);
  }
  assert.equal((await metricsOf(server, adminToken(server))).rooms, 1);
});

test('SIGTERM bars new games, and lets one in progress finish and be saved', async (t) => {
  const server = await serve(t, '--drain-seconds', '600');
  const waiting = await seated(t, server, newPlayer('Grace'), { mode: 'race' });
  waiting.send({ type: 'add_bot' });
  const ada = await midGame(t, server);
  await beginDrain(server);
  await assert.rejects(openRoom(server, newPlayer('Late')), { status: 503 });
  waiting.send({ type: 'ready', ready: true });
  await waiting.waitFor(({ messages }) => messages.some(({ message }) => /stop/.test(message)));
  tap(ada, ada.rest);
  const { id } = await nextResult(ada);
  await hasExited(server);
  await server.restart();
  assert.equal((await ask(server, 'GET', `api/matches/${id}`)).seats[0].status, 'exited');
});

test('a drain waits for delayed viewers to see a tournament game end', async (t) => {
  const server = await serve(t, '--drain-seconds', '600');
  const event = await createTournament(server, { caves: [{ set: 'pockets' }], delay_s: 3 });
  const { added } = await event.post('/entrants', { names: 'Ada\nGrace\nEdsger\nBarbara' });
  await event.post('/start');
  const calls = await Promise.all(
    added.map(({ token }) => until(async () => (await event.get('/me', token)).game)),
  );
  const pair = added.filter((_, n) => calls[n].room === calls[0].room);
  const players = await Promise.all(
    pair.map(({ token }) => sit(t, server, calls[0].room, { token })),
  );
  await hatched(players[0]);
  await beginDrain(server);
  const { feed } = await until(async () =>
    (await event.get()).games.find(({ game }) => game === calls[0].game),
  );
  const viewer = await watch(server, feed);
  t.after(() => viewer.close());
  for (const player of players) tap(player, Route.ONE_DIAMOND);
  await viewer.waitFor(({ room }) => room.phase === 'result');
  await hasExited(server);
  await server.restart();
  assert.equal((await event.live()).paused, false);
  assert.equal((await ask(server, 'GET', 'api/matches')).items.length, 1);
});

test('a drain ends at its limit, or on a second signal', async (t) => {
  const limited = await serve(t, '--drain-seconds', '1');
  await midGame(t, limited);
  await limited.terminate();
  assert.match(limited.output, /1 games unfinished/);
  const patient = await serve(t, '--drain-seconds', '600');
  await midGame(t, patient);
  await beginDrain(patient);
  await patient.terminate();
});

test('there is no drain for SIGINT, nor for games that are paused or not begun', async (t) => {
  const server = await serve(t, '--drain-seconds', '600');
  const ada = await midGame(t, server);
  await hatched(await seated(t, server));
  ada.send({ type: 'pause', paused: true });
  await ada.waitFor(({ room }) => room.paused);
  await server.terminate();
  assert.doesNotMatch(server.output, /draining/);
  await server.restart();
  await midGame(t, server);
  await server.terminate('SIGINT');
  assert.doesNotMatch(server.output, /draining/);
});
