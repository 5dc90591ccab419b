// .gds sets and zips, in the commands, in a server's folders and in the editor's import.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { cavecast, POCKETS, servePockets } from '../support/pockets.js';
import { pack, zipOf } from '../support/zip.js';

/** One Construction Kit cave of steel, with the row: entrance, diamond, exit. */
function gdsSet() {
  const cave = Buffer.alloc(512).fill(0x44, 0, 0x1b8);
  cave.set([0x4e, 0x1d], 0x28);
  cave.set([5, 0, 60, 0, 1, 0, 10], 0x1b8);
  return Buffer.concat([Buffer.from('GDashPLC\0\x02\0\0', 'latin1'), cave]);
}

const GDS = pack(gdsSet());
const BDCFF = pack(readFileSync(POCKETS));
const TWO_SETS = zipOf([
  { name: 'sets/Grüße_10.GDS', ...GDS },
  { name: 'sets/', ...pack(''), mode: 0o40755 },
  { name: 'sets/Grüße_9.bd', ...BDCFF },
  { name: 'read me.txt', ...pack('hello') },
  { name: '__MACOSX/sets/._Grüße_9.bd', ...pack('\0') },
]);

/** Writes `files` into a new folder, and gives a function for paths in it. */
function folderOf(t, files) {
  const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const at = (name = '') => path.join(folder, name);
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), bytes);
  }
  return at;
}

const linesOf = (stdout) => stdout.split('\n').filter(Boolean).map(JSON.parse);

test('every command reads a .gds set, bare or zipped', async (t) => {
  const one = zipOf([{ name: 'Tiny_Set.gds', ...GDS }]);
  const at = folderOf(t, { 'Tiny_Set.gds': gdsSet(), 'one.zip': one });
  for (const file of [at('Tiny_Set.gds'), at('one.zip'), at('one.zip/Tiny_Set.gds')]) {
    const [set] = linesOf((await cavecast('check', file, '--json')).stdout);
    assert.deepEqual([set.name, set.caves[0].name], ['Tiny Set', 'Cave 01']);
    assert.match((await cavecast('convert', file, '-')).stdout, /Name=Tiny Set[^]*\nWPdXW/);
    const { stdout } = await cavecast('simulate', file, '--moves', '.40 r3');
    assert.equal(JSON.parse(stdout).state, 'exited');
    assert.equal((await cavecast('solve', file, '--out', at('solved.bd'))).status, 0);
    assert.match((await cavecast('verify', at('solved.bd'))).stdout, /1 verified, 0 failed/);
  }
});

test('check lists the sets of a zip, and the other commands ask for one', async (t) => {
  const at = folderOf(t, { 'all.zip': TWO_SETS });
  const { status, stdout, stderr } = await cavecast('check', at('all.zip'), '--json');
  const paths = linesOf(stdout).map((set) => set.path);
  assert.deepEqual(paths, [at('all.zip/sets/Grüße_9.bd'), at('all.zip/sets/Grüße_10.GDS')]);
  assert.match(stderr, /read me\.txt: skipped, as it is not named/);
  assert.equal(status, 0);
  assert.match((await cavecast('convert', paths[1], '-')).stdout, /Name=Grüße 10/);
  const refusalOf = async (file) => (await cavecast('simulate', file)).stderr;
  assert.match(await refusalOf(at('all.zip')), /holds 2 sets.* all\.zip\/sets\/Grüße_9\.bd/);
  assert.match(await refusalOf(at('all.zip/other.bd')), /the zip has no such file/);
  assert.match(await refusalOf(`${POCKETS}/a.bd`), /neither a folder nor a zip/);
});

test('a bad member of a zip fails alone, and no name leaves the zip', async (t) => {
  const zip = zipOf([
    { name: 'bomb.bd', ...pack(Buffer.alloc(17 << 20, '\n')), size: 17 << 20 },
    { name: 'liar.bd', ...pack(Buffer.alloc(17 << 20, '\n')), size: 10 },
    { name: 'crc.bd', ...BDCFF, crc: 1 },
    { name: 'locked.bd', ...BDCFF, flags: 1 },
    { name: 'inner.zip', ...pack(TWO_SETS) },
    { name: 'disguised.bd', ...pack(TWO_SETS) },
    { name: 'link.bd', ...pack('/etc/hostname'), mode: 0o120777 },
    { name: '../../up.bd', ...BDCFF },
    { name: Buffer.from('old\x81\n\x1b.bd', 'latin1'), ...BDCFF, flags: 0 },
  ]);
  const at = folderOf(t, { 'a/b/odd.zip': zip });
  const { status, stdout, stderr } = await cavecast('check', at('a/b/odd.zip'), '--json');
  const names = linesOf(stdout).map((set) => set.path.split('odd.zip/')[1]);
  assert.deepEqual(names, ['../../up.bd', 'old\ufffd  .bd']);
  assert.match(stderr, /bomb\.bd: larger than the limit of 16777216 bytes/);
  assert.match(stderr, /liar\.bd: (larger than the limit|the zip is damaged)/);
  assert.match(stderr, /crc\.bd: the zip is damaged/);
  assert.match(stderr, /locked\.bd: it needs a password/);
  assert.match(stderr, /inner\.zip: skipped, as a zip inside a zip/);
  assert.match(stderr, /disguised\.bd: a zip inside a zip/);
  assert.match(stderr, /link\.bd: it is a link/);
  assert.equal(status, 1);
  assert.deepEqual(readdirSync(at()), ['a']);
});

