// What the host says about the site, and the short address of a cave.
import assert from 'node:assert/strict';
import { copyFile, mkdir, mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { apiOf, newToken } from '../support/client.js';
import { POCKETS, servePockets } from '../support/pockets.js';
import { adminToken, until } from '../support/tournament.js';

test('Play follows the featured set, never an archive’s first file, and a restart keeps it all', async (t) => {
  const archive = await mkdtemp(path.join(os.tmpdir(), 'cavecast-archive-'));
  t.after(() => rm(archive, { recursive: true }));
  await mkdir(path.join(archive, 'Ada'));
  for (const name of ['a.bd', 'b.bd']) await copyFile(POCKETS, path.join(archive, 'Ada', name));
  const server = await servePockets(t, ['--caves', archive]);
  const admin = apiOf(server, await adminToken(server));
  const played = async () => (await apiOf(server, newToken()).post('api/rooms')).cave.set;
  await until(() => admin.get('api/sets/b').catch(() => null));
  assert.equal(await played(), 'campaign');

  await admin.patch('api/admin/site', { name: ' The Pit ', rules: 'Dig.\r\n\r\n<b>Be kind.\n' });
  await admin.patch('api/admin/site', { featured: 'b' });
  for (const [change, message] of [
    [{ name: 'x'.repeat(41) }, /1 to 40 characters/],
    [{ name: 'Lost', welcome: 'é'.repeat(1001) }, /welcome may be 1000 characters long, not 1001/],
    [{ featured: 'nowhere' }, /no such set/],
    [{ contact: 5 }, /contact/],
    [{ title: 'The Pit' }, /give any of name/],
  ]) {
    await assert.rejects(admin.patch('api/admin/site', change), { status: 400, message });
  }

  await server.terminate();
  await server.restart();
  assert.deepEqual(await apiOf(server).get('api/site'), {
    name: 'The Pit',
    welcome: '',
    rules: 'Dig.\n\n<b>Be kind.',
    contact: '',
    featured: 'b',
  });
  assert.equal(await played(), 'b');
  await apiOf(server, await adminToken(server)).patch('api/admin/site', { featured: '' });
  assert.equal(await played(), 'campaign');
});
