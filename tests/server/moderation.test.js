// Reports and flags, mutes, renames and kicks.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { appoint } from '../support/accounts.js';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import { draftOf, solveDraft } from '../support/drafts.js';
import { POCKETS, Route, hatched, newPlayer, nextResult } from '../support/pockets.js';
import { openRoom, playSolo, sit, tap } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { adminToken } from '../support/tournament.js';

const SOLVERS_ROUTE = `${'d u '.repeat(8)}${Route.ONE_DIAMOND}`;
const OTHER_ROUTE = `${'u d '.repeat(8)}${Route.ONE_DIAMOND}`;

let folder, server, moderator;

before(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'cavecast-caves-'));
  const replay = `[replay]\nLevel=1\nPlayer=Solver\nMovements=.9 ${SOLVERS_ROUTE}\n[/replay]\n`;
  const text = (await readFile(POCKETS, 'utf8')).replace('W..r...W', 'W......W');
  await writeFile(path.join(folder, 'pockets.bd'), text.replace('[/cave]', `${replay}[/cave]`));
  server = await startServer({ args: ['--caves', folder, '--trust-proxy'] });
  moderator = (await appoint(server, apiOf(server, adminToken(server)), 'Mona', 'moderator')).api;
});
after(async () => {
  await server.stop();
  await rm(folder, { recursive: true });
});

const report = (who, fields) => apiOf(server, who.token).post('api/reports', fields);
const queue = async (kind) =>
  (await moderator.get('api/admin/reports')).items.filter((each) => each.kind === kind);
const close = ({ id }, outcome) => moderator.post(`api/admin/reports/${id}`, { outcome });
const from = (address) => ({
  url: server.url,
  socketOptions: { headers: { 'X-Forwarded-For': address } },
});

/** A race room with two players, who get `client` and `id`. */
async function meet(t, names, via = server) {
  const [owner, other] = names.map(newPlayer);
  const room = await openRoom(server, owner, { mode: 'race' });
  owner.client = await sit(t, server, room.id, owner);
  other.client = await sit(t, via, room.id, other);
  [owner.id, other.id] = other.client.room.seats.map(({ player }) => player);
  return [owner, other, room.id];
}

function say({ client }, text) {
  client.send({ type: 'chat', text });
  return client.waitFor(({ notes }) => notes.find(({ value }) => value.text === text)?.value);
}

/** Waits for each step, so every run has idle ticks of its own. */
async function walk(t, who, route, fields) {
  const client = await sit(t, server, (await openRoom(server, who, fields)).id, who);
  await hatched(client);
  const place = () => `${client.view.boards[0].actors[0].x} ${client.view.boards[0].actors[0].y}`;
  for (const step of route.split(' ')) {
    const left = place();
    tap(client, step);
    await client.waitFor(({ room }) => place() !== left || room.phase !== 'playing');
  }
  const { id } = await nextResult(client);
  client.leave();
  return id;
}

test('a chat line is quoted as it was said, repeats merge, and a mute bites at once', async (t) => {
  const [ada, troll] = await meet(t, ['Ada', 'Troll']);
  await say(ada, 'hello');
  const line = await say(troll, '<b>rude</b>');
  const fields = { kind: 'chat', line: line.id, text: 'made up', note: 'again and again' };
  for (const who of [ada, ada, newPlayer('Bob')]) await report(who, fields);
  await assert.rejects(report(ada, { ...fields, line: 'invented' }), { status: 404 });
  await assert.rejects(report(troll, fields), { status: 409 });
  const [{ evidence, player, reporter_count }, ...others] = await queue('chat');
  assert.deepEqual([evidence.line, evidence.before[0].text], [line, 'hello']);
  assert.deepEqual([player, reporter_count, others], [troll.id, 2, []]);

  await moderator.post(`api/admin/players/${troll.id}/mute`, { minutes: 10 });
  troll.client.send({ type: 'chat', text: 'more' });
  await troll.client.waitFor(({ messages }) =>
    messages.some(({ message }) => /muted you for 10 more minutes/.test(message)),
  );
  assert.deepEqual(await queue('chat'), []);
  await moderator.delete(`api/admin/players/${troll.id}/mute`);
  await say(troll, 'sorry');
});

test('a new name shows in open rooms and old replays, and is held until released', async (t) => {
  const [ada, rude, roomId] = await meet(t, ['Ada', 'Rude Name']);
  const { id } = await playSolo(t, server, rude, Route.ONE_DIAMOND);
  await report(ada, { kind: 'name', player: rude.id, name: 'Worse Name' });
  assert.deepEqual((await queue('name'))[0].evidence, { name: 'Rude Name' });

  await moderator.post(`api/admin/players/${rude.id}/name`, { name: 'Miner 7' });
  await ada.client.waitFor(({ room }) => room.seats[1].name === 'Miner 7');
  for (const route of [`api/matches/${id}`, `api/matches/${id}/replay`]) {
    assert.equal((await moderator.get(route)).seats[0].name, 'Miner 7');
  }
  await server.restart();
  assert.equal((await sit(t, server, roomId, rude)).room.seats[1].name, 'Miner 7');
  const renameSelf = () => apiOf(server, rude.token).post('api/me', { name: 'Polite' });
  await assert.rejects(renameSelf(), /set your name for 30 more days/);
  await moderator.delete(`api/admin/players/${rude.id}/name`);
  assert.equal((await renameSelf()).name, 'Polite');
});

