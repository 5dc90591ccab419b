// Downloading a player's data and deleting it, with games, a cave and tournaments to their name.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { PASSWORD, claim, signIn } from '../support/accounts.js';
import { apiOf, newToken } from '../support/client.js';
import { sql } from '../support/database.js';
import { draftOf, winRoom } from '../support/drafts.js';
import * as pockets from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { createTournament, until } from '../support/tournament.js';

const { Route, cavecast, hatched, sit, tap } = pockets;
const CAVES = [{ set: 'pockets', cave: 1 }];

let server;
before(async () => (server = await startServer({ args: ['--caves', pockets.POCKETS] })));
after(() => server.stop());

async function assertVerifies(route) {
  const file = path.join(server.dataDir, 'download.json');
  await writeFile(file, await apiOf(server).bytes(route));
  const { status, stdout, stderr } = await cavecast('verify', file);
  assert.equal(status, 0, stdout + stderr);
}

async function startCup(players, settings) {
  const cup = await createTournament(server, { caves: CAVES, ...settings });
  for (const { name, token } of players) await cup.post('/me', { name }, token);
  await cup.post('/start');
  return cup;
}

async function seatBoth(t, cup, players) {
  const { room } = await until(async () => (await cup.get('/me', players[0].token)).game);
  const clients = [];
  for (const who of players) clients.push(await sit(t, server, room, who));
  await hatched(clients[0]);
  return clients;
}

async function playToTheEnd([winner, loser]) {
  tap(winner, Route.ONE_DIAMOND);
  await loser.waitFor(({ view }) => view.documents.get('standings').items[0].status === 'exited');
  loser.send({ type: 'leave' });
  await winner.waitFor(({ room }) => room.phase === 'result');
}

const finished = (cup) => until(async () => (await cup.get('/games/1')).match_id);

test('all of a player can be downloaded, and a deletion leaves only what is shared', async (t) => {
  const [zelda, bob] = [await claim(server, 'Zeldarina'), await claim(server, 'Bob')];
  const phone = await signIn(server, 'Zeldarina');
  const solo = await pockets.playSolo(t, server, zelda, Route.ONE_DIAMOND);
  const draft = draftOf('WP.dXW');
  const match = await winRoom(
    server,
    await zelda.api.post('api/editor/play', { draft }),
    zelda.token,
  );
  await zelda.api.post('api/published', { draft, name: 'x', match });
  const room = await bob.api.post('api/rooms', { set: 'community', cave: 1 });
  const onHerCave = await winRoom(server, room, bob.token);
  await bob.api.delete(`api/me/runs/${room.id}`); // an open room has its own copy of the cave
  await zelda.api.upload('api/me/synced/draft', new Blob(['a draft']));

  const over = await startCup([zelda, bob]);
  await playToTheEnd(await seatBoth(t, over, [zelda, bob]));
  const race = await finished(over);
  const open = await createTournament(server, { caves: CAVES });
  await open.post('/me', { name: 'x' }, zelda.token);
  const running = await startCup([zelda, bob]);
  const [playing, rival] = await seatBoth(t, running, [zelda, bob]);
  const { rating } = await bob.api.get('api/me');

  const data = await phone.api.get('api/me/data');
  assert.deepEqual([data.players[0].name, data.devices.length], ['Zeldarina', 2]);
  assert.deepEqual(Object.keys(data.replays), [solo.id, match, race]);
  assert.deepEqual(data.tournaments.sort(), [over.id, open.id, running.id].sort());
  assert.deepEqual([data.synced[0].text, data.ratings[0].games], ['a draft', 1]);
  assert.match(data.published_versions[0].bdcff, /Author=Zeldarina/);
  assert.doesNotMatch(JSON.stringify(data), /argon2|[\da-f]{64}/);

  await assert.rejects(phone.api.post('api/me/delete', { password: 'a guess' }), { status: 403 });
  await phone.api.post('api/me/delete', { password: PASSWORD });
  await playing.waitFor(({ state }) => state === 'gone');
  assert.equal((await bob.api.get('api/me')).rating, rating);
  tap(rival, Route.ONE_DIAMOND);
  await finished(running);

  async function assertGone() {
    const trace = new RegExp(`Zeldarina|${zelda.player}`);
    const routes = ['api/tournaments', over.route, running.route, open.route, 'api/matches'];
    for (const route of routes)
      assert.doesNotMatch(JSON.stringify(await bob.api.get(route)), trace);
    await until(() =>
      sql(server, '.dump')
        .split('\n')
        .every((line) => !trace.test(line)),
    );
    await assert.rejects(phone.api.get('api/me'), { status: 401 });
    await assert.rejects(bob.api.get(`api/matches/${solo.id}`), { status: 404 });
    await assert.rejects(bob.api.post('api/rooms', { set: 'community', cave: 1 }));
    assert.equal((await over.get()).podium[0].name, 'Deleted player');
    assert.deepEqual((await open.get()).entrants, []);
    const [first] = (await bob.api.get(`api/matches/${race}`)).seats;
    assert.deepEqual([first.name, first.player, first.rank], ['Deleted player', null, 1]);
    await bob.api.get(`api/matches/${onHerCave}/replay`);
    await assertVerifies(`api/matches/${race}/replay`);
    for (const cup of [over, running]) await assertVerifies(`${cup.route}/archive`);
  }
  await assertGone();
  await server.kill();
  await server.restart();
  await assertGone();
  await assert.rejects(signIn(server, 'Zeldarina'), { status: 401 });
  await claim(server, 'Zeldarina');
});

test('an archive verifies though an entrant changed links, lost the name and was deleted', async (t) => {
  const [guest, rival] = [pockets.newPlayer('Yolanda'), pockets.newPlayer('Rival')];
  const cup = await createTournament(server, { caves: CAVES, delay_s: 1 });
  for (const { name, token } of [guest, rival]) await cup.post('/me', { name }, token);
  const linked = { name: 'Yolanda', token: (await cup.post('/link', { entrant: 1 })).token };
  await cup.post('/start');
  await claim(server, 'Yolanda', newToken());
  await playToTheEnd(await seatBoth(t, cup, [linked, rival]));
  await apiOf(server, guest.token).post('api/me/delete');
  await until(async () => (await cup.get()).state === 'finished');
  await assertVerifies(`${cup.route}/archive`);
  assert.doesNotMatch(JSON.stringify(await cup.get('/archive')), /Yolanda/);
});
