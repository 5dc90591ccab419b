import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { apiOf, newToken, play, watch } from '../support/client.js';
import { startServer } from '../support/server.js';

const cave = (name, row = 'WP.dXW') =>
  `[cave]\nName=${name}\nSize=6 3\nDiamondsRequired=1\n[map]\nWWWWWW\n${row}\nWWWWWW\n[/map]\n[/cave]\n`;
const set = (name, caves) =>
  `[BDCFF]\nVersion=0.5\n[game]\nName=${name}\nAuthor=Tester\n${caves}[/game]\n[/BDCFF]\n`;

describe('a server given a folder of caves', () => {
  let folder, server, api;

  before(async () => {
    folder = await mkdtemp(path.join(tmpdir(), 'cavecast-sets-'));
    const many = Array.from({ length: 250 }, (_, i) => cave(`Gallery ${i + 1}`)).join('');
    await mkdir(path.join(folder, 'deeper'));
    await symlink(folder, path.join(folder, 'deeper', 'loop'));
    await writeFile(path.join(folder, 'a broken.bd'), 'not a cave set');
    await writeFile(
      path.join(folder, 'campaign.BD'),
      set('Mine', cave('Odd\nSnapEffect=TREACLE') + cave('Ok')),
    );
    await writeFile(path.join(folder, 'deeper', 'Many Caves.bd'), set('Many', many));
    await writeFile(path.join(folder, 'latin.bd'), set('Latin', cave('Caf\xe9')), 'latin1');
    await writeFile(path.join(folder, 'notes.txt'), set('Ignored', cave('Ignored')));
    server = await startServer({ args: ['--caves', folder, '--max-rooms', '4', '--no-chat'] });
    api = apiOf(server, newToken());
  });

  after(async () => {
    await server.stop();
    await rm(folder, { recursive: true });
  });

  test('lists the good files first, and keeps the built-in ids for the built-in sets', async () => {
    const ids = (await api.get('api/sets')).items.map((item) => item.id);
    assert.deepEqual(ids.slice(0, 7), [
      ...['campaign-2', 'many-caves', 'latin'],
      ...['campaign', 'old_workings', 'races', 'arenas'],
    ]);
    assert.match(server.output, /skipped a cave file: .*a broken\.bd/);
  });

  test('searches and pages', async () => {
    const page = await api.get('api/caves', { q: 'tester GALLERY', offset: 240, limit: 200 });
    assert.equal(page.total, 250);
    assert.equal(page.items.length, 10);
    assert.equal(page.items[0].name, 'Gallery 241');
    await assert.rejects(api.get('api/caves', { limit: 201 }), { status: 400, message: /limit/ });
  });

  test('gives a grid for a playable cave and a reason for another', async () => {
    assert.equal((await api.get('api/sets/campaign-2/caves/2')).grid, '3333333J1;O3333333');
    assert.match((await api.get('api/sets/campaign-2/caves/1')).reason, /TREACLE/);
    await assert.rejects(api.post('api/rooms', { cave: 1 }), { status: 422, message: /TREACLE/ });
  });

  test('refuses a bad room with the field that is wrong', async () => {
    for (const [body, status, message] of [
      [{ level: 6 }, 400, /level/],
      [{ level: 1.5 }, 400, /level/],
      [{ mode: 'demo' }, 400, /mode/],
      [{ mode: 'race', capacity: 9 }, 400, /capacity/],
      [{ visibility: 'hidden' }, 400, /visibility/],
      [{ set: 'nowhere' }, 404, /set/],
      [{ ghost: '999' }, 404, /match/],
      [{ set: 'campaign\0 and more' }, 400, /NUL/],
      [{ set: '\\u0000' }, 404, /set/],
      [[], 400, /object/],
    ]) {
      await assert.rejects(api.post('api/rooms', body), { status, message });
    }
    await assert.rejects(apiOf(server, 'short').post('api/rooms', {}), { status: 401 });
    await assert.rejects(api.post('api/sets', {}), { status: 405 });
  });

  test('plays a cave whose name is not UTF-8, unlisted and without chat', async (t) => {
    const token = newToken();
    const body = { set: 'latin', visibility: 'unlisted' };
    const { id } = await apiOf(server, token).post('api/rooms', body);
    const player = await play(server, id, { token });
    const viewer = await watch(server, id);
    t.after(() => [player, viewer].forEach((client) => client.close()));
    assert.match(viewer.room.cave.name, /^Caf.$/u);
    assert.equal((await api.get('api/rooms')).total, 0);
    const refusal = new Promise((resolve) => player.on('error', resolve));
    player.send({ type: 'chat', text: 'hello' });
    assert.match((await refusal).message, /turned chat off/);
  });

  test('refuses rooms past its limit', async () => {
    const tries = await Promise.allSettled(
      Array.from({ length: 5 }, () => api.post('api/rooms', {})),
    );
    const refused = tries.find((outcome) => outcome.status === 'rejected');
    assert.match(refused.reason.message, /holds 4 rooms/);
  });

  test('draws a QR code', async () => {
    const svg = new TextDecoder().decode(await api.bytes('api/qr?text=hello'));
    assert.match(svg, /^<svg .*viewBox="0 0 29 29"/);
    await assert.rejects(api.get('api/qr', { text: 'x'.repeat(513) }), { status: 400 });
  });

  test('makes the admin token once, for its owner alone', async () => {
    const file = path.join(server.dataDir, 'admin-token');
    const token = await readFile(file, 'utf8');
    assert.equal((await stat(file)).mode & 0o777, 0o600);
    assert.ok(!server.output.includes(token.trim()));
    await server.restart();
    assert.equal(await readFile(file, 'utf8'), token);
  });
});
