import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { newToken, play, watch } from '../support/client.js';
import { BINARY, ROOT, startServer } from '../support/server.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';

const CUP = { format: 'cup', caves: [{ set: 'tournament' }], heat_games: 1, final_games: 1 };
const cavecast = (...args) => promisify(execFile)(BINARY, args);

let server;
before(async () => {
  server = await startServer({ args: ['--caves', path.join(ROOT, 'tests/server/tournament.bd')] });
});
after(() => server.stop());

const finish = (event) =>
  until(() => event.get().then((state) => state.state === 'finished' && state));
const calledTo = (event, token) => until(async () => (await event.get('/me', token)).game);
const refusal = async (event, rest, body) =>
  (await request(server, 'POST', event.route + rest, { token: adminToken(server), body })).text;

async function verify(archive) {
  const file = path.join(server.dataDir, 'archive.json');
  await writeFile(file, JSON.stringify(archive));
  return (await cavecast('verify', file)).stdout;
}

async function enter(event, names) {
  const tokens = names.map(() => newToken());
  for (const [i, name] of names.entries()) await event.post('/me', { name }, tokens[i]);
  return tokens;
}

/** Each gets out before the next one moves. */
async function leaveInTurn(clients) {
  for (const [index, client] of clients.entries()) {
    await client.waitFor(() => client.room?.phase === 'playing' && !client.room.paused);
    client.send({ type: 'key', seq: 1, key: 'right', state: 'pressed' });
    client.send({ type: 'key', seq: 2, key: 'right', state: 'held' });
    const out = () => client.view.documents.get('standings').items[index].status === 'exited';
    await client.waitFor(out);
  }
  for (const client of clients) client.close();
}

test('a cup of bots outlives a kill, takes rulings, and verifies only as it is', async () => {
  const event = await createTournament(server, { ...CUP, heat_games: 2 });
  await event.post('/bots', { players: 12 });
  await event.post('/start');
  await until(async () => (await event.live()).matches.some(({ games }) => games.length > 0));
  await server.kill();
  await server.restart();
  const { matches, standings } = await finish(event);
  assert.deepEqual(
    standings.map(({ rank }) => rank),
    Array.from({ length: 12 }, (_, i) => i + 1),
  );
  assert.ok(standings.every((row) => row.games_won + row.games_lost >= 3));
  assert.deepEqual(
    standings.slice(0, matches.at(-1).order.length).map(({ entrant }) => entrant),
    matches.at(-1).order,
  );

  const ruling = { match: 1, order: [...matches[0].order].reverse() };
  assert.match(await refusal(event, '/correct', { match: 1, winner: 1 }), /order.*best first/);
  const preview = await event.post('/preview', { ruling: 'correct', ...ruling });
  assert.deepEqual(preview.podium, []);
  assert.ok(preview.struck.includes(matches.at(-1).games[0].game));
  assert.ok(!preview.matches.some(({ before }) => before.id === 2));
  await event.post('/correct', ruling);
  assert.equal((await finish(event)).matches[0].how, 'corrected');

  const archive = await event.get('/archive');
  const gamesIn = ({ log }) => log.filter(({ type }) => type === 'game_finished');
  assert.equal(archive.version, 2);
  assert.match(await verify(archive), new RegExp(`${gamesIn(archive).length} verified`));
  const forgeries = {
    'wrong place': ({ places }) => (places[places.indexOf(1)] = 2),
    'did not play in it|no place for': ({ places }) => (places[places.length - 1] = 0),
  };
  for (const [complaint, forge] of Object.entries(forgeries)) {
    const forged = structuredClone(archive);
    forge(gamesIn(forged)[0]);
    await assert.rejects(verify(forged), { code: 1, stdout: new RegExp(complaint) });
  }
});

test('a heat races without the absent, also after a restart, and they can come back', async (t) => {
  const event = await createTournament(server, { ...CUP, final_games: 2, no_show_s: 2 });
  const [ada, bo, cy, di] = await enter(event, ['Ada', 'Bo', 'Cy', 'Di']);
  await event.post('/start');
  const join = async (tokens) => {
    const { room } = await calledTo(event, tokens[0]);
    const joined = await Promise.all(tokens.map((token) => play(server, room, { token })));
    t.after(() => joined.forEach((client) => client.close()));
    return joined;
  };
  const clients = await join([di, bo, cy]);
  const [first] = clients;
  await first.waitFor(() => first.room.phase === 'playing');
  assert.deepEqual(
    first.room.seats.map(({ board }) => board),
    [null, 0, 1, 2],
  );
  await server.restart();
  await first.waitFor(() => first.room?.resume);
  await leaveInTurn(clients);
  const heat = await until(async () => (await event.get()).matches.find(({ games }) => games[0]));
  assert.deepEqual(heat.games[0].places, [0, 2, 3, 1]);
  assert.deepEqual(heat.points, [0, 3, 2, 4]);

  await event.post('/forfeit', { match: 1, entrant: 4 });
  assert.equal((await event.get('/me', di)).game, null);
  await leaveInTurn(await join([ada, cy, bo]));
  const { standings } = await finish(event);
  assert.deepEqual(
    standings.map(({ name, points }) => `${name} ${points}`),
    ['Cy 5', 'Bo 5', 'Ada 4', 'Di 4'],
  );
  assert.match(await verify(await event.get('/archive')), /2 verified/);
});

test('the public sees a heat only after the delay, and the director films it', async (t) => {
  const event = await createTournament(server, { ...CUP, delay_s: 2, rest_s: 1 });
  await event.post('/bots', { players: 8 });
  const stream = await watch(server, `t-${event.id}-stream`);
  t.after(() => stream.close());
  await event.post('/start');
  await until(async () => (await event.live()).state === 'finished');
  assert.deepEqual((await event.get()).podium, []);
  await stream.waitFor(() => stream.view.boards.length === 8);
  assert.equal((await finish(event)).podium.length, 3);
});

test('the bots command plays a qualifier and heats', async () => {
  const run = cavecast(
    ...['bots', '--url', server.url, '--mode', 'cup', '--players', '9', '--set', 'tournament'],
    ...['--admin-token-file', path.join(server.dataDir, 'admin-token')],
  );
  const [, id] = String(await once(run.child.stdout, 'data')).match(/tournament (\w+) is open/);
  const route = `api/tournaments/${id}`;
  await until(async () => (await ask(server, 'GET', route)).qualifier?.played === 9);
  await ask(server, 'POST', `${route}/window`, { token: adminToken(server), body: { seconds: 0 } });
  assert.match((await run).stdout, / 9\. Bot \d/);
  assert.match(await verify(await ask(server, 'GET', `${route}/archive`)), / 0 failed/);
});

test('a cup holds 512 players, and is raced', async () => {
  const event = await createTournament(server, CUP);
  const names = Array.from({ length: 512 }, (_, i) => `Miner ${i}`).join('\n');
  assert.equal((await event.post('/entrants', { names })).entrant_count, 512);
  assert.match(await refusal(event, '/entrants', { names: 'Zed' }), /at most 512/);
  const change = async (body) =>
    (await request(server, 'PATCH', event.route, { token: adminToken(server), body })).text;
  assert.match(await change({ format: 'swiss' }), /holds 128 players, and 512 have entered/);
  assert.match(await change({ mode: 'versus' }), /must be race/);
});