test('a zip that is damaged, empty or too much in all is refused', async (t) => {
  const copies = (count, member) =>
    zipOf(Array.from({ length: count }, (_, i) => ({ name: `${i}.bd`, ...member })));
  const at = folderOf(t, {
    'cut.zip': TWO_SETS.subarray(0, -30),
    'empty.zip': zipOf([]),
    'bytes.zip': copies(9, pack(Buffer.alloc(16 << 20))),
    'files.zip': copies(20001, pack('')),
    'cells.zip': copies(12, pack('[cave]\nSize=256 256\n[map]\n'.repeat(400))),
  });
  const causes = {
    'cut.zip': /damaged or cut short/,
    'empty.zip': /holds no \.bd/,
    'bytes.zip': /unpacks to more than the limit of 134217728 bytes/,
    'files.zip': /more than the limit of 20000 files/,
    'cells.zip': /10\.bd: the sets before it reach a zip's limit/,
  };
  for (const [name, cause] of Object.entries(causes)) {
    const { status, stdout, stderr } = await cavecast('check', at(name));
    assert.match(stderr, cause);
    assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
  }
});

test('a folder load names and counts what it skips, and older kinds keep their ids', async (t) => {
  const at = folderOf(t, {
    'first/a/Same.gds': gdsSet(),
    'first/all.zip': TWO_SETS,
    'first/broken.gds': 'GDashPLC',
    'first/notes.txt': '',
    'first/.git/x.bd': '',
    'second/Same.bd': readFileSync(POCKETS),
  });
  symlinkSync(at('absent'), at('first/dangling.bd'));
  const member = at('first/all.zip/sets/Grüße_9.bd');
  const paths = [at('first'), at('second'), member];
  const server = await servePockets(
    t,
    paths.flatMap((each) => ['--caves', each]),
  );
  const { items } = await apiOf(server).get('api/sets');
  const hosts = items.filter((set) => !set.builtin).map((set) => `${set.id} ${set.caves}`);
  assert.deepEqual(hosts, ['same 2', 'same-2 1', 'gr-e-9 2', 'gr-e-10 1', 'gr-e-9-2 2']);
  for (const name of ['broken.gds', 'notes.txt', '.git', 'dangling.bd', 'read me.txt', '._Gr']) {
    assert.match(server.output, new RegExp(`skipped .*/${name}.*: \\w`));
  }
  assert.match(
    server.output,
    /loaded 3 sets from .*first: 4 caves, 0 not playable; skipped 6 files/,
  );
});

test('the editor imports a .gds set, and any set of a zip', async (t) => {
  const server = await servePockets(t);
  const send = (body, query) =>
    fetch(`${server.url}api/editor/import?${new URLSearchParams(query)}`, { method: 'POST', body });
  const imported = async (body, query) => (await send(body, query)).json();

  const bare = await imported(gdsSet(), { file: 'Tiny_Set.gds' });
  assert.deepEqual([bare.name, bare.draft.keys.CaveTime], ['Tiny Set', '60']);
  const first = await imported(TWO_SETS);
  assert.deepEqual(first.members, ['sets/Grüße_9.bd', 'sets/Grüße_10.GDS']);
  assert.deepEqual([first.member, first.caves.length], [first.members[0], 2]);
  assert.deepEqual((await imported(TWO_SETS, { member: first.members[1] })).draft, bare.draft);
  assert.equal((await send(TWO_SETS, { member: 'absent.bd' })).status, 400);

  const bomb = { name: 'a.bd', ...pack(Buffer.alloc((1 << 20) + 1, '\n')) };
  const mixed = await imported(zipOf([bomb, { name: 'b.gds', ...GDS }]));
  assert.deepEqual([mixed.members, mixed.caves, mixed.draft], [['a.bd', 'b.gds'], [], null]);
  assert.match(mixed.problem, /larger than the limit of 1048576 bytes/);
});

test('a copy of a served cave says that it has lost the comments', async (t) => {
  const cave = (line) => `[cave]\nSize=3 1\n${line}\n[map]\nPdX\n[/map]\n[/cave]\n`;
  const at = folderOf(t, {
    'noted.bd': `[BDCFF]\n[game]\n${cave('; why')}${cave('Date=1')}[/game]\n[/BDCFF]\n`,
  });
  const api = apiOf(await servePockets(t, ['--caves', at('noted.bd')]));
  const warningsOf = async (number) =>
    (await api.get(`api/sets/noted/caves/${number}/draft`)).warnings;
  assert.match((await warningsOf(1))[0].message, /comments/);
  assert.deepEqual(await warningsOf(2), []);
});
