// Replays in the host's cave files, and those that players upload.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { apiOf, newToken } from '../support/client.js';
import { sql } from '../support/database.js';
import { cavecast, finish, newPlayer, openRoom, POCKETS, Route, sit } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { adminToken, until } from '../support/tournament.js';

const CAVE = 'api/caves/652d6671bfce626499792d4fb81a2cd4';
const pockets = await readFile(POCKETS, 'utf8');

/** A run of the first cave, which waits `wait` ticks and then takes one diamond and the exit. */
const win = (name, wait, more = '') =>
  `[replay]\nPlayer=${name}\nDate=2009-06-21\nSuccess=true\nScore=10\n${more}` +
  `Movements=.${wait} r4 .9\n[/replay]\n`;
const withReplays = (...replays) => pockets.replace('[/cave]', `${replays.join('')}[/cave]`);

const IN_FILE = [
  win('Slow Sue', 30),
  win('Zoë <b>', 20, 'Comment=First try\n'),
  win('Liar', 21).replace('Score=10', 'Score=99'),
  '[replay]\nPlayer=Quitter\nSuccess=false\nScore=0\nMovements=.20 r\n[/replay]\n',
];

const ada = newPlayer('Ada');
let server, folder, file;
const listed = async () => (await apiOf(server, ada.token).get(`${CAVE}/replays`)).items;
const names = async () => (await listed()).map(({ name }) => name);
const upload = (text, who = ada, cave = CAVE) =>
  apiOf(server, who.token).upload(`${cave}/replays`, new Blob([text]));

before(async () => {
  folder = await mkdtemp(path.join(os.tmpdir(), 'cavecast-replays-'));
  file = path.join(folder, 'pockets.bd');
  await writeFile(file, withReplays(...IN_FILE));
  server = await startServer({ args: ['--caves', file] });
});
after(async () => {
  await server?.stop();
  await rm(folder, { recursive: true });
});

test("a file's replays that verify become dated records, which are nobody's own", async (t) => {
  const api = apiOf(server);
  await until(async () => (await listed()).length > 0);
  const [best, , lost] = await listed();
  assert.deepEqual(await names(), ['Zoë <b>', 'Slow Sue', 'Quitter']);
  assert.deepEqual([best.won, best.score, best.time_ms, lost.won], [true, 10, 24 * 40, false]);

  const match = await api.get(`api/matches/${best.match}`);
  const origin = { date: '2009-06-21', comment: 'First try', uploaded: false, uploaded_by: null };
  assert.deepEqual(match.imported, origin);
  assert.deepEqual(
    [match.ranked, match.seats[0].player, match.seats[0].bot],
    [false, null, 'replay'],
  );
  assert.deepEqual((await api.get('api/matches')).items, []);
  const { plays, first_clear } = await api.get(`${CAVE}/stats`);
  assert.deepEqual([plays, first_clear], [0, null]);
  const download = path.join(server.dataDir, 'download.json');
  await writeFile(download, await api.bytes(`api/matches/${lost.match}/replay`));
  assert.equal((await cavecast('verify', download)).status, 0);

  const room = await openRoom(server, ada, { ghost: best.match });
  const own = await finish(await sit(t, server, room.id, ada), Route.ONE_DIAMOND);
  assert.equal((await api.get(`${CAVE}/stats`)).first_clear.match, own.id);
  const played = await api.get('api/matches', { cave: match.cave.key });
  assert.deepEqual(
    played.items.map(({ id, imported }) => [id, imported]),
    [[own.id, null]],
  );
});

test('a restart, pruning and a reload keep each once, and add only what is new', async () => {
  const before = await listed();
  await server.terminate();
  sql(server, "UPDATE matches SET finished_at = '2020-01-01T00:00:00Z'");
  await server.restart(['--caves', file, '--keep-games-days', '1']);
  await writeFile(file, withReplays(...IN_FILE, win('Newcomer', 15)));
  process.kill(server.pid, 'SIGHUP');
  await until(async () => (await names()).includes('Newcomer'));
  assert.deepEqual((await listed()).slice(1), before);
});

test('an upload is verified, credited to its sender, and can be taken back', async () => {
  const saved = withReplays(win('Ada in 2009', 10), win('Copycat', 20), IN_FILE[2]);
  const { items } = await upload(`\ufeff${saved.replaceAll('\n', '\r\n')}`);
  assert.deepEqual(items[1], { match: null, problem: 'that replay is here already' });
  assert.match(items[2].problem, /recorded as won with 99 points, but .* with 10/);
  const [first] = await listed();
  assert.deepEqual(
    [first.match, first.name, first.uploaded_by.name, first.mine],
    [items[0].match, 'Ada in 2009', 'Ada', true],
  );
  await assert.rejects(upload(saved), { status: 409 });

  const host = apiOf(server, adminToken(server));
  await apiOf(server, newToken()).post('api/reports', { kind: 'run', match: first.match });
  const [{ player }] = (await host.get('api/admin/reports')).items;
  await host.delete(`api/admin/players/${player}/results`);
  assert.ok(!(await names()).includes('Ada in 2009'));
  await host.post(`api/admin/players/${player}/results/restore`);

  const own = `api/me/replays/${first.match}`;
  await assert.rejects(apiOf(server, newPlayer('Bo').token).delete(own), { status: 404 });
  await apiOf(server, ada.token).delete(own);
  await assert.rejects(apiOf(server).get(`api/matches/${first.match}`), { status: 404 });
});

test('a refused upload says why, and stores nothing', async () => {
  const before = await listed();
  const many = (count, from) => Array.from({ length: count }, (_, i) => win('Many', from + i));
  const elsewhere = pockets.replace('[/cave]\n[/game]', `${win('Lost', 5)}[/cave]\n[/game]`);
  for (const [text, message] of [
    ['hello', /not a cave set/],
    [pockets, /has no \[replay\]/],
    [elsewhere, /only of others, such as cave 2 "Short Way Out"/],
    [withReplays(IN_FILE[2]), /does not verify on this cave: recorded as won with 99/],
    [withReplays(win('Edited', 6, 'CheckSum=123\n')), /different starting grid/],
    [withReplays(...many(21, 40)), /has 21 replays of this cave; send at most 20/],
    [withReplays(win('Long', 900000), win('Long', 900001)), /1500000 ticks in all/],
  ]) {
    await assert.rejects(upload(text), { message });
  }
  await assert.rejects(upload(pockets, ada, `api/caves/${'0'.repeat(32)}`), { status: 404 });
  assert.deepEqual(await listed(), before);

  await upload(withReplays(...many(20, 40)));
  await assert.rejects(upload(withReplays(win('One more', 11))), { status: 429, message: /20/ });
});
