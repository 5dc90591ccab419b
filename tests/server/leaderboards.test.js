// What follows from a stored game: bests, progress, speedruns and ratings.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { Counter, PlayerCounter } from '../../web_client/games/caves/numbers.js';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import { POCKETS, Route, finish, hatched, newPlayer, nextResult } from '../support/pockets.js';
import { openRoom, playSolo, servePockets, sit, tap } from '../support/pockets.js';

const [ada, bob] = ['Ada', 'Bob'].map(newPlayer);

async function caveBoard(server, query, set = 'pockets') {
  const { key } = await apiOf(server).get(`api/sets/${set}/caves/1`);
  return (await apiOf(server).get(`api/leaderboards/caves/${key}`, query)).items;
}

const adminOf = async (server) =>
  apiOf(server, (await readFile(path.join(server.dataDir, 'admin-token'), 'utf8')).trim());

const seatIn = async (server, { id }) => (await apiOf(server).get(`api/matches/${id}`)).seats[0];

/** Ada wins, since her rival gives up the game. */
async function race(t, server, rival) {
  const { id } = await openRoom(server, ada, { mode: 'race' });
  const racers = [await sit(t, server, id, ada), await sit(t, server, id, rival)];
  for (const racer of racers) racer.send({ type: 'ready' });
  await hatched(racers[0]);
  racers[1].leave();
  await finish(racers[0], Route.ONE_DIAMOND);
}

