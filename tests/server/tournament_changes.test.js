// What people ask of a tournament: that it is kept once answered, and what they are told first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import WebSocket from 'ws';
import { newToken } from '../support/client.js';
import { cavecast } from '../support/pockets.js';
import { ROOT, startServer } from '../support/server.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';

const QUICK = { caves: [{ set: 'tournament' }], no_show_s: 3600 };

async function serve(t, args = []) {
  const caves = path.join(ROOT, 'tests/server/tournament.bd');
  const server = await startServer({ args: ['--caves', caves, ...args] });
  t.after(() => server.stop());
  return server;
}

const names = (list) => list.map(({ name }) => name);
const openGames = (event, count) =>
  until(() => event.live().then(({ games }) => games.length === count && games));

test('every creation and sign-up that was answered outlives a kill', async (t) => {
  const server = await serve(t);
  const event = await createTournament(server, QUICK);
  const [created, entered] = [[event.id], []];
  const asked = Array.from({ length: 30 }, (_, i) => [
    createTournament(server, QUICK).then(({ id }) => created.push(id)),
    event.post('/me', { name: `P${i}` }, newToken()).then(({ name }) => entered.push(name)),
  ]);
  const settled = Promise.allSettled(asked.flat());
  await asked[10][1];
  await server.kill();
  await settled;
  await server.restart();
  const ids = (await ask(server, 'GET', 'api/tournaments')).items.map(({ id }) => id);
  const kept = names((await event.get()).entrants);
  assert.deepEqual(
    [
      ...created.filter((id) => !ids.includes(id)),
      ...entered.filter((name) => !kept.includes(name)),
    ],
    [],
  );
});

test('on a full disk every change is refused, and leaves no trace', async (t) => {
  const server = await serve(t);
  const limitFiles = (bytes) =>
    execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  const event = await createTournament(server, QUICK);
  await event.post('/entrants', { names: 'Ada\nBo' });
  const look = () =>
    Promise.all([event.get(), event.get('/log'), ask(server, 'GET', 'api/tournaments')]);
  const [before, token] = [await look(), newToken()];

  limitFiles(1);
  await assert.rejects(createTournament(server), /503/);
  await assert.rejects(event.post('/me', { name: 'Cy' }, token), /503/);
  await assert.rejects(event.post('/start'), /503/);
  await assert.rejects(ask(server, 'DELETE', event.route, { token: adminToken(server) }), /503/);
  assert.deepEqual(await event.get('/me', token), { entrant: null });
  assert.deepEqual(await look(), before);

  limitFiles('unlimited');
  await event.post('/me', { name: 'Di' }, token);
  await server.restart();
  assert.deepEqual(names((await event.get()).entrants), ['Ada', 'Bo', 'Di']);
});

test('one bad byte in a log is reported, and spares the other tournaments', async (t) => {
  const server = await serve(t);
  const [harmed, other] = [await createTournament(server), await createTournament(server)];
  await harmed.post('/entrants', { names: 'Ada\nBartholomew' });
  await server.terminate();
  const file = path.join(server.dataDir, 'cavecast.db');
  await writeFile(
    file,
    (await readFile(file, 'latin1')).replaceAll('Bartholomew', 'Bartholomev'),
    'latin1',
  );
  await server.restart();
  await assert.rejects(harmed.get(), /503.*entry 2 in the log/);
  assert.match(server.output, new RegExp(`entry 2 in the log of tournament ${harmed.id}`));
  const { items, damaged } = await ask(server, 'GET', 'api/tournaments');
  assert.deepEqual([items[0].id, damaged[0].id], [other.id, harmed.id]);
  await ask(server, 'DELETE', harmed.route, { token: adminToken(server) });
  await assert.rejects(harmed.get(), /404/);
});

test('one address can neither fill a sign-up nor close it for others', async (t) => {
  const server = await serve(t, ['--trust-proxy']);
  const event = await createTournament(server, { ...QUICK, sign_ups_per_address: 2 });
  const from = (address, method, token, name) =>
    fetch(new URL(`${event.route}/me`, server.url), {
      method,
      headers: { Authorization: `Bearer ${token}`, 'X-Forwarded-For': address },
      body: name && JSON.stringify({ name }),
    }).then((answer) => answer.json());
  for (const name of ['A', 'B']) await from('192.0.2.1', 'POST', newToken(), name);
  assert.match((await from('192.0.2.1', 'POST', newToken(), 'C')).error, /from your address/);

  let entries = 0;
  for (let answer = {}; !/sign-ups from your address/.test(answer.error) && entries < 300;) {
    const token = newToken();
    answer = await from('192.0.2.2', 'POST', token, 'Pest');
    if (answer.error) continue;
    entries++;
    await until(async () => !(await from('192.0.2.2', 'DELETE', token)).error);
  }
  assert.ok(entries >= 256 && entries < 300, `${entries} entries`);
  assert.equal((await from('192.0.2.3', 'POST', newToken(), 'Honest')).status, 'entered');
});

