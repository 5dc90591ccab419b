// Quick match when nobody else is there: recordings, bots, and finding company later.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import {
  Route,
  hatched,
  newPlayer,
  nextResult,
  playSolo,
  servePockets,
  sit,
  tap,
} from '../support/pockets.js';

const [ada, bob, cy] = ['Ada', 'Bob', 'Cy'].map(newPlayer);
const lineup = ({ seats }) => seats.map(({ name, bot }) => [name, bot]);

test('quick match', async (t) => {
  const server = await servePockets(t);
  const post = (who, path, body) => apiOf(server, who.token).post(`api/quick-match${path}`, body);

  await t.test(
    'offers bots while there are only your own runs and those of programs',
    async (t) => {
      await Promise.all([
        playSolo(t, server, ada, Route.ONE_DIAMOND),
        playSolo(t, server, { ...newPlayer('Cog'), bot: true }, Route.ONE_DIAMOND),
      ]);
      for (const mode of ['race', 'versus']) {
        const player = await sit(t, server, (await post(ada, '/rivals', { mode })).id, ada);
        const { rivals, phase, ranked, seats } = player.room;
        assert.deepEqual(
          [player.room.mode, rivals, phase, ranked],
          [mode, 'bots', 'countdown', false],
        );
        assert.deepEqual(
          seats.map(({ bot }) => bot),
          [null, 'easy', 'easy'],
        );
        player.leave();
      }
      await assert.rejects(post(ada, '/rivals', { mode: 'solo' }), { status: 400 });
    },
  );

  await t.test('a recording runs as it did, through a restart, and earns nothing', async (t) => {
    const api = apiOf(server);
    const { id, cave } = await post(bob, '/rivals');
    const boards = () =>
      Promise.all(
        [`caves/${cave.key}?by=time`, 'ratings'].map((path) => api.get(`api/leaderboards/${path}`)),
      );
    const before = await boards();
    const player = await sit(t, server, id, bob);
    const expected = [
      ['Bob', null],
      ['Ada', 'replay'],
    ];
    assert.deepEqual(lineup(await api.get(`api/rooms/${id}`)), expected);
    assert.equal((await sit(t, server, id, cy)).closeReason.error, 'full');

    await hatched(player);
    await server.restart();
    await player.waitFor(({ room }) => room?.resume);
    await player.waitFor(({ room }) => !room.paused);
    tap(player, Route.BOTH_DIAMONDS);
    const match = await api.get(`api/matches/${(await nextResult(player)).id}`);
    assert.deepEqual(lineup(match), expected);
    const { player: owner, status, time_ms } = match.seats[1];
    assert.deepEqual(
      [match.ranked, owner, status, time_ms],
      [false, null, 'exited', before[0].items[0].time_ms],
    );
    assert.deepEqual(await boards(), before);

    player.send({ type: 'ready' });
    await player.waitFor(({ room }) => room.phase === 'countdown');
    assert.deepEqual(lineup(player.room), expected);
    player.leave();
  });

  await t.test('the recordings are of the three whose rating is nearest to yours', async (t) => {
    const ratings = { Low: 900, Fair: 1300, Good: 2000, Top: 2300, Guest: 2200 };
    const people = Object.keys(ratings).map(newPlayer);
    const guest = people.pop();
    await Promise.all(people.map((who) => playSolo(t, server, who, Route.ONE_DIAMOND)));
    await apiOf(server, guest.token).post('api/me', { name: guest.name });
    const rate = (name, rating) =>
      sql(
        server,
        `REPLACE INTO ratings SELECT id, 'race', ${rating}, 50, 0.06, 9, 0 FROM players WHERE name = '${name}'`,
      );
    async function rivals() {
      const player = await sit(t, server, (await post(guest, '/rivals')).id, guest);
      const names = player.room.seats.slice(1).map(({ name }) => name);
      player.leave();
      return names;
    }
    for (const [name, rating] of Object.entries(ratings)) rate(name, rating);
    assert.deepEqual(await rivals(), ['Top', 'Good', 'Ada']);
    rate(guest.name, 1000);
    assert.deepEqual(await rivals(), ['Low', 'Fair', 'Ada']);
  });

  await t.test('two who wait in a room each are brought together', async (t) => {
    const first = await post(ada, '');
    (await sit(t, server, first.id, ada)).close();
    while ((await apiOf(server).get(`api/rooms/${first.id}`)).seats[0].connected);
    const second = await post(bob, '');
    assert.notEqual(second.id, first.id);
    await sit(t, server, second.id, bob);
    assert.equal((await post(bob, `/rooms/${second.id}`)).id, second.id);

    await sit(t, server, first.id, ada);
    assert.equal((await post(ada, `/rooms/${first.id}`)).id, second.id);
    assert.equal((await post(bob, `/rooms/${second.id}`)).id, second.id, 'they do not swap');
    await assert.rejects(post(cy, `/rooms/${first.id}`), { status: 404 });
  });
});
