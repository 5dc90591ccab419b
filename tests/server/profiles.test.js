// Public profiles, follows and challenges. The timing of challenges is in challenges_test.c.
import assert from 'node:assert/strict';
import { copyFile } from 'node:fs/promises';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { PASSWORD, claim } from '../support/accounts.js';
import { apiOf, newToken } from '../support/client.js';
import { databaseOf, sql } from '../support/database.js';
import * as pockets from '../support/pockets.js';
import { ROOT, startServer } from '../support/server.js';
import { adminToken, until } from '../support/tournament.js';

const { Route, finish, hatched, openRoom, playSolo, sit } = pockets;

let server, host, anyone;
before(async () => {
  server = await startServer({ args: ['--caves', pockets.POCKETS] });
  host = apiOf(server, adminToken(server));
  anyone = apiOf(server);
});
after(() => server.stop());

async function guest(name) {
  const token = newToken();
  const api = apiOf(server, token);
  return { token, api, ...(await api.post('api/me', { name })) };
}

const profile = (of, reader = anyone) => reader.get(`api/players/${of.player}`);
const challenge = (from, to, body) => from.api.post(`api/players/${to.player}/challenge`, body);
const inbox = (who) => who.api.get('api/me/challenges');

test('a profile has records, first clears and the score, and follows voids', async (t) => {
  const [ada, bob] = await Promise.all([guest('Ada'), guest('Bob')]);
  const won = await playSolo(t, server, ada, Route.BOTH_DIAMONDS);
  const { id } = await openRoom(server, ada, { mode: 'race' });
  const racers = [await sit(t, server, id, ada), await sit(t, server, id, bob)];
  for (const racer of racers) racer.send({ type: 'ready' });
  await hatched(racers[0]);
  racers[1].leave();
  const race = await finish(racers[0], Route.ONE_DIAMOND);

  const shown = await profile(ada);
  assert.deepEqual([shown.name, shown.guest, shown.cleared, shown.you], ['Ada', true, 1, null]);
  assert.deepEqual([shown.ratings.race.rank, shown.ratings.race.players], [1, 2]);
  assert.deepEqual(
    shown.records.items.map(({ by, match, players, cave }) => [by, match, players, cave.set]),
    ['time', 'score'].map((by) => [by, won.id, 1, 'pockets']),
  );
  assert.deepEqual([shown.first_clears.total, shown.first_clears.items[0].match], [1, won.id]);
  assert.deepEqual([shown.trophies.total, shown.published.total], [0, 0]);
  const second = await anyone.get(`api/players/${ada.player}/records`, { offset: 1 });
  assert.deepEqual([second.total, second.items.map(({ by }) => by)], [2, ['score']]);

  const score = async (own, other) => (await profile(other, own.api)).you.score;
  assert.deepEqual(await score(ada, bob), { race: { wins: 1, draws: 0, losses: 0 }, versus: null });
  assert.deepEqual((await score(bob, ada)).race, { wins: 0, draws: 0, losses: 1 });
  await host.delete(`api/admin/matches/${race.id}`);
  assert.equal((await score(ada, bob)).race, null);
  await host.post(`api/admin/matches/${race.id}/restore`);
  assert.deepEqual((await score(ada, bob)).race, { wins: 1, draws: 0, losses: 0 });
  // As a referee's award does.
  sql(server, `UPDATE rating_history SET rank = 3 - rank WHERE match_id = ${race.id}`);
  assert.deepEqual((await score(ada, bob)).race, { wins: 0, draws: 0, losses: 1 });

  // As when a published cave is withdrawn and its number is used again.
  sql(server, `UPDATE matches SET set_id = 'draft' WHERE id = ${won.id}`);
  const { records, first_clears: firsts } = await profile(ada);
  assert.deepEqual([records.items[0].cave, firsts.items[0].cave], [null, null]);

  await bob.api.post('api/me/delete');
  await host.delete(`api/admin/matches/${race.id}`);
  assert.equal(sql(server, 'SELECT count(*) FROM rivalries'), '0');
  for (const player of [bob.player, '0'.repeat(16), 'nonsense', `${ada.player}0`]) {
    await assert.rejects(profile({ player }), { status: 404 });
  }
});

