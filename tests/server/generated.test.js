import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { apiOf, newToken, play } from '../support/client.js';
import { BINARY, startServer } from '../support/server.js';

const run = (...args) => execFileSync(BINARY, args, { encoding: 'utf8', stdio: 'pipe' });

test('generated caves', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const token = newToken();
  const api = apiOf(server, token);

  await t.test('a generated set has no warnings, and its replays verify', async () => {
    const file = path.join(server.dataDir, 'new.bd');
    await writeFile(file, run('generate', '--seed', '7', '--count', '3'));
    assert.match(run('verify', file), /3 verified, 0 failed/);
    assert.doesNotMatch(run('check', file), /warning|not playable/);
  });

  await t.test('the daily cave can be played, and has a leaderboard', async () => {
    const daily = await api.get('api/daily');
    assert.match(daily.date, /^\d{4}-\d\d-\d\d$/);
    assert.equal((await api.post('api/rooms', { set: 'daily' })).cave.key, daily.key);
    assert.equal((await api.get(`api/leaderboards/caves/${daily.key}`)).total, 0);
  });

  await t.test('a fresh cave is unseen until the countdown, and is shown only once', async (t) => {
    await api.post('api/fresh', { count: 2 });
    await assert.rejects(api.get('api/sets/fresh/caves/1'), { status: 404 });
    const { id } = await api.post('api/rooms', { mode: 'race', set: 'fresh' });
    const player = await play(server, id, { token });
    t.after(() => player.close());
    assert.equal(player.view.boards.length, 0);
    player.send({ type: 'add_bot', strength: 'easy' });

    const keys = [];
    for (const ready of [true, false, true]) {
      player.send({ type: 'ready', ready });
      await player.waitFor(() => (player.room.phase === 'lobby') !== ready);
      assert.equal(player.view.boards.length, ready ? 2 : 0);
      keys.push(player.room.cave.key);
    }
    assert.notEqual(keys[2], keys[0]);
  });
});
