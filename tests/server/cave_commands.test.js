// `convert` and `simulate`, and how they fail.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { cavecast, POCKETS } from '../support/pockets.js';

function scratch(t) {
  const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-'));
  t.after(() => rmSync(folder, { recursive: true }));
  return (name = '') => path.join(folder, name);
}

async function assertFails(args, cause) {
  const { status, stdout, stderr } = await cavecast(...args);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' }, stderr);
  assert.match(stderr, cause);
}

test('convert replaces a file whole, and keeps its mode', async (t) => {
  const at = scratch(t);
  writeFileSync(at('out.bd'), 'old', { mode: 0o600 });
  assert.equal((await cavecast('convert', POCKETS, at('out.bd'))).status, 0);
  const { stdout } = await cavecast('convert', POCKETS, '-');
  assert.match(stdout, /Name=Loose Boulder/);
  assert.equal(readFileSync(at('out.bd'), 'utf8'), stdout);
  assert.equal(statSync(at('out.bd')).mode & 0o777, 0o600);
  assert.deepEqual(readdirSync(at()), ['out.bd']);
});

test('a convert that fails names the cause and leaves the output as it was', async (t) => {
  const at = scratch(t);
  writeFileSync(at('out.bd'), 'old');
  writeFileSync(at('wide.bd'), '[BDCFF]\n[game]\n[cave]\nSize=257 5\n[/cave]\n[/game]\n[/BDCFF]\n');
  writeFileSync(at('huge.bd'), Buffer.alloc(16 * 1024 * 1024 + 1, '\n'));
  await assertFails(['convert', at('absent.bd'), at('out.bd')], /absent\.bd: no such file/i);
  await assertFails(['convert', at(), at('out.bd')], /directory/);
  await assertFails(['convert', at('wide.bd'), at('out.bd')], /257 by 5/);
  await assertFails(['convert', at('huge.bd'), at('out.bd')], /larger than the limit/);
  await assertFails(['convert', POCKETS, at('absent/out.bd')], /out\.bd: no such file/i);
  assert.equal(readFileSync(at('out.bd'), 'utf8'), 'old');
  assert.deepEqual(readdirSync(at()).sort(), ['huge.bd', 'out.bd', 'wide.bd']);
});

test('simulate stops at the exit, and a trace has every tick up to it', async () => {
  const args = ['simulate', POCKETS, '--cave', 2, '--moves', '.20 r9'];
  const last = JSON.parse((await cavecast(...args)).stdout);
  assert.deepEqual([last.tick, last.state, last.score, last.diamonds], [23, 'exited', 10, 1]);
  const trace = (await cavecast(...args, '--trace')).stdout.trim().split('\n');
  assert.equal(trace.length, 24);
  assert.equal(JSON.parse(trace[0]).map[1], 'WPd.XW');
  assert.deepEqual(JSON.parse(trace.at(-1)), last);
});

test('simulate refuses a missing cave and a wrong move', async () => {
  await assertFails(['simulate', POCKETS, '--cave', 3], /no cave 3: it holds 2/);
  await assertFails(['simulate', POCKETS, '--moves', 'r2 x'], /move/);
});