test('a list is previewed, and entered with the layout that the organiser gives', async (t) => {
  const event = await createTournament(await serve(t));
  const list = 'Vorname;Nachname;Verein\nAda;Lee;Nord\nBo;Ray;Süd\nTotal;2;';
  const guess = await event.post('/entrants/preview', { names: list });
  assert.deepEqual(guess.layout, {
    separator: 'semicolon',
    header_line: 0,
    columns: [],
    left_out: [4],
  });
  assert.deepEqual(guess.rows[2], { line: 3, cells: ['Bo', 'Ray', 'Süd'] });
  assert.match(guess.problem, /line 1/);
  await assert.rejects(event.post('/entrants', { names: list, columns: [0] }), /400.*columns/);
  const { entrants } = await event.post('/entrants', {
    names: list,
    header_line: 1,
    columns: [1, 2],
  });
  assert.deepEqual(names(entrants), ['Ada Lee', 'Bo Ray']);
  const player = await event.post('/entrants', { names: 'Player\nName', header_line: 0 });
  assert.deepEqual(names(player.added), ['Player', 'Name']);
});

test('a preview names the games that a ruling stops, and the others go on', async (t) => {
  const server = await serve(t);
  const event = await createTournament(server, { ...QUICK, format: 'swiss', rounds: 9 });
  await event.post('/entrants', { names: [...'ABCDEFGH'].join('\n') });
  assert.match((await event.post('/start')).notice, /only 7 of the 9 rounds/);
  for (const match of [1, 2, 3, 4]) await event.post('/correct', { match, winner: match });
  const before = await openGames(event, 4);
  const ruling = { match: 1, winner: 5 };
  const { stopped, matches } = await event.post('/preview', { ruling: 'correct', ...ruling });
  assert.deepEqual((await event.live()).games, before);
  assert.equal(stopped.length, 2);
  const after = await event.post('/correct', ruling);
  for (const change of matches)
    assert.deepEqual(after.matches[change.after.id - 1].players, change.after.players);
  assert.deepEqual(
    (await openGames(event, 4)).slice(0, 2),
    before.filter(({ game }) => !stopped.includes(game)),
  );
});

test('behind a delay, the organiser has the present and players are told of the start', async (t) => {
  const server = await serve(t);
  const event = await createTournament(server, { ...QUICK, delay_s: 300, check_in: true });
  const { added } = await event.post('/entrants', { names: 'Ada\nBo\nLate' });
  for (const entrant of [1, 2]) await event.post('/check-in', { entrant });
  await event.post('/link', { entrant: 1 });
  const { watch_token: token } = await event.post('/start');
  const explained = (as) => event.get('/me?explain=1', as);
  assert.deepEqual(await explained(newToken()), { entrant: null, why: null, started: true });
  assert.equal((await explained(added[0].token)).why, 'link_replaced');
  assert.equal((await explained(added[2].token)).why, 'missed_check_in');

  const [{ feed }] = await openGames(event, 1);
  const socket = new WebSocket(new URL(`ws/watch/${feed}?caster=${token}`, server.url));
  assert.equal((await once(socket, 'message'))[1], true, 'records, and no error');
  socket.close();

  await event.post('/forfeit', { match: 1, entrant: 2 });
  const verify = async (archive) => {
    const file = path.join(server.dataDir, 'archive.json');
    await writeFile(file, JSON.stringify(archive));
    return (await cavecast('verify', file)).stdout;
  };
  assert.match(await verify(await event.get('/archive')), /0 failed.*unfinished/);
  assert.match(await verify(await event.live('/archive')), /0 failed\n/);
  const csv = `${event.route}/admin/standings.csv`;
  assert.match(
    (await request(server, 'GET', csv, { token: adminToken(server) })).text,
    /\n1,"Ada"/,
  );
});
