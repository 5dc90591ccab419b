import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { play } from '../support/client.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';
import {
  DASH,
  beginTry,
  endTry,
  reachPhase,
  serveDash,
  signUp,
  verifyArchive,
} from '../support/tries.js';

let server;
before(async () => (server = await serveDash()));
after(() => server.stop());

async function openWindow(settings) {
  const event = await createTournament(server, { ...DASH, qualifier_s: 3600, ...settings });
  await event.post('/start');
  await until(async () => (await event.live()).qualifier.phase === 'open');
  return event;
}

const playTry = async (event, token, how) => endTry(await beginTry(server, event, token), how);
const triesUsed = async (event, token) =>
  (await event.get('/me', token)).qualifier.caves[0].tries_used;
const names = (rows) => rows.map(({ name }) => name);

test('a qualifier seeds and cuts the field, under rulings, and its archive verifies', async () => {
  const event = await openWindow({ qualifier_cut: 2, no_show_s: 1, best_of_last: [3] });
  const tokens = {};
  for (const name of ['Absent', 'Quitter', 'Second', 'First'])
    tokens[name] = await signUp(event, name);
  const run = await playTry(event, tokens.First, 'clear');
  await playTry(event, tokens.First, 'give up');
  await playTry(event, tokens.Quitter, 'give up');
  await playTry(event, tokens.Second, 'clear');
  await playTry(event, tokens.Quitter, 'clear');
  const [, struck] = (await event.live('/tries/2')).items;
  await event.post('/replay', { game: struck.game });
  assert.equal(await triesUsed(event, tokens.Quitter), 1);

  const { qualifying, state } = await event.get();
  assert.equal(state, 'running');
  assert.deepEqual(names(qualifying.slice(2)), ['Quitter', 'Absent']);
  assert.equal(qualifying.find(({ name }) => name === 'First').time_ms, run.time_ms);
  assert.equal((await ask(server, 'GET', 'api/matches')).items.length, 0);
  assert.doesNotMatch(
    JSON.stringify([await event.get('/log'), await event.get('/archive')]),
    /"luck"|"seed"/,
  );

  await event.post('/window', { seconds: 0 });
  const closed = await reachPhase(event, 'closed');
  assert.deepEqual(names(closed.entrants), names(qualifying.slice(0, 2)));
  assert.deepEqual(names(closed.standings.slice(2)), ['Quitter', 'Absent']);
  assert.equal(closed.matches[0].best_of, 3);
  assert.equal((await event.get('/me', tokens.Quitter)).rank, 3);
  await assert.rejects(event.post('/me/try', {}, tokens.First), /409 .*no window/);
  await until(async () => (await event.get(`/games/${qualifying[0].runs[0].game}`)).match_id);
  await until(async () => (await event.get()).state === 'finished');

  const csv = await request(server, 'GET', `${event.route}/standings.csv`);
  assert.match(csv.text, new RegExp(`"First",.*,false,1,${run.time_ms}\r\n`));

  const archive = await event.get('/archive');
  assert.equal((await verifyArchive(server, archive)).code, 0);
  archive.log.find((entry) => entry.cleared).time_ms -= 40;
  assert.match((await verifyArchive(server, archive)).text, /try 1.*another result/);
});

test('a reload, a second tab, a crash and leaving neither give a try nor take one', async () => {
  const event = await openWindow({ qualifier_tries: 2 });
  const token = await signUp(event, 'Ada');
  const asked = await Promise.all([1, 2, 3].map(() => event.post('/me/try', {}, token)));
  assert.equal(new Set(asked.map(({ game }) => game.room)).size, 1);
  const firstTab = await beginTry(server, event, token);
  const secondTab = await beginTry(server, event, token);
  assert.equal(secondTab.room.round, firstTab.room.round);
  firstTab.close();
  secondTab.close();

  await server.restart();
  await server.kill();
  await server.restart();
  assert.equal(await triesUsed(event, token), 1);
  const back = await beginTry(server, event, token);
  assert.equal(back.room.id, asked[0].game.room);
  assert.equal((await endTry(back, 'clear')).status, 'exited');

  const leaver = await beginTry(server, event, token);
  leaver.send({ type: 'leave' });
  await until(async () => (await event.get('/me', token)).status === 'qualifying');
  leaver.close();
  await assert.rejects(event.post('/me/try', {}, token), /409 .*no tries left/);
  await ask(server, 'DELETE', `${event.route}/me`, { token });
  assert.equal((await event.post('/me', { name: 'Ada' }, token)).status, 'disqualified');
  assert.equal(await triesUsed(event, token), 2);
});

test('a try under way outlasts the window, and the public sees it after the delay', async () => {
  const event = await openWindow({ delay_s: 300, format: 'groups' });
  const token = await signUp(event, 'Ada');
  await event.post('/bots', { players: 6 });
  const client = await beginTry(server, event, token);
  await until(async () => (await event.live()).qualifier.played === 6);
  await event.post('/pause');
  await client.waitFor(() => client.room.paused);
  await event.post('/window', { seconds: 0 });
  await event.post('/resume');
  await client.waitFor(() => client.room.phase === 'playing' && !client.room.paused);
  await endTry(client, 'clear');
  const { groups } = await until(() => event.live().then((now) => now.groups.length && now));
  assert.deepEqual(
    groups.map(({ standings }) => standings.length),
    [3, 3],
  );
  assert.deepEqual((await event.get()).qualifying, []);
  await ask(server, 'DELETE', event.route, { token: adminToken(server) });
});

test('nobody else gets a seat in a try, and its cave is not shown before it begins', async () => {
  const event = await openWindow();
  const { game } = await event.post('/me/try', {}, await signUp(event, 'Ada'));
  const stranger = await play(server, game.room);
  assert.equal(stranger.state, 'gone');
  assert.equal(stranger.view.boards.length, 0);
});

test('settings of stages that make no sense are named', async () => {
  for (const [body, message] of [
    [{ format: 'premiere' }, /qualifier_s/],
    [{ qualifier_cut: 1 }, /qualifier_cut/],
    [{ format: 'groups', group_advance: 4 }, /group_advance/],
    [{ best_of_last: [3, 'five'] }, /best_of_last/],
  ]) {
    const answer = await request(server, 'POST', 'api/tournaments', {
      token: adminToken(server),
      body,
    });
    assert.equal(answer.status, 400);
    assert.match(answer.text, message);
  }
});
