import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import WebSocket from 'ws';
import { newToken, play, watch } from '../support/client.js';
import { documentedRoutes } from '../support/manual.js';
import { BINARY, ROOT, startServer } from '../support/server.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';

const QUICK = { caves: [{ set: 'tournament' }] };
const cavecast = (...args) => promisify(execFile)(BINARY, args);

async function serve(t, args = []) {
  const caves = path.join(ROOT, 'tests/server/tournament.bd');
  const server = await startServer({ args: ['--caves', caves, ...args] });
  t.after(() => server.stop());
  return server;
}

const finish = (event) =>
  until(() => event.get().then((state) => state.state === 'finished' && state));

async function verify(server, archive) {
  const file = path.join(server.dataDir, 'archive.json');
  await writeFile(file, JSON.stringify(archive));
  return (await cavecast('verify', file)).stdout;
}

/** Whether the address gives a feed, rather than an error. */
async function opens(server, feed, caster) {
  const socket = new WebSocket(new URL(`ws/watch/${feed}?caster=${caster}`, server.url));
  const [, isBinary] = await once(socket, 'message');
  socket.close();
  return isBinary;
}

const gamesIn = (log) => log.filter((entry) => entry.type === 'game_finished');
const calledTo = (event, token) => until(async () => (await event.get('/me', token)).game);

/** Plays the next game of two tokens. Only the first moves, and so wins. */
async function beat(server, event, winner, loser) {
  const { room } = await calledTo(event, winner);
  const [fast, idle] = [
    await play(server, room, { token: winner }),
    await play(server, room, { token: loser }),
  ];
  await fast.waitFor(() => fast.room.phase === 'playing');
  fast.send({ type: 'key', seq: 1, key: 'right', state: 'pressed' });
  fast.send({ type: 'key', seq: 2, key: 'right', state: 'held' });
  await idle.waitFor(() => idle.view.documents.get('standings').items[0].status === 'exited');
  idle.send({ type: 'leave' });
  await fast.waitFor(() => fast.room.phase === 'result');
  fast.close();
  idle.close();
}

test('bots play from the shell, and the archive verifies only as it is', async (t) => {
  const server = await serve(t);
  const { stdout } = await cavecast(
    ...['bots', '--url', server.url, '--mode', 'tournament', '--players', '2'],
    ...['--set', 'tournament', '--admin-token-file', path.join(server.dataDir, 'admin-token')],
  );
  assert.match(stdout, /has finished\n +1\. Bot \d/);
  const [{ id, state, podium }] = (await ask(server, 'GET', 'api/tournaments')).items;
  assert.equal(state, 'finished');
  assert.deepEqual(
    podium.map((row) => row.rank),
    [1, 2],
  );
  const archive = await ask(server, 'GET', `api/tournaments/${id}/archive`);
  assert.doesNotMatch(JSON.stringify(archive), /[0-9a-f]{64}/);
  assert.match(
    await verify(server, archive),
    new RegExp(`${gamesIn(archive.log).length} verified`),
  );

  const forgeries = {
    'standings are not those stated': ({ standings }) => standings[0].wins++,
    'wrong winner': (_, game) => (game.winner = game.players.find((each) => each !== game.winner)),
    'did not play in it': (_, game) => (game.file.seats[0].name = 'Someone Else'),
    'logged mode, level and cave': (_, game) => game.file.level++,
    '1 failed': (_, game) => game.file.result.standings[0].score++,
  };
  for (const [complaint, forge] of Object.entries(forgeries)) {
    const forged = structuredClone(archive);
    forge(forged, gamesIn(forged.log)[0]);
    await assert.rejects(verify(server, forged), { code: 1, stdout: new RegExp(complaint) });
  }
});

test('bots stop with one line if the organiser gives a seat of theirs away', async (t) => {
  const server = await serve(t);
  const run = promisify(execFile)(
    BINARY,
    [
      ...['bots', '--url', server.url, '--mode', 'tournament', '--players', '3'],
      ...['--admin-token-file', path.join(server.dataDir, 'admin-token')],
    ],
    { timeout: 60000 },
  );
  const stopped = assert.rejects(run, { code: 1, stderr: /Bot 1 is no longer entered/ });
  const listed = async () => (await ask(server, 'GET', 'api/tournaments')).items;
  const { id } = await until(async () => (await listed()).find(({ state }) => state === 'running'));
  // The first seed has a bye, so is not in a game.
  const link = { token: adminToken(server), body: { entrant: 1 } };
  await ask(server, 'POST', `api/tournaments/${id}/link`, link);
  await stopped;
});

test('every documented admin route refuses a missing or wrong token', async (t) => {
  const server = await serve(t);
  const event = await createTournament(server);
  const { token: caster } = await event.post('/casters', { name: 'Cass' });
  const routes = documentedRoutes()
    .filter(({ guard }) => guard === 'organiser' || guard === 'referee')
    .map(({ method, path: route }) => [
      method,
      route.slice(1).replace('api/tournaments/*', event.route).replaceAll('*', '1'),
    ]);
  assert.ok(routes.length >= 29);
  for (const [method, route] of routes) {
    for (const token of [undefined, newToken(), caster]) {
      assert.equal((await request(server, method, route, { token })).status, 401, route);
    }
  }
  assert.equal((await event.live('/log')).total, 2);
});

