// Pars: where they come from, when they are worked out, and --solve-archive.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import { draftOf, winRoom } from '../support/drafts.js';
import { newPlayer, playSolo, POCKETS, Route } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { adminToken, until } from '../support/tournament.js';

const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-pars-'));
const CAVES = ['--caves', folder];
const ada = newPlayer('Ada');
let server, api;

const replay = (player, moves) => `[replay]\nPlayer=${player}\nMovements=${moves}\n[/replay]\n`;
const corridor = (row, replays = '') =>
  `[cave]\nName=${row}\nSize=${row.length} 3\nDiamondsRequired=1\nHatchingDelay=2\nFrameTime=40\n` +
  `[map]\n${'W'.repeat(row.length)}\n${row}\n${'W'.repeat(row.length)}\n[/map]\n${replays}[/cave]\n`;
const writeSet = (id, ...caves) =>
  writeFileSync(
    path.join(folder, `${id}.bd`),
    `[BDCFF]\n[game]\nName=${id}\n${caves.join('')}[/game]\n[/BDCFF]\n`,
  );

const keyOf = async (set, number) => (await api.get(`api/sets/${set}/caves/${number}`)).key;
const parOf = (key, level = 1) =>
  until(async () =>
    (await api.get(`api/caves/${key}/pars`, { level })).items.find((par) => par.level === level),
  );
const stored = (key, columns) =>
  sql(server, `SELECT ${columns} FROM pars WHERE cave_key = '${key}'`);
const progress = async () =>
  (await apiOf(server, adminToken(server)).get('api/admin/status')).solver;

before(async () => {
  writeFileSync(path.join(folder, 'pockets.bd'), readFileSync(POCKETS));
  const replays = [
    replay('Slow', '.40 r2'),
    replay('Quick', '.30 r2'),
    replay('Lost', '.10 r'),
    replay('Solver', '.20 r2'),
  ];
  writeSet('rows', corridor('WPdXW', replays.join('')), corridor('WP.dXW'), corridor('WP..dXW'));
  writeSet('gone', corridor('WPdWXW'));
  server = await startServer({ args: CAVES });
  api = apiOf(server, ada.token);
});
after(async () => {
  await server?.stop();
  rmSync(folder, { recursive: true });
});

test("a par is the best win by a person in the cave's file, and else the solver's", async () => {
  const key = await keyOf('rows', 1);
  const authors = { level: 1, solved: true, time_ms: 32 * 40, source: 'author' };
  assert.deepEqual(await parOf(key), authors);
  assert.deepEqual((await api.get(`api/caves/${key}`)).pars, [authors]);
  assert.equal((await parOf(key, 2)).source, 'solver');
  assert.equal(await progress(), null);
  await assert.rejects(api.get(`api/caves/${'0'.repeat(32)}/pars`), { status: 404 });
  await assert.rejects(api.get(`api/caves/${key}/pars`, { level: 6 }), { status: 400 });
});

test("a published cave's par is its author's win", async () => {
  const draft = draftOf('WP.d..XW');
  const room = await api.post('api/editor/play', { draft, level: 1 });
  const match = await winRoom(server, room, ada.token);
  const { number } = await api.post('api/published', { draft, name: 'Ada', match });
  const { time_ms } = (await api.get(`api/matches/${match}`)).seats[0];
  const par = await parOf(await keyOf('community', number));
  assert.deepEqual([par.source, par.time_ms], ['author', time_ms]);
});

test('playing a cave gets it a par, and so does having been played before', async (t) => {
  const key = await keyOf('pockets', 1);
  await playSolo(t, server, ada, Route.ONE_DIAMOND);
  const par = await until(() => stored(key, 'time_ms'));
  await server.terminate();
  sql(server, `DELETE FROM pars WHERE cave_key = '${key}'`);
  await server.restart();
  assert.equal(await until(() => stored(key, 'time_ms')), par);
  assert.equal(stored(await keyOf('pockets', 2), 'time_ms'), '');
});

test('--solve-archive goes on where it was, takes in new files, and stops in mid-search', async () => {
  const [failed, outdated] = [await keyOf('rows', 2), await keyOf('rows', 3)];
  const hopeless = await keyOf('gone', 1);
  await server.terminate();
  const FULL = 10000;
  const failure = (key, effort, versionsAgo) =>
    `INSERT INTO pars (cave_key, level, trust, effort, solver_version, fingerprint) SELECT` +
    ` '${key}', 1, 0, ${effort}, max(solver_version) - ${versionsAgo}, 0 FROM pars;`;
  sql(server, failure(failed, FULL, 0) + failure(outdated, FULL, 1) + failure(hopeless, 300, 0));
  rmSync(path.join(folder, 'gone.bd'));
  await server.restart([...CAVES, '--solve-archive']);
  const first = await until(async () => (await progress()).phase === 'done' && progress());
  assert.deepEqual([first.unsolved, first.solved], [1, first.caves - 1]);
  assert.deepEqual([stored(failed, 'solved'), stored(outdated, 'solved')], ['0', '1']);

  writeSet('more', corridor('WPdWXW'), corridor('WP...dXW'), corridor('WP.dXW'));
  process.kill(server.pid, 'SIGHUP');
  const later = await until(async () => {
    const now = await progress();
    return now.phase === 'full' && now.cave && now;
  });
  const changed = { caves: first.caves + 2, solved: first.solved + 1, tried_quickly: 1 };
  assert.deepEqual(later, {
    ...first,
    ...changed,
    phase: 'full',
    cave: 'WPdWXW',
    set_name: 'more',
  });
  await server.terminate();
  assert.equal(stored(hopeless, 'solved, effort'), '0|300');
});
