import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf, newToken, play, watch } from '../support/client.js';
import { startServer } from '../support/server.js';

for (const workers of ['0', '1']) {
  test(`a kick in mid game shuts a link-only room to old watchers, with ${workers} workers`, async (t) => {
    const server = await startServer({ args: ['--workers', workers] });
    const [token, clients] = [newToken(), []];
    t.after(() => {
      for (const client of clients) client.close();
      return server.stop();
    });
    const keep = async (arriving) => clients[clients.push(await arriving) - 1];
    const api = apiOf(server, token);
    const { id } = await api.post('api/rooms', { mode: 'coop', visibility: 'unlisted' });
    const ada = await keep(play(server, id, { token }));
    const [bob, secondTab] = [await keep(play(server, id)), await keep(watch(server, id))];
    for (const player of [ada, bob]) player.send({ type: 'ready', ready: true });
    await ada.waitFor(() => ada.room.phase === 'playing');

    ada.send({ type: 'kick', seat: bob.seat });
    for (const out of [bob, secondTab]) await out.waitFor(() => out.state === 'gone');
    assert.deepEqual([bob.room.watch_id, secondTab.room.watch_id], [id, id]);
    assert.equal((await keep(watch(server, id))).closeReason.code, 4004);
    await assert.rejects(apiOf(server, newToken()).get(`api/rooms/${id}`), { status: 404 });

    const friend = await keep(watch(server, (await api.get(`api/rooms/${id}`)).watch_id));
    const { tick } = friend.view.boards[0];
    for (const each of [ada, friend])
      await each.waitFor(() => each.view.boards[0]?.tick > tick + 2);
    assert.deepEqual([ada.desyncs, friend.desyncs], [[], []]);
  });
}

test('only a link-only room of several players can go unrecorded', async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const open = (fields) =>
    apiOf(server, newToken()).post('api/rooms', { recorded: false, ...fields });
  await assert.rejects(open({ mode: 'race' }), { status: 400 });
  await assert.rejects(open({ visibility: 'unlisted' }), { status: 400 });
  assert.equal((await open({ mode: 'race', visibility: 'unlisted' })).recorded, false);
});