test('a reported cave is kept as it was, and a dismissed report needs three more', async () => {
  const author = apiOf(server, newPlayer('Author').token);
  const draft = draftOf('WPdXW', { Name: 'Bad Words' });
  const solve = await solveDraft(author, draft);
  const { set, number } = await author.post('api/published', { draft, name: 'Author', solve });
  const reportOnce = () => report(newPlayer('Bob'), { kind: 'cave', set, cave: number });
  await reportOnce();
  await close((await queue('cave'))[0], 'dismissed');
  await Promise.all([reportOnce(), reportOnce()]);
  assert.deepEqual(await queue('cave'), []);
  await reportOnce();
  await author.delete(`api/published/${number}`);
  const [{ name, evidence }] = await queue('cave');
  assert.deepEqual([name, evidence.name, evidence.grid.length], ['Author', 'Bad Words', 15]);
});

test("a copy of the solver's run or of another's is flagged, but no trivial run", async (t) => {
  const [ada, bob, cy] = ['Ada', 'Bob', 'Cy'].map(newPlayer);
  const [original, solvers] = await Promise.all([
    walk(t, ada, OTHER_ROUTE),
    walk(t, cy, SOLVERS_ROUTE),
  ]);
  // As if it had been played before runs were compared.
  sql(server, `DELETE FROM fingerprints WHERE match_id = ${original}`);
  const [copy] = await Promise.all([walk(t, bob, OTHER_ROUTE), walk(t, ada, OTHER_ROUTE)]);
  await Promise.all([ada, bob].map((who) => playSolo(t, server, who, Route.ONE_DIAMOND)));
  const flags = await queue('copy');
  assert.deepEqual(
    flags.map(({ name, evidence }) => [name, evidence.id, evidence.original.match ?? 'solver']),
    [
      ['Cy', solvers, 'solver'],
      ['Bob', copy, original],
    ],
  );

  await report(ada, { kind: 'run', match: solvers });
  assert.equal((await queue('run'))[0].player, flags[0].player);
  await moderator.delete(`api/admin/matches/${solvers}`);
  await close(flags[1], 'dismissed');
  await walk(t, cy, OTHER_ROUTE);
  assert.deepEqual([await queue('copy'), await queue('run')], [[], []]);
});

test('so is a copy of a solution that the editor has shown', async (t) => {
  const stairs = Array.from({ length: 9 }, (_, y) => `${'W'.repeat(y + 1)}..`.padEnd(12, 'W'));
  const draft = draftOf(stairs.join('\n').replace('..', 'Pd').replace(/\.W$/, 'XW'));
  const cheat = newPlayer('Cheat');
  const api = apiOf(server, cheat.token);
  const solve = await solveDraft(api, draft);
  await api.bytes(`api/editor/solves/${solve}/feed`);
  const { set, number } = await api.post('api/published', { draft, name: 'Cheat', solve });
  const id = await walk(t, cheat, `${'r d '.repeat(8)}r`, { set, cave: number });
  const shown = 'SELECT match_id FROM fingerprints JOIN shown_solutions ON hash = fingerprint';
  assert.deepEqual([sql(server, shown), (await queue('copy'))[0].evidence.id], [id, id]);
});

test('a player, and a network of new players, have a share of reports', async () => {
  const ids = [];
  for (let i = 0; i < 21; i++) {
    ids.push((await apiOf(server, newPlayer().token).post('api/me', { name: `P${i}` })).player);
  }
  const eager = newPlayer('Eager');
  for (const player of ids.slice(1)) await report(eager, { kind: 'name', player });
  await assert.rejects(report(eager, { kind: 'name', player: ids[0] }), /20 reports a day/);

  const statuses = [];
  for (let i = 0; i < 61; i++) {
    const answer = await fetch(`${server.url}api/reports`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${newPlayer().token}`, 'X-Forwarded-For': '192.0.2.9' },
      body: JSON.stringify({ kind: 'name', player: ids[0] }),
    });
    statuses.push(answer.status);
    if (!answer.ok) assert.match(await answer.text(), /60 reports a day/);
  }
  assert.equal(statuses.indexOf(429), 60);
});

test('a kicked player cannot come back as someone new, even after a restart', async (t) => {
  const [owner, pest, roomId] = await meet(t, ['Ada', 'Pest'], from('2001:db8::1'));
  owner.client.send({ type: 'kick', seat: 1 });
  await pest.client.waitFor(({ state }) => state === 'gone');
  await server.restart();
  await sit(t, server, roomId, owner);
  const again = await sit(t, from('2001:db8::2'), roomId, newPlayer('Not Pest'));
  assert.match(again.closeReason.message, /someone on your network was removed/);
  assert.equal((await sit(t, from('192.0.2.1'), roomId, newPlayer('Friend'))).state, 'live');
});