describe('leaderboards', { concurrency: true }, () => {
  test('a win against a ghost unlocks the next cave', async (t) => {
    const server = await servePockets(t);
    const ghost = (await playSolo(t, server, ada, Route.ONE_DIAMOND)).id;
    await playSolo(t, server, bob, Route.ONE_DIAMOND, { ghost });
    assert.equal((await apiOf(server, bob.token).get('api/me/sets/pockets')).furthest, 2);
  });

  test("hold each player's best, by score and by time, at one difficulty", async (t) => {
    const server = await servePockets(t);
    const quick = await playSolo(t, server, ada, Route.ONE_DIAMOND);
    const rich = await playSolo(t, server, ada, `d u ${Route.BOTH_DIAMONDS}`);
    const last = await playSolo(t, server, ada, `d u ${Route.ONE_DIAMOND}`);
    const bobs = await playSolo(t, server, bob, Route.ONE_DIAMOND);
    const harder = await playSolo(t, server, bob, Route.BOTH_DIAMONDS, { level: 2 });

    const rows = (items) => items.map(({ rank, name, score, match }) => [rank, name, score, match]);
    assert.deepEqual(rows(await caveBoard(server)), [
      [1, 'Ada', 20, rich.id],
      [2, 'Bob', 10, bobs.id],
    ]);
    assert.deepEqual(rows(await caveBoard(server, { level: 2 })), [[1, 'Bob', 20, harder.id]]);
    const { key } = await apiOf(server).get('api/sets/pockets/caves/1');
    const around = async (token, query) => {
      const { me, above, total } = await apiOf(server, token).get(`api/leaderboards/caves/${key}`, {
        limit: 1,
        ...query,
      });
      return [me && rows([me])[0], above && rows([above])[0], total];
    };
    const [first, second] = rows(await caveBoard(server));
    assert.deepEqual(await around(bob.token), [second, first, 2]);
    assert.deepEqual(await around(ada.token), [first, null, 2]);
    assert.deepEqual(await around(ada.token, { level: 2 }), [null, null, 1]);
    const { player } = await apiOf(server, bob.token).get('api/me');
    assert.deepEqual(await around(undefined, { player }), [second, first, 2]);
    const seats = await Promise.all([bobs, quick, rich, last].map((game) => seatIn(server, game)));
    const [bobsTime, ...adasTimes] = seats.map(({ time_ms }) => time_ms);
    assert.deepEqual(
      (await caveBoard(server, { by: 'time' })).map(({ time_ms }) => time_ms),
      [bobsTime, Math.min(...adasTimes)].sort((a, b) => a - b),
    );
  });

  test('follow a cave that is renamed, and not one that is changed', async (t) => {
    const folder = await mkdtemp(path.join(tmpdir(), 'cavecast-caves-'));
    t.after(() => rm(folder, { recursive: true }));
    const text = await readFile(POCKETS, 'utf8');
    await writeFile(path.join(folder, 'pockets.bd'), text);
    const server = await servePockets(t, ['--caves', folder]);
    const { id } = await playSolo(t, server, ada, Route.ONE_DIAMOND);
    await writeFile(path.join(folder, 'moved.bd'), text.replace('Loose Boulder', 'New Name'));
    await writeFile(path.join(folder, 'pockets.bd'), text.replace('W..r...W', 'W......W'));
    await server.restart();
    assert.equal((await caveBoard(server, {}, 'moved'))[0].match, id);
    assert.deepEqual(await caveBoard(server), []);
  });

  test('keep out bots, take-overs and losses', async (t) => {
    const server = await servePockets(t);
    const byBot = await playSolo(t, server, { ...bob, bot: true }, Route.BOTH_DIAMONDS);

    const room = await openRoom(server, ada, { take_over: { match: byBot.id, time_ms: 0 } });
    const heir = await sit(t, server, room.id, ada);
    heir.send({ type: 'pause', paused: false });
    const takenOver = await finish(heir, Route.BOTH_DIAMONDS);

    const loser = await sit(t, server, (await openRoom(server, ada)).id, ada);
    await hatched(loser);
    loser.key('give_up', 'pressed');
    const lost = await nextResult(loser);

    const seats = await Promise.all([byBot, takenOver, lost].map((game) => seatIn(server, game)));
    assert.deepEqual(
      seats.map(({ status }) => status),
      ['exited', 'exited', 'dead'],
    );
    assert.deepEqual(await caveBoard(server), []);
    for (const { token } of [ada, bob])
      assert.equal((await apiOf(server, token).get('api/me/sets/pockets')).furthest, 1);
  });

  test('a win opens the next cave, and a whole set against the clock is a speedrun', async (t) => {
    const server = await servePockets(t);
    const api = apiOf(server, ada.token);
    const client = await sit(t, server, (await openRoom(server, ada, { speedrun: true })).id, ada);
    const first = await finish(client, Route.BOTH_DIAMONDS);
    const { furthest, speedrun_ms, bests } = await api.get('api/me/sets/pockets');
    assert.deepEqual([furthest, speedrun_ms, bests.length, bests[0].score], [2, null, 1, 20]);

    client.send({ type: 'continue' });
    await client.waitFor(({ room }) => room.cave.number === 2);
    await hatched(client);
    tap(client, Route.SECOND_CAVE);
    const second = await nextResult(client);
    const games = await Promise.all([first, second].map(({ id }) => api.get(`api/matches/${id}`)));
    const [run, ...others] = (await api.get('api/leaderboards/sets/pockets')).items;
    assert.deepEqual(
      [run.name, run.matches, run.time_ms, others],
      ['Ada', [first.id, second.id], games[0].duration_ms + games[1].duration_ms, []],
    );
  });

  test('a set played through has a total, which leaves out lost and repeated attempts and can be voided', async (t) => {
    const server = await servePockets(t);
    const api = apiOf(server, ada.token);
    const totals = async () =>
      (await api.get('api/leaderboards/sets/pockets/totals')).items.map(
        ({ name, score, matches }) => [name, score, matches],
      );
    async function playThrough(route, stumble) {
      const client = await sit(t, server, (await openRoom(server, ada)).id, ada);
      if (stumble) {
        await hatched(client);
        tap(client, 'L');
        await client.waitFor(
          ({ view }) => view.boards[0].counters[Counter.PLAYERS + PlayerCounter.SCORE],
        );
        client.send({ type: 'retry' });
        await client.waitFor(({ room }) => room.run.score === 10);
        await finish(client, Route.BOTH_DIAMONDS);
        client.send({ type: 'again' });
      }
      const first = await finish(client, route);
      client.send({ type: 'continue' });
      await client.waitFor(({ room }) => room.cave.number === 2);
      return [first.id, (await finish(client, Route.SECOND_CAVE)).id];
    }
    const [poor, rich] = await Promise.all([
      playThrough(Route.ONE_DIAMOND, true),
      playThrough(Route.BOTH_DIAMONDS),
      playSolo(t, server, bob, Route.SECOND_CAVE, { cave: 2 }),
    ]);
    assert.deepEqual(await totals(), [['Ada', 30, rich]]);
    await (await adminOf(server)).delete(`api/admin/matches/${rich[0]}`);
    assert.deepEqual(await totals(), [['Ada', 20, poor]]);

    const active = await api.get('api/leaderboards');
    assert.deepEqual(
      active.totals.map(({ set }) => set),
      ['pockets'],
    );
    assert.deepEqual(active.caves.map(({ number, top }) => [number, top.length]).sort(), [
      [1, 1],
      [2, 2],
    ]);
  });

  test('programs have boards of their own, for games that they played from the start', async (t) => {
    const server = await servePockets(t);
    const api = apiOf(server);
    const [cog, heir] = ['Cog', 'Heir'].map((name) => ({ ...newPlayer(name), bot: true }));
    const [won] = await Promise.all([
      playSolo(t, server, cog, Route.BOTH_DIAMONDS),
      playSolo(t, server, cog, Route.SECOND_CAVE, { cave: 2 }),
      playSolo(t, server, ada, Route.ONE_DIAMOND),
    ]);
    const room = await openRoom(server, heir, { take_over: { match: won.id, time_ms: 0 } });
    const client = await sit(t, server, room.id, heir);
    client.send({ type: 'pause', paused: false });
    await finish(client, Route.BOTH_DIAMONDS);

    const names = async (query) =>
      (await caveBoard(server, query)).map(({ name, bot }) => [name, bot]);
    const overall = async () =>
      (await api.get('api/leaderboards/programs')).items.map(({ name, caves }) => [name, caves]);
    assert.deepEqual(await names(), [['Ada', undefined]]);
    assert.deepEqual(await names({ programs: 1 }), [['Cog', 'remote']]);
    assert.deepEqual(await overall(), [['Cog', 2]]);
    await (await adminOf(server)).delete(`api/admin/matches/${won.id}`);
    assert.deepEqual([await names({ programs: 1 }), await overall()], [[], [['Cog', 1]]]);
  });

  test('rank everyone as a count from the top would, as entries come, change and go', async (t) => {
    const server = await servePockets(t);
    const { id } = await playSolo(t, server, ada, Route.ONE_DIAMOND);
    const { key } = await apiOf(server).get('api/sets/pockets/caves/1');
    const crowd = 'FROM generate_series(1, 30)';
    sql(
      server,
      `INSERT INTO players (id, token_hash, name) SELECT value, value, value ${crowd};
       INSERT INTO bests SELECT '${key}', 1, 'score', value, -32 * (value % 7), value, ${id} ${crowd};
       INSERT INTO ratings SELECT value, 'race', 1497.5 + value % 9 / 2.0, 50, 0.06, value % 5, 0 ${crowd};
       UPDATE bests SET cost = cost - 63 WHERE tie < 8;
       UPDATE ratings SET games = games - 1, rating = rating + 0.25 WHERE games IN (1, 2);
       DELETE FROM bests WHERE tie = 20`,
    );
    for (const [board, count] of [
      [`caves/${key}`, 30],
      ['ratings', 18],
    ]) {
      const ask = (query) => apiOf(server).get(`api/leaderboards/${board}`, query);
      const { items, total } = await ask();
      assert.deepEqual([items.length, total], [count, count]);
      for (const [at, row] of items.entries()) {
        const { me, above } = await ask({ player: row.player, limit: 1 });
        assert.deepEqual([me, above], [row, items[at - 1] ?? null]);
      }
    }
  });

  test('a race moves ratings, unless a bot is in it', async (t) => {
    const server = await servePockets(t);
    await Promise.all([race(t, server, bob), race(t, server, { ...newPlayer('Cog'), bot: true })]);
    const { items } = await apiOf(server).get('api/leaderboards/ratings');
    assert.deepEqual(
      items.map(({ name, rating, deviation, races }) => [name, rating, deviation, races]),
      [
        ['Ada', 1662, 290, 1],
        ['Bob', 1338, 290, 1],
      ],
    );
  });
});
