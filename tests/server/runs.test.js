// What a run gets back: splits, medals and practice.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { apiOf, playAhead } from '../support/client.js';
import { Route, hatched, newPlayer, openRoom, playSolo, tap } from '../support/pockets.js';
import { servePockets, sit } from '../support/pockets.js';
import { sql } from '../support/database.js';

const WORDS = { 1: 'u', 3: 'r', 5: 'd', 7: 'l' };
const hintOf = ({ room }) => room.practice.hint?.searching === false && room.practice.hint;

describe('runs', { concurrency: true }, () => {
  test('splits are each diamond and then the exit, and medals follow the par', async (t) => {
    const server = await servePockets(t);
    const ada = newPlayer('Ada');
    const api = apiOf(server, ada.token);
    const { id } = await playSolo(t, server, ada, Route.BOTH_DIAMONDS);
    const { seats, cave } = await api.get(`api/matches/${id}`);
    const [{ time_ms, player }] = seats;
    const { items } = await api.get(`api/matches/${id}/splits`);
    assert.equal(items.length, 3);
    assert.ok(items[0].time_ms < items[1].time_ms && items[1].time_ms < time_ms);
    assert.deepEqual(items[2], { seat: 0, time_ms });
    await assert.rejects(api.get('api/matches/999/splits'), { status: 404 });

    const setPar = (ms) =>
      sql(
        server,
        `INSERT OR REPLACE INTO pars (cave_key, level, time_ms, source, trust, effort, solver_version)
         VALUES ('${cave.key}', 1, ${ms}, 'author', 3, 0, 0)`,
      );
    for (const [share, medal] of [
      [0.3, null],
      [0.5, 'bronze'],
      [0.75, 'silver'],
      [1, 'gold'],
    ]) {
      setPar(Math.ceil(time_ms * share));
      const answer = await api.get('api/medals', { set: 'pockets' });
      assert.deepEqual(
        answer.items.map((item) => item.medal),
        [medal, null],
      );
      assert.equal(answer.cleared, 1);
      if (medal) assert.equal(answer[medal], 1);
    }

    const anyone = apiOf(server);
    const won = await anyone.get(`api/players/${player}/medals`);
    assert.deepEqual(
      [won.gold, won.total, won.items[0].match, won.items[0].cave],
      [1, 1, id, cave],
    );
    assert.equal((await anyone.get('api/medals', { caves: cave.key, player })).gold, 1);
    assert.equal((await anyone.get('api/medals', { caves: cave.key, player, level: 2 })).gold, 0);
    for (const caves of ['', `${cave.key},`, '"]', Array(51).fill(cave.key).join()]) {
      await assert.rejects(anyone.get('api/medals', { caves }), { status: 400 });
    }
  });

  test('a hint leads to the exit, outlives a restart, and leaves no game stored', async (t) => {
    const server = await servePockets(t);
    const ada = newPlayer('Ada');
    const { id } = await openRoom(server, ada, { practice: true });
    const client = await sit(t, server, id, ada);
    await hatched(client);
    tap(client, 'd');
    await client.waitFor(({ view }) => view.boards[0].actors[0].y === 3);
    client.send({ type: 'speed', half: true });
    client.send({ type: 'hint' });
    const { steps } = await client.waitFor(hintOf);
    assert.deepEqual([steps[0].x, steps[0].y], [2, 3]);
    const { tick } = client.view.boards[0];

    client.close();
    await server.restart();
    const back = await sit(t, server, id, ada);
    assert.deepEqual(back.room.practice, {
      attempt: 1,
      half_speed: true,
      hint: { searching: false, starved: false, steps },
    });
    assert.deepEqual([back.view.boards[0].tick, back.view.boards[0].nextTickMs], [tick, 80]);
    back.send({ type: 'pause', paused: false });
    const words = steps.map(({ direction, grab }) =>
      grab ? WORDS[direction].toUpperCase() : WORDS[direction],
    );
    tap(back, words.join(' '));
    await back.waitFor(({ room }) => room.run.outcome === 'exited');
    assert.deepEqual((await apiOf(server).get('api/matches')).items, []);
    await assert.rejects(openRoom(server, ada, { practice: true, mode: 'race' }), { status: 400 });
  });

  test('a player with forecasts plays on after a rewind, at half speed', async (t) => {
    const server = await servePockets(t);
    const ada = newPlayer('Ada');
    const { id } = await openRoom(server, ada, { practice: true, cave: 2 });
    const client = await playAhead(server, id, ada);
    t.after(() => client.close());
    const press = (key) =>
      ['pressed', 'released'].forEach((state) => client.inputs.key(key, state));
    const minerAt = (x) => client.waitFor(({ view }) => view.boards[0].actors[0].x === x);
    await hatched(client);
    press('right');
    await minerAt(2);
    client.send({ type: 'rewind', ms: 60000 });
    client.send({ type: 'speed', half: true });
    await client.waitFor(({ room, view }) => room.practice.half_speed && view.boards[0].tick === 0);
    client.send({ type: 'pause', paused: false });
    await hatched(client);
    ['right', 'right', 'right'].forEach(press);
    await client.waitFor(({ room }) => room.run.outcome === 'exited');
    assert.deepEqual(client.desyncs, []);
  });
});
