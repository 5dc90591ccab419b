// Playing over a slow or broken connection.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { apiOf } from '../support/client.js';
import { startLagProxy } from '../support/lag_proxy.js';
import { Route, hatched, newPlayer, nextResult, openRoom } from '../support/pockets.js';
import { servePockets, sit, tap } from '../support/pockets.js';

/** Up and down in the second cave, with repeats and grabs, then out. Eight taps can queue. */
const BURSTS = ['d r r l l u D d', 'r r r l l l u R', 'd u d u d r U l', 'u r r r'];
const KEYS = { u: 'up', d: 'down', l: 'left', r: 'right' };
const TAP_MS = [20, 150, 45, 90];

/** The words of a replay's inputs, one to a tick, without the ticks of standing still. */
const movesOf = (inputs) =>
  inputs
    .split(' ')
    .flatMap((word) => Array(Number(/\d*$/.exec(word)[0] || 1)).fill(word.replace(/\d+/, '')))
    .filter((word) => word !== '.');

/** As fingers do it: each key stays down for a while. */
async function type(client, words) {
  for (const [at, word] of words.entries()) {
    const key = KEYS[word.toLowerCase()];
    const grabs = word !== word.toLowerCase();
    if (grabs) client.key('grab', 'pressed');
    client.key(key, 'pressed');
    await sleep(TAP_MS[at % TAP_MS.length]);
    if (grabs) client.key('grab', 'released');
    client.key(key, 'released');
  }
}

/** Waits until the server has had every key, and the ticks to use them all. */
async function settle(client, id) {
  client.send({ type: 'ping', id });
  await client.waitFor(({ messages }) => messages.some((message) => message.id === id));
  const from = client.view.boards[0].tick;
  await client.waitFor(({ view }) => view.boards[0].tick > from + 8);
}

describe('through a proxy with jitter', { concurrency: true }, () => {
  for (const lagMs of [50, 150, 300]) {
    test(`at ${lagMs} ms no key is lost, doubled or reordered`, async (t) => {
      const server = await servePockets(t);
      const proxy = await startLagProxy(t, server, { lagMs });
      const who = newPlayer('Far');
      const client = await sit(t, proxy, (await openRoom(server, who, { cave: 2 })).id, who);
      await hatched(client);
      for (const [at, burst] of BURSTS.entries()) {
        if (at > 0) await settle(client, 1e6 + at);
        await type(client, burst.split(' '));
      }
      const { id } = await nextResult(client);
      const file = await apiOf(server).get(`api/matches/${id}/replay`);
      assert.equal(movesOf(file.seats[0].inputs).join(' '), BURSTS.join(' '));
      assert.deepEqual(client.desyncs, []);
    });
  }
});

test("the seat's token takes over from a socket that still looks open", async (t) => {
  const server = await servePockets(t);
  const who = newPlayer('Twice');
  const room = await openRoom(server, who, { cave: 2 });
  const first = await sit(t, server, room.id, who);
  await hatched(first);
  tap(first, 'r');
  await first.waitFor(({ view }) => view.boards[0].actors[0].x === 2);

  const stranger = await sit(t, server, room.id, newPlayer('Twice'));
  assert.deepEqual([stranger.messages[0].code, first.state], ['full', 'live']);

  const second = await sit(t, server, room.id, who);
  await first.waitFor(({ state }) => state === 'gone');
  assert.equal(first.messages.findLast(({ type }) => type === 'error').code, 'replaced');
  assert.deepEqual([second.seat, second.view.boards[0].actors[0].x], [0, 2]);
  tap(second, 'r r');
  const file = await apiOf(server).get(`api/matches/${(await nextResult(second)).id}/replay`);
  assert.equal(movesOf(file.seats[0].inputs).join(' '), Route.SECOND_CAVE);
});
