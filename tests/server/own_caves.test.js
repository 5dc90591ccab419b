// The sets in caves/: their shape, and a recorded win for every cave.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { BINARY, ROOT } from '../support/server.js';

const SETS = [
  { name: 'campaign', count: 20, levels: [1, 2, 3, 4, 5], inboxes: 1 },
  { name: 'old_workings', count: 12, levels: [1, 2, 3, 4, 5], inboxes: 1 },
  { name: 'races', count: 6, levels: [1], inboxes: 1 },
  { name: 'arenas', count: 6, levels: [1], inboxes: 8 },
];

const fileOf = (set) => path.join(ROOT, 'caves', `${set}.bd`);
const sections = (text, tag) =>
  [...text.matchAll(new RegExp(`^\\[${tag}\\]\\n([^]*?)\\n\\[/${tag}\\]$`, 'gm'))].map((m) => m[1]);
const valueOf = (text, key) => text.match(new RegExp(`^${key}=(.*)$`, 'm'))?.[1];
const cavesOf = (set) => sections(readFileSync(fileOf(set), 'utf8'), 'cave');
const rowsOf = (cave) => sections(cave, 'map')[0].split('\n');

function run(...args) {
  const result = spawnSync(BINARY, args, { encoding: 'utf8' });
  assert.equal(result.status, 0, result.stdout + result.stderr);
  return result;
}

for (const { name, count, levels, inboxes } of SETS) {
  test(`${name} has ${count} playable caves and draws no warning`, () => {
    const { stdout, stderr } = run('check', fileOf(name), '--json');
    const playable = JSON.parse(stdout).caves.map((cave) => cave.playable);
    assert.deepEqual(playable, Array(count).fill(true));
    assert.equal(stderr, '');
  });

  test(`every cave of ${name} has a hint, colours of its own and its starts`, () => {
    const caves = cavesOf(name);
    assert.equal(new Set(caves.map((cave) => valueOf(cave, 'Colors'))).size, count);
    for (const cave of caves) {
      assert.ok(valueOf(cave, 'Description'), valueOf(cave, 'Name'));
      assert.equal(rowsOf(cave).join('').match(/P/g).length, inboxes, valueOf(cave, 'Name'));
    }
  });

  test(`every cave of ${name} has a verified win at level ${levels.join(', ')}`, () => {
    for (const cave of cavesOf(name)) {
      const wins = sections(cave, 'replay').filter((text) => valueOf(text, 'Success') === 'true');
      const won = new Set(wins.map((text) => Number(valueOf(text, 'Level'))));
      const missing = levels.filter((level) => !won.has(level));
      assert.deepEqual(missing, [], valueOf(cave, 'Name'));
    }
    run('verify', fileOf(name));
  });
}

test('the campaign has an intermission after every fourth cave', () => {
  cavesOf('campaign').forEach((cave, index) => {
    const expected = index % 5 === 4 ? ['true', '20 12'] : [undefined, '40 22'];
    assert.deepEqual([valueOf(cave, 'Intermission'), valueOf(cave, 'Size')], expected);
  });
});

test('every arena is its own mirror image', () => {
  for (const cave of cavesOf('arenas')) {
    const rows = rowsOf(cave);
    const mirrored = rows.map((row) => [...row].reverse().join(''));
    assert.deepEqual(mirrored, rows, valueOf(cave, 'Name'));
  }
});
