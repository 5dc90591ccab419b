// `cavecast bots` against a real server.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { apiOf } from '../support/client.js';
import { startLagProxy } from '../support/lag_proxy.js';
import { cavecast, newPlayer, openRoom, servePockets, sit } from '../support/pockets.js';

const SMALL_CAVE = ['--set', 'Pockets', '--cave', 2];

const bots = (server, mode, ...flags) =>
  cavecast('bots', '--url', server.url, '--mode', mode, ...flags);

function assertRefused({ status, stdout, stderr }, expectedStatus, reason) {
  assert.deepEqual([status, stdout], [expectedStatus, ''], stderr);
  assert.match(stderr, /^cavecast: .*\n$/);
  assert.match(stderr, reason);
}

describe('bots', { concurrency: true }, () => {
  for (const [mode, players] of Object.entries({ solo: 1, race: 8, coop: 2, versus: 3 })) {
    test(`play ${mode} to its end, unranked`, async (t) => {
      const server = await servePockets(t);
      const run = await bots(server, mode, '--players', players, '--level', 2, ...SMALL_CAVE);
      assert.deepEqual([run.status, run.stderr], [0, '']);
      assert.match(
        run.stdout,
        new RegExp(`^${mode} in room \\w+, "Short Way Out": saved as match 1\n`),
      );
      assert.match(run.stdout, /\n {2}1\. Bot \w +exited/);
      const [match] = (await apiOf(server).get('api/matches')).items;
      assert.deepEqual([match.mode, match.level, match.ranked], [mode, 2, false]);
      assert.deepEqual(
        match.seats.map(({ bot }) => bot),
        Array(players).fill('remote'),
      );
    });
  }

  test('win under a sub-path with more lag than a tick', async (t) => {
    const server = await servePockets(t);
    const proxy = await startLagProxy(t, server, { lagMs: 150, subPath: '/games/cave' });
    const run = await bots({ url: proxy.url.slice(0, -1) }, 'solo', ...SMALL_CAVE);
    assert.equal(run.status, 0, run.stderr);
    assert.match(run.stdout, /exited/);
  });

  test("join a person's room, and play when that person is ready", async (t) => {
    const server = await servePockets(t);
    const who = newPlayer('Host');
    const room = await openRoom(server, who, { mode: 'race', cave: 2 });
    const host = await sit(t, server, room.id, who);
    assertRefused(await bots(server, 'coop', '--room', room.id), 1, /mode is race, not coop/);
    await host.waitFor(() => host.room.seats.length === 1);
    const running = bots(server, 'race', '--room', room.id, '--players', 2);
    await host.waitFor(() => host.room.seats.filter(({ ready }) => ready).length === 2);
    host.send({ type: 'ready' });
    await host.waitFor(() => host.room.phase === 'playing');
    host.leave();
    const { status, stdout } = await running;
    assert.equal(status, 0);
    assert.match(stdout, /3\. Host +retired/);
  });

  test('play several rooms at once', async (t) => {
    const server = await servePockets(t);
    const { stdout } = await bots(server, 'solo', '--rooms', 3, ...SMALL_CAVE);
    assert.equal(new Set(stdout.match(/room \w+/g)).size, 3);
  });

  test('give up their seats when their time is over', async (t) => {
    const server = await servePockets(t);
    const flags = ['--set', 'campaign', '--players', 4, '--rooms', 10, '--seconds', 4];
    assert.equal((await bots(server, 'race', ...flags)).status, 0);
    assert.deepEqual((await apiOf(server).get('api/rooms')).items, []);
  });

  test('fail with one line that names the cause', async (t) => {
    const server = await servePockets(t);
    assertRefused(await bots(server, 'chess'), 2, /must be one of solo, race, coop, versus/);
    assertRefused(await bots(server, 'race', '--players', 1), 2, /from 2 to 8/);
    assertRefused(await bots({ url: '127.0.0.1' }, 'solo'), 1, /http:\/\/HOST:PORT/);
    assertRefused(await bots(server, 'solo', '--set', 'none'), 1, /no such set/);
    assertRefused(await bots(server, 'race', '--room', 'none'), 1, /does not exist/);
  });

  test('fail when the server dies in the middle', async (t) => {
    const server = await servePockets(t);
    const who = newPlayer('Host');
    const host = await sit(t, server, (await openRoom(server, who, { mode: 'race' })).id, who);
    const running = bots(server, 'race', '--room', host.room.id);
    await host.waitFor(({ room }) => room.seats.some(({ ready }) => ready));
    host.close();
    await server.kill();
    assertRefused(await running, 1, /lost its room/);
  });
});
