// The expedition through the binary: savings, spectators, replays and the bot.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import { apiOf, newToken, play, watch } from '../support/client.js';
import { BINARY, ROOT, startServer } from '../support/server.js';

const WIN = path.join(ROOT, 'tests/fixtures/expedition_win.json');
const COUNTER = { state: 0, floor: 1, deepest: 17 };
const UP = 1;

let server;
before(async () => (server = await startServer()));
after(() => server.stop());

const counter = (client, name) => client.view.boards[0]?.counters[COUNTER[name]];

async function setOut(t, token) {
  const room = await apiOf(server, token).post('api/rooms', { mode: 'expedition' });
  const player = await play(server, room.id, { token });
  t.after(() => player.close());
  await player.waitFor(() => player.room.phase === 'playing');
  return player;
}

function verify(match) {
  const file = path.join(server.dataDir, 'match.json');
  writeFileSync(file, JSON.stringify(match));
  const { status, stdout, stderr } = spawnSync(BINARY, ['verify', file], { encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

test('the recorded win verifies, and not with other savings or another aim', () => {
  const win = JSON.parse(readFileSync(WIN, 'utf8'));
  assert.equal(win.result.standings[0].status, 'exited');
  assert.equal(verify(win).status, 0);
  assert.match(verify({ ...win, carried: { ...win.carried, coins: 13 } }).output, /digest/);
  assert.match(verify({ ...win, carried: { ...win.carried, deepest: 11 } }).output, /deepest/);
  win.seats[0].inputs = win.seats[0].inputs.replace(/\d+@/, '');
  assert.equal(verify(win).status, 1);
});

test('a run is watched and replayed, and its depth outlasts a second tab and a restart', async (t) => {
  const token = newToken();
  const player = await setOut(t, token);
  player.send({ type: 'steer', seq: 1, direction: UP });
  await player.waitFor(() => counter(player, 'floor') === 1);
  const spectator = await watch(server, player.room.id);
  t.after(() => spectator.close());
  await spectator.waitFor(() => counter(spectator, 'floor') === 1);

  player.send({ type: 'steer', seq: 2, direction: 0 });
  player.send({ type: 'retry' });
  await player.waitFor(() => player.room.match?.saved === 'yes');
  const api = apiOf(server, token);
  const match = `api/matches/${player.room.match.id}`;
  assert.equal(verify(await api.get(`${match}/replay`)).status, 0);
  assert.ok((await api.bytes(`${match}/feed`)).byteLength > 1000);
  assert.deepEqual([...player.desyncs, ...spectator.desyncs], []);

  const secondTab = await setOut(t, token);
  assert.equal(counter(secondTab, 'deepest'), 1);
  await player.waitFor(() => player.state === 'gone');
  assert.ok(player.messages.some((message) => message.code === 'replaced'));

  await server.restart();
  assert.equal(counter(await setOut(t, token), 'deepest'), 1);
  assert.equal(counter(await setOut(t, newToken()), 'deepest'), 0);
});

test('a bot plays, and the leaderboard stays empty', async () => {
  const args = ['bots', '--url', server.url, '--mode', 'expedition', '--seconds', '2'];
  await promisify(execFile)(BINARY, args);
  const { items, total } = await apiOf(server).get('api/leaderboards/expedition');
  assert.deepEqual([items, total], [[], 0]);
});