test('sign-up, seat links, check-in, seeding, play, ratings and the spreadsheet', async (t) => {
  const server = await serve(t);
  const event = await createTournament(server, { ...QUICK, check_in: true });
  const ada = newToken();
  assert.equal((await event.post('/me', { name: 'Ada' }, ada)).status, 'entered');
  await assert.rejects(event.post('/me', { name: 'ada' }, newToken()), /409.*already entered/);
  await assert.rejects(event.post('/me', { name: '\u0410da' }, newToken()), /409.*called Ada has/);
  const names = '\uFEFFNo\tName\r\n1\t"=HYPERLINK(""x"")"\r\n2\tADA\r\n3\tAbsent\r\n';
  const { added, skipped } = await event.post('/entrants', { names });
  assert.deepEqual(
    skipped.map(({ why }) => why),
    ['a header', 'already entered'],
  );
  await assert.rejects(event.post('/entrants', { names: 'Bo\0\nCy' }), /400.*NUL/);
  const { token: linked } = await event.post('/link', { entrant: added[0].entrant });
  assert.deepEqual(await event.get('/me', added[0].token), { entrant: null });

  await assert.rejects(event.post('/seeding', { by: 'hand', order: [1, 1, 2] }), /400/);
  const shuffled = await event.post('/seeding', { by: 'random' });
  assert.deepEqual(shuffled.entrants.map(({ id }) => id).sort(), [1, 2, 3]);
  await event.post('/seeding', { by: 'hand', order: [3, 2, 1] });
  await event.post('/me/check-in', {}, ada);
  await assert.rejects(event.post('/start'), /409.*check in/);
  await event.post('/check-in', { entrant: 2, checked_in: true });
  assert.deepEqual((await event.post('/start')).matches[0].players, [2, 1]);

  const stranger = await play(server, (await calledTo(event, ada)).room);
  assert.equal(stranger.state, 'gone');
  assert.equal(stranger.room, undefined);
  await beat(server, event, ada, linked);
  await finish(event);
  assert.equal((await event.get('/me', ada)).rank, 1);
  const csv = await request(server, 'GET', `${event.route}/standings.csv`);
  assert.deepEqual(csv.text.split('\r\n').slice(1), [
    '1,"Ada",2,2,1,0,0,1,0,0,false',
    `2,"'=HYPERLINK(""x"")",1,0,0,0,1,0,1,0,false`,
    '',
  ]);
  const matchId = await until(async () => (await event.get('/games/1')).match_id);
  const match = await ask(server, 'GET', `api/matches/${matchId}`);
  assert.deepEqual([match.ranked, match.tournament], [true, { id: event.id, game: 1 }]);

  const next = await createTournament(server, QUICK);
  await next.post('/me', { name: 'Loser' }, linked);
  await next.post('/entrants', { names: 'Newcomer' });
  await next.post('/me', { name: 'Ada' }, ada);
  assert.deepEqual(
    (await next.post('/seeding', { by: 'rating' })).entrants.map(({ name }) => name),
    ['Ada', 'Newcomer', 'Loser'],
  );

  await server.terminate();
  const database = await readFile(path.join(server.dataDir, 'cavecast.db'), 'latin1');
  assert.ok(database.includes('Newcomer'));
  for (const token of [ada, linked]) assert.ok(!database.includes(token));
});

test('nothing public is ahead of the delay, even after a crash', async (t) => {
  const server = await serve(t);
  const event = await createTournament(server, { ...QUICK, delay_s: 300 });
  const { token: caster } = await event.post('/casters', { name: 'Cass' });
  const [ada, bob] = (await event.post('/entrants', { names: 'Ada\nBob' })).added;
  const routes = [
    'metrics',
    ...['', '/log', '/standings', '/standings.csv', '/archive', '/games/1', '/games/1/feed'].map(
      (rest) => event.route + rest,
    ),
    ...['tournaments', 'matches', 'matches/1', 'rooms', 'leaderboards/ratings'].map(
      (rest) => `api/${rest}`,
    ),
  ];
  const look = () => Promise.all(routes.map((route) => request(server, 'GET', route)));
  const before = await look();
  await event.post('/start');
  // These tell anyone that it has started, and nothing that follows.
  const explained = () =>
    Promise.all(['/summary', '/me'].map((rest) => event.get(`${rest}?explain=1`, newToken())));
  const atStart = await explained();

  const { room } = await calledTo(event, ada.token);
  assert.equal((await request(server, 'GET', `api/rooms/${room}`)).status, 404);
  for (const id of [room, `t-${event.id}-g1`])
    assert.equal((await watch(server, id)).state, 'gone');
  assert.equal(await opens(server, `t-${event.id}-g1`, caster), true);
  assert.equal(await opens(server, `t-${event.id}-g1`, ada.token), false);
  assert.deepEqual(await look(), before);
  await beat(server, event, ada.token, bob.token);
  await until(async () => (await event.get('/live', caster)).state === 'finished');
  await assert.rejects(event.get('/live', ada.token), /403/);
  assert.deepEqual([await look(), await explained()], [before, atStart]);

  await server.kill();
  await server.restart();
  assert.equal((await event.live()).podium[0].name, 'Ada');
  assert.deepEqual(await look(), before);
  const viewer = await watch(server, `t-${event.id}`);
  viewer.close();
  assert.equal(viewer.view.documents.get('tournament').state, 'signup');
  assert.equal(await opens(server, `t-${event.id}`, caster), true);
});