test('followers see public games only, and follows are downloaded and deleted', async (t) => {
  const [fan, star] = await Promise.all([guest('Fan'), claim(server, 'Star')]);
  const follow = (who, whom) => who.api.post(`api/me/follows/${whom.player}`);
  const followed = async () => (await fan.api.get('api/me/follows')).items;
  await Promise.all([follow(fan, star), follow(fan, star), follow(star, fan)]);
  await assert.rejects(follow(fan, fan), { status: 400 });
  await assert.rejects(follow(fan, { player: 'f'.repeat(16) }), { status: 404 });
  const seen = await profile(star, fan.api);
  assert.deepEqual([seen.followers, seen.you.follows], [1, true]);

  const hidden = await openRoom(server, star, { mode: 'race', visibility: 'unlisted' });
  await sit(t, server, hidden.id, star);
  const resting = { player: star.player, name: 'Star', guest: false, playing: null };
  assert.deepEqual(await followed(), [resting]);
  assert.equal((await profile(star)).playing, null);
  const open = await openRoom(server, star, { mode: 'race' });
  const seat = await sit(t, server, open.id, star);
  const [{ playing }] = await followed();
  assert.deepEqual([playing.room, playing.mode, playing.phase], [open.id, 'race', 'lobby']);
  assert.deepEqual((await anyone.get(`api/players/${star.player}/playing`)).playing, playing);
  seat.close();
  await until(async () => !(await followed())[0].playing);

  const { follows } = await fan.api.get('api/me/data');
  assert.deepEqual([follows.length, follows[0].followed_id], [1, star.player]);
  await star.api.post('api/me/delete', { password: PASSWORD });
  assert.equal(sql(server, 'SELECT count(*) FROM follows'), '0');
});

test('nobody follows more than 500', async () => {
  const [fan, star] = await Promise.all([guest('Keen'), guest('Last')]);
  sql(
    server,
    `INSERT INTO follows (player_id, followed_id)
       SELECT '${fan.player}', value FROM generate_series(1, 500)`,
  );
  await assert.rejects(fan.api.post(`api/me/follows/${star.player}`), /at most 500/);
  await fan.api.delete('api/me/follows/1');
  await fan.api.post(`api/me/follows/${star.player}`);
});

test('a challenge gives its room only to the player who accepts it', async (t) => {
  const [ada, bob, eve] = await Promise.all(['Cy', 'Di', 'Eve'].map(guest));
  await assert.rejects(challenge(ada, bob, { mode: 'solo' }), { status: 400 });
  await assert.rejects(challenge(ada, ada), { status: 400 });
  await assert.rejects(challenge({ api: apiOf(server, newToken()) }, bob), /choose a name/);
  const sent = await challenge(ada, bob, { mode: 'versus', level: 2 });
  await sit(t, server, sent.room, ada);
  const [received] = (await inbox(bob)).received;
  assert.deepEqual([received.from.name, received.mode, received.room], ['Cy', 'versus', null]);
  assert.deepEqual(await inbox(eve), { received: [], sent: null });
  const address = `api/me/challenges/${sent.id}`;
  await assert.rejects(eve.api.delete(address), { status: 404 });
  for (const other of [eve, ada]) {
    await assert.rejects(other.api.post(`${address}/accept`), { status: 404 });
  }

  await sit(t, server, (await bob.api.post(`${address}/accept`)).room, bob);
  const room = await ada.api.get(`api/rooms/${sent.room}`);
  assert.deepEqual([room.visibility, room.level, room.seats.length], ['unlisted', 2, 2]);
  assert.equal((await inbox(ada)).sent.state, 'accepted');
});

test('a player chooses who may challenge them, and the muted and banned cannot', async () => {
  const [ada, bob, eve] = await Promise.all(['Flo', 'Gus', 'Hal'].map(guest));
  const choose = (from) => bob.api.post('api/me/challengers', { from });
  await assert.rejects(choose('friends'), { status: 400 });
  await bob.api.post(`api/me/follows/${ada.player}`);
  await choose('nobody');
  await assert.rejects(challenge(ada, bob), /Gus is not taking challenges/);
  await choose('followed');
  await assert.rejects(challenge(eve, bob), { status: 403 });
  await challenge(ada, bob);
  await choose('anyone');
  await challenge(eve, bob);
  assert.equal((await inbox(bob)).received.length, 2);

  await host.post(`api/admin/players/${ada.player}/mute`, { minutes: 10 });
  await host.post('api/admin/bans', { target: eve.player });
  assert.deepEqual((await inbox(bob)).received, []);
  await assert.rejects(challenge(ada, bob), /muted/);
  await assert.rejects(challenge(eve, bob), /banned/);
});

test('races that version 1.0 stored count in the score', async (t) => {
  const old = await pockets.servePockets(t);
  await old.terminate();
  await copyFile(path.join(ROOT, 'tests/fixtures/1.0/cavecast.db'), databaseOf(old));
  await old.restart();
  const winner = sql(old, 'SELECT player_id FROM entrants WHERE match_id = 3 AND rank = 1');
  const wins = `iif(player_id = '${winner}', wins, losses)`;
  assert.equal(sql(old, `SELECT mode, ${wins}, wins + draws + losses FROM rivalries`), 'race|1|1');
});
