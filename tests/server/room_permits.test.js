// Who may open a room, and on what.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, before, describe, test } from 'node:test';
import WebSocket from 'ws';
import { apiOf, newToken, play, watch } from '../support/client.js';
import { draftOf, solveDraft, winRoom } from '../support/drafts.js';
import { startServer } from '../support/server.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';

const SLOW = { FrameTime: '200' };

describe('the door to rooms', () => {
  const token = newToken();
  let server, api;

  const statusOf = async (method, route, as, body) =>
    (await request(server, method, route, { token: as, body })).status;
  const listedRooms = async () => (await api.get('api/rooms')).items.map(({ id }) => id);

  async function publish(draft, replaces) {
    const solve = await solveDraft(api, draft);
    const { number } = await api.post('api/published', { draft, name: 'Ada', solve, replaces });
    const { key } = await api.get(`api/sets/community/caves/${number}`);
    return { set: 'community', cave: number, key };
  }

  const withdraw = ({ cave }) => ask(server, 'DELETE', `api/published/${cave}`, { token });

  async function assertOpensPrivately(match) {
    for (const body of [{ ghost: match }, { take_over: { match } }]) {
      assert.equal(await statusOf('POST', 'api/rooms', newToken(), body), 404);
      const room = await api.post('api/rooms', { ...body, visibility: 'public' });
      assert.equal(room.visibility, 'unlisted');
    }
    const room = await api.post('api/rooms', { ghost: match });
    const again = await api.get(`api/matches/${await winRoom(server, room, token)}`);
    assert.equal(again.ranked, false);
    assert.ok(!(await listedRooms()).includes(room.id));
    for (const form of ['', '/replay', '/replay.bd', '/feed']) {
      assert.equal(await statusOf('GET', `api/matches/${match}${form}`), 404);
      assert.equal(await statusOf('GET', `api/matches/${match}${form}`, token), 200);
    }
    const { items } = await api.get('api/matches');
    assert.ok(!items.some(({ id }) => id === match || id === again.id));
  }

  before(async () => {
    server = await startServer({ args: ['--trust-proxy', '--max-rooms-per-address', 2] });
    api = apiOf(server, token);
  });
  after(() => server.stop());

  test('a match on a draft reopens only for its player, unlisted and unranked', async () => {
    const room = await api.post('api/editor/play', { draft: draftOf('WP.dXW') });
    await assertOpensPrivately(await winRoom(server, room, token));
  });

  test('so does a match on a cave that has been withdrawn, also after a restart', async () => {
    const cave = await publish(draftOf('WP..dXW'));
    const match = await winRoom(server, await api.post('api/rooms', cave), token);
    const traces = async () => {
      const board = await apiOf(server).get(`api/leaderboards/caves/${cave.key}`);
      const stats = await apiOf(server).get(`api/caves/${cave.key}/stats`);
      return [board.total, board.items[0]?.match, stats.first_clear?.match];
    };
    assert.equal(await statusOf('GET', `api/matches/${match}`), 200);
    assert.deepEqual(await traces(), [1, match, match]);
    await withdraw(cave);
    await assertOpensPrivately(match);
    await server.restart();
    await assertOpensPrivately(match);
    assert.deepEqual(await traces(), [0, undefined, undefined]);
    assert.equal(await statusOf('POST', `api/caves/${cave.key}/like`, token), 404);
  });

  test('a withdrawn cave leaves the lists and the TV, and starts no new race', async (t) => {
    const cave = await publish(draftOf('WP...dXW', SLOW));
    const solo = await play(server, (await api.post('api/rooms', cave)).id, { token });
    const race = await api.post('api/rooms', { ...cave, mode: 'race' });
    const owner = await play(server, race.id, { token });
    const tv = await watch(server, 'tv');
    t.after(() => [solo, owner, tv].forEach((client) => client.close()));
    await tv.waitFor(() => tv.room?.id === solo.room.id);

    await withdraw(cave);
    await solo.waitFor(() => solo.room.visibility === 'unlisted' && !solo.room.ranked);
    await tv.waitFor(() => tv.room && tv.room.id !== solo.room.id);
    assert.deepEqual(await listedRooms(), []);
    owner.send({ type: 'add_bot' });
    owner.send({ type: 'ready' });
    await owner.waitFor(() => owner.messages.some(({ message }) => /not on offer/.test(message)));
    assert.equal(owner.room.phase, 'lobby');
  });

  test("a draft's room counts towards its address's limit", async () => {
    const open = () =>
      fetch(`${server.url}api/editor/play`, {
        method: 'POST',
        headers: { authorization: `Bearer ${newToken()}`, 'x-forwarded-for': '203.0.113.7' },
        body: JSON.stringify({ draft: draftOf('WP.dXW') }),
      }).then(({ status }) => status);
    assert.deepEqual([await open(), await open(), await open()], [200, 200, 429]);
  });

  test('a banned player gets no seat, whatever else the join says', async () => {
    const banned = newToken();
    const { player } = await apiOf(server, banned).get('api/me');
    const room = await api.post('api/rooms', { mode: 'race' });
    const body = { target: player };
    await ask(server, 'POST', 'api/admin/bans', { token: adminToken(server), body });
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}ws/play/${room.id}`);
    await once(socket, 'open');
    socket.send(JSON.stringify({ TOKEN: 'x', type: 'join', name: 'Eve', token: banned }));
    const [reply] = await once(socket, 'message');
    socket.close();
    assert.equal(JSON.parse(reply).code, 'kicked');
  });

  test("a tournament's pool keeps a cave that is replaced or withdrawn", async (t) => {
    const cave = await publish(draftOf('WP....dXW', SLOW));
    const event = await createTournament(server, { caves: [cave] });
    const newer = await publish(draftOf('WP.....dXW', SLOW), cave.cave);
    assert.notEqual(newer.key, cave.key);
    await server.restart();
    await withdraw(cave);
    const admin = { token: adminToken(server) };
    await ask(server, 'PATCH', event.route, { ...admin, body: { level: 2 } });
    await event.post('/bots', { players: 2 });
    await event.post('/start');

    const { feed } = await until(async () => (await event.get()).games[0]);
    const viewer = await watch(server, feed);
    t.after(() => viewer.close());
    await viewer.waitFor(() => viewer.room);
    assert.equal(viewer.room.cave.key, cave.key);
    const { match_id } = await until(async () => {
      const game = await event.get('/games/1');
      return game.match_id && game;
    });
    assert.equal(await statusOf('GET', `api/matches/${match_id}/feed`), 200);
    for (const route of ['/log', '/archive']) {
      assert.doesNotMatch(JSON.stringify(await event.get(route)), /"pinned"/);
    }
  });
});