for (const workers of [0, 1]) {
  test(`a removed caster loses their open feeds, and no one else does (${workers} workers)`, async (t) => {
    const server = await serve(t, ['--workers', workers]);
    const event = await createTournament(server, { ...QUICK, delay_s: 300 });
    const feed = `t-${event.id}`;
    const casters = [];
    for (const name of ['Cass', 'Dee']) {
      const { token } = await event.post('/casters', { name });
      const socket = new WebSocket(new URL(`ws/watch/${feed}?caster=${token}`, server.url));
      await once(socket, 'message');
      casters.push({ token, socket, closed: once(socket, 'close') });
    }
    const [removed, kept] = casters;
    await event.post('/casters/remove', { caster: 1 });
    assert.equal((await removed.closed)[0], 4004);
    assert.equal(await opens(server, feed, removed.token), false);

    const news = once(kept.socket, 'message');
    await event.post('/entrants', { names: 'Ada' });
    assert.match(String((await news)[0]), /Ada/);
    kept.socket.close();
  });
}

test('after kill -9 in every round, finished games stand and the rest go on', async (t) => {
  const server = await serve(t);
  const event = await createTournament(server, { ...QUICK, format: 'swiss', delay_s: 1 });
  await event.post('/bots', { players: 6 });
  await event.post('/start');
  const logged = async () => (await event.live('/log?limit=200')).items;
  for (const round of [1, 2, 3]) {
    await until(async () => gamesIn(await logged()).length > 3 * (round - 1));
    const known = await logged();
    await server.kill();
    await server.restart();
    assert.deepEqual((await logged()).slice(0, known.length), known);
  }
  const { matches } = await finish(event);
  assert.deepEqual(
    matches.map(({ games }) => games.length),
    Array(9).fill(1),
  );
  await until(async () => (await ask(server, 'GET', 'api/matches')).items.length === 9);
  assert.match(await verify(server, await event.get('/archive')), /9 verified, 0 failed/);
});

test('bad settings are refused by name, and a deleted tournament stays deleted', async (t) => {
  const server = await serve(t);
  const refusals = [
    [{ format: 'ladder' }, /400.*format/],
    [{ delay_s: 301 }, /400.*delay_s/],
    [{ name: 'x'.repeat(61) }, /400.*60 characters/],
    [{ caves: [] }, /400.*caves/],
    [{ caves: [{ set: 'nowhere' }] }, /404/],
  ];
  for (const [settings, why] of refusals)
    await assert.rejects(createTournament(server, settings), why);
  const event = await createTournament(server, { ...QUICK, mode: 'versus' });
  const token = adminToken(server);
  const change = (body) => ask(server, 'PATCH', event.route, { token, body });
  await change({ sign_up: false });
  await assert.rejects(event.post('/me', { name: 'Late' }, newToken()), /409.*closed/);
  await event.post('/bots');
  await event.post('/start');
  await assert.rejects(change({ delay_s: 5 }), /409.*delay_s/);
  assert.equal((await change({ name: 'Renamed' })).settings.mode, 'versus');
  await ask(server, 'DELETE', event.route, { token });
  await server.restart();
  assert.equal((await ask(server, 'GET', 'api/tournaments')).total, 0);
});

test('a server whose rooms are all taken still runs a tournament', async (t) => {
  const server = await serve(t, ['--max-rooms', 1]);
  const openRoom = () => ask(server, 'POST', 'api/rooms', { token: newToken(), body: {} });
  await openRoom();
  await assert.rejects(openRoom(), /429/);
  const event = await createTournament(server, QUICK);
  await event.post('/bots', { players: 4 });
  await event.post('/start');
  assert.equal((await finish(event)).matches.length, 3);
});

test('a level at which a cave in the pool has no entrance is refused', async (t) => {
  const server = await serve(t, ['--caves', path.join(ROOT, 'tests/server/low_levels.bd')]);
  const event = await createTournament(server, { mode: 'versus', caves: [{ set: 'Low levels' }] });
  const change = (body) => ask(server, 'PATCH', event.route, { token: adminToken(server), body });
  await assert.rejects(change({ level: 3 }), /422.*no entrance/);
  assert.equal((await change({ level: 2 })).settings.caves.length, 1);
});
