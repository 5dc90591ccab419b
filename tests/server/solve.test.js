import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';

import { BINARY } from '../support/server.js';

const cave = (name, row) =>
  `[cave]\nName=${name}\nSize=7 3\nDiamondsRequired=2\n[map]\nWWWWWWW\n${row}\nWWWWWWW\n[/map]\n[/cave]\n`;
const SET = `[BDCFF]\n[game]\n${cave('Open', 'WPd.dXW')}${cave('Sealed', 'WPdXWdW')}[/game]\n[/BDCFF]\n`;

const cwd = mkdtempSync(path.join(tmpdir(), 'cavecast-solve-'));
after(() => rmSync(cwd, { recursive: true }));
writeFileSync(path.join(cwd, 'set.bd'), SET);

const run = (line) => spawnSync(BINARY, line.split(' '), { cwd, encoding: 'utf8' });
const replaysIn = (text) => text.split('[replay]').length - 1;

test('writes replays that verify, and replaces them on request', () => {
  assert.equal(run('solve set.bd --cave 1 --all-levels --seed 9 --out all.bd').status, 0);
  assert.equal(replaysIn(readFileSync(path.join(cwd, 'all.bd'), 'utf8')), 5);
  assert.equal(run('verify all.bd').status, 0);
  assert.equal(replaysIn(run('solve all.bd --cave 1').stdout), 6);
  assert.equal(replaysIn(run('solve all.bd --cave 1 --replace').stdout), 1);
});

test('names the caves it did not solve, and keeps the rest', () => {
  const { status, stdout, stderr } = run('solve set.bd --time-limit 1');
  assert.equal(status, 1);
  assert.match(stderr, /solved 1 of 2; not solved:\n {2}cave 2 \(Sealed\) level 1\n/);
  assert.equal(replaysIn(stdout), 1);
  assert.match(stdout, /Name=Sealed/);
});

test('refuses a missing cave or an unwritable path before searching', () => {
  for (const [flags, cause] of [
    ['--cave 3', /no cave 3: the set has 2/],
    ['--out missing/out.bd', /missing\/out\.bd/],
  ]) {
    const { status, stderr } = run(`solve set.bd ${flags}`);
    assert.equal(status, 1);
    assert.match(stderr, cause);
    assert.doesNotMatch(stderr, /solved/);
  }
});
