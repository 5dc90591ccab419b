// "Could you have saved it?": the moment, attempts, their board, and one of them on air.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { apiOf, watch } from '../support/client.js';
import { sql } from '../support/database.js';
import { POCKETS, Route, newPlayer, playSolo, tap } from '../support/pockets.js';
import {
  UNDER_THE_BOULDER,
  attempt,
  loseAlone,
  openRescue,
  playLostGame,
} from '../support/rescues.js';
import { startServer } from '../support/server.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';
import { View } from '../../web_client/wire/view.js';

describe('saving a lost game', () => {
  let server;
  before(async () => (server = await startServer({ args: ['--caves', POCKETS] })));
  after(() => server.stop());

  const path = (match) => `api/matches/${match}/rescues`;
  const board = (match, who) => apiOf(server, who?.token).get(path(match));
  const statusOf = async (method, route, token) =>
    (await request(server, method, route, { token })).status;
  const asHost = (method, route) => ask(server, method, route, { token: adminToken(server) });

  async function replayOf(match, player) {
    const view = new View();
    view.applyMessage(new Uint8Array(await apiOf(server).bytes(`${path(match)}/${player}/feed`)));
    return view.documents.get('standings').items;
  }

  test('a board keeps each player’s best, and nothing else hears of it', async (t) => {
    const match = await loseAlone(t, server, newPlayer('Ada'));
    const moment = await board(match);
    assert.deepEqual([moment.name, moment.cause, moment.items], ['Ada', 'death', []]);
    const latest = async () => (await apiOf(server).get('api/matches')).items[0].id;

    const [bea, cy] = [newPlayer('Bea'), newPlayer('Cy')];
    const client = await openRescue(t, server, match, bea);
    assert.equal((await attempt(client, UNDER_THE_BOULDER)).saved, false);
    const save = await attempt(client, Route.ONE_DIAMOND);
    assert.equal(save.saved, true);
    assert.equal(client.room.match, null);
    // A worse attempt from another room, which knows nothing of the first.
    await attempt(await openRescue(t, server, match, bea), UNDER_THE_BOULDER);
    await attempt(await openRescue(t, server, match, cy), UNDER_THE_BOULDER);

    const { items, me } = await board(match, cy);
    assert.deepEqual(
      items.map(({ name, saved }) => [name, saved]),
      [
        ['Bea', true],
        ['Cy', false],
      ],
    );
    assert.equal(me.rank, 2);
    const [replayed] = await replayOf(match, items[0].player);
    assert.deepEqual([replayed.name, replayed.time_ms], ['Bea', save.time_ms]);
    assert.equal(await latest(), match);
    assert.deepEqual((await apiOf(server, bea.token).get('api/me/sets/pockets')).bests, []);

    const names = async () => (await board(match)).items.map(({ name }) => name);
    await asHost('DELETE', `api/admin/players/${items[0].player}/results`);
    assert.deepEqual(await names(), ['Cy']);
    await asHost('POST', `api/admin/players/${items[0].player}/results/restore`);
    await asHost('DELETE', `api/admin/matches/${match}`);
    assert.equal(await statusOf('GET', path(match)), 404);
    assert.equal(await statusOf('POST', path(match), cy.token), 404);
    await asHost('POST', `api/admin/matches/${match}/restore`);
    await apiOf(server, cy.token).post('api/me/delete');
    assert.deepEqual(await names(), ['Bea']);
  });

  test('a full board drops its worst, survives a kill, and goes with its game', async (t) => {
    const ada = newPlayer('Ada');
    const match = await loseAlone(t, server, ada);
    const bea = newPlayer('Bea');
    const client = await openRescue(t, server, match, bea);
    await server.kill();
    await client.waitFor(() => client.state !== 'live');
    sql(
      server,
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20)
         INSERT INTO players (id, token_hash, name) SELECT 'p' || i, 'h' || i, 'P' || i FROM n;
       INSERT INTO rescues SELECT ${match}, id, 1e15 + substr(id, 2), 0, 0, 9, 0, 0, 1, '', '.'
         FROM players WHERE id LIKE 'p%';`,
    );
    await server.restart();
    await client.waitFor(() => client.state === 'live');
    assert.equal((await attempt(client, Route.ONE_DIAMOND)).saved, true);
    const { items } = await board(match);
    assert.deepEqual([items.length, items[0].name, items.at(-1).name], [20, 'Bea', 'P19']);

    await apiOf(server, ada.token).post('api/me/delete');
    const left = sql(server, `SELECT count(*) FROM rescues WHERE match_id = ${match}`);
    assert.equal(Number(left), 0);
  });

  test('a win has nothing to save, and a premiere closes its cave', async (t) => {
    const ada = newPlayer('Ada');
    const won = await playSolo(t, server, ada, Route.ONE_DIAMOND);
    assert.equal(await statusOf('GET', path(won.id)), 404);

    const match = await loseAlone(t, server, ada);
    const caves = [{ set: 'pockets', cave: 1 }];
    const event = await createTournament(server, { format: 'premiere', qualifier_s: 600, caves });
    await event.post('/entrants', { names: 'Ada\nGrace' });
    await event.post('/start');
    await until(async () => !(await board(match)).open);
    assert.equal(await statusOf('POST', path(match), ada.token), 409);
    await asHost('DELETE', event.route);
    assert.equal((await board(match)).open, true);
  });

  test('a race opens after the delay, and a caster puts its best attempt on air', async (t) => {
    const event = await playLostGame(t, server, { delay_s: 1 });
    assert.deepEqual((await event.get('/rescues')).games, []);
    const game = await until(async () => (await event.get('/rescues')).games[0]);
    assert.deepEqual([game.name, game.winner.name], ['Grace', 'Ada']);

    const client = await openRescue(t, server, game.match, newPlayer('Bea'));
    assert.equal((await attempt(client, Route.SECOND_CAVE)).saved, true);
    const [best] = (await event.get('/rescues')).attempts;
    assert.deepEqual([best.name, best.in_place_of, best.game], ['Bea', 'Grace', 1]);
    const replayed = await replayOf(game.match, best.player);
    assert.deepEqual(
      replayed.map(({ name, status }) => `${name} ${status}`),
      ['Bea exited', 'Ada exited'],
    );

    const { token } = await event.post('/casters', { name: 'Cleo' });
    const viewer = await watch(server, `t-${event.id}-stream`);
    t.after(() => viewer.close());
    const cue = (body) => request(server, 'POST', `${event.route}/director`, { token, body });
    assert.equal((await cue({ shot: 'replay', game: 1, rescue: 'nobody' })).status, 404);
    assert.equal((await cue({ shot: 'bracket', rescue: best.player })).status, 400);
    assert.equal((await cue({ shot: 'replay', game: 1, rescue: best.player })).status, 200);
    await viewer.waitFor(({ view }) => view.documents.get('rescue')?.over);
    const { documents } = viewer.view;
    assert.deepEqual(documents.get('shot'), { shot: 'replay', game: 1 });
    assert.equal(documents.get('room').tournament.match, 1);
    assert.equal(documents.get('rescue').name, 'Bea');
    assert.deepEqual(viewer.desyncs, []);
  });

  test('in a shared cave the rival plays on to the end, and the replay agrees', async (t) => {
    const settings = { mode: 'versus', caves: [{ set: 'pockets', cave: 1 }] };
    const routes = [Route.ONE_DIAMOND, 'd d r r r r u'];
    const event = await playLostGame(t, server, settings, { routes });
    const { match } = await until(async () => (await event.get('/rescues')).games[0]);
    const client = await openRescue(t, server, match, newPlayer('Bea'));
    // Takes both diamonds, and leaves a boulder where the rival's moves expect none.
    const ending = attempt(client, 'l d d r r r u');
    await client.waitFor(({ view }) =>
      view.boards[0]?.actors.some(({ x, y }) => x === 4 && y === 2),
    );
    tap(client, 'L r r');
    const result = await ending;
    assert.deepEqual([result.saved, result.margin], [true, 2]);
    const ends = (items) => items.map((row) => [row.name, row.status, row.time_ms, row.diamonds]);
    assert.deepEqual(
      ends(await replayOf(match, (await board(match)).items[0].player)),
      ends(client.view.documents.get('standings').items),
    );
  });
});
