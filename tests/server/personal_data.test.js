// Downloading, deleting and moderating a player who has games, a cave and tournaments to their name.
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
import { adminToken, createTournament, until } from '../support/tournament.js';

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

  const onHerPool = await createTournament(server, { caves: [{ set: 'community', cave: 1 }] });
  await onHerPool.post('/bots', { players: 2 });
  await onHerPool.post('/start');

  const over = await startCup([zelda, bob]);
  await playToTheEnd(await seatBoth(t, over, [zelda, bob]));
  const race = await finished(over);
  const open = await createTournament(server, { caves: CAVES });
  await open.post('/me', { name: 'x' }, zelda.token);
  const running = await startCup([zelda, bob]);
  const [playing, rival] = await seatBoth(t, running, [zelda, bob]);
  const { rating } = await bob.api.get('api/me');

  await bob.api.post('api/reports', { kind: 'run', match: race, player: zelda.player });
  await zelda.api.post('api/reports', { kind: 'run', match: race, player: bob.player });
  await until(async () => (await onHerPool.get()).state === 'finished');
  assert.doesNotMatch(JSON.stringify(await onHerPool.get('/archive')), /"miner"/);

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
    for (const cup of [over, running, onHerPool]) await assertVerifies(`${cup.route}/archive`);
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

test('a moderator’s rename reaches tournaments, in mid-game too, and their archives verify', async (t) => {
  const players = [pockets.newPlayer('Rudeword'), pockets.newPlayer('Polite')];
  const over = await startCup(players);
  await playToTheEnd(await seatBoth(t, over, players));
  await finished(over);
  const open = await createTournament(server, { caves: CAVES });
  await open.post('/me', { name: 'Rudeword' }, players[0].token);
  const running = await startCup(players);
  const clients = await seatBoth(t, running, players);

  const { player } = (await over.get()).entrants[0];
  await apiOf(server, adminToken(server)).post(`api/admin/players/${player}/name`, { name: 'Ru' });
  await clients[1].waitFor(({ room }) => room.seats[0].name === 'Ru');
  await playToTheEnd(clients);
  await finished(running);

  async function assertRenamed() {
    for (const cup of [over, open, running]) {
      const { entrants } = await cup.get();
      assert.deepEqual([entrants[0].name, entrants[0].player], ['Ru', player]);
      assert.doesNotMatch(JSON.stringify(await cup.get('/archive')), /Rudeword/);
    }
    for (const cup of [over, running]) await assertVerifies(`${cup.route}/archive`);
  }
  await assertRenamed();
  await server.restart();
  await assertRenamed();
});

test('the removal of a player’s results reaches a game that a delay still holds', async (t) => {
  const host = apiOf(server, adminToken(server));
  const players = [pockets.newPlayer('Cheat'), pockets.newPlayer('Fair')];
  const cup = await startCup(players, { delay_s: 2 });
  await playToTheEnd(await seatBoth(t, cup, players));
  const results = `api/admin/players/${(await cup.live()).entrants[0].player}/results`;
  await host.delete(results);
  await until(async () => (await cup.get()).state === 'finished');
  const match = `api/matches/${await finished(cup)}`;
  const ratedGames = async () =>
    (await apiOf(server, players[1].token).get('api/me/data')).ratings[0]?.games ?? 0;
  assert.deepEqual([(await host.get(match)).voided, await ratedGames()], [true, 0]);
  await host.post(`${results}/restore`);
  assert.deepEqual([(await host.get(match)).ranked, await ratedGames()], [true, 1]);
});

test('a banned player can still take their data and leave, and stays banned', async () => {
  const banned = await claim(server, 'Banned');
  await apiOf(server, adminToken(server)).post('api/admin/bans', { target: banned.player });
  assert.equal((await banned.api.get('api/me/data')).players[0].name, 'Banned');
  await banned.api.post('api/me/delete', { password: PASSWORD });
  await assert.rejects(banned.api.get('api/me'), { status: 403 });
  await assert.rejects(claim(server, 'deleted_player'), { status: 409 });
});
