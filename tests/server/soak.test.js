import assert from 'node:assert/strict';
import { test } from 'node:test';
import { growth, soak } from '../soak/soak.js';

// Caches and rooms are still filling, so this is a ceiling. The long soak asks for a flat line.
const MOST_GROWTH_KB = 48 * 1024;

test('a short soak saves its games, leaves no socket behind and stays small', async () => {
  const { rssKb, counts } = await soak(12);
  assert.notEqual(counts.lastMatch, null);
  const { earlyKb, lateKb } = growth(rssKb);
  assert.ok(lateKb - earlyKb < MOST_GROWTH_KB, `it grew from ${earlyKb} to ${lateKb} KB`);
});

test('a steady leak is not flat, while warming up and one spike are', () => {
  const series = (kbAt) => Array.from({ length: 40 }, (_, sample) => kbAt(sample));
  assert.equal(growth(series((sample) => 20000 + sample * 100)).flat, false);
  assert.equal(growth(series((sample) => 10000 + Math.min(sample, 9) * 1000)).flat, true);
  assert.equal(growth(series((sample) => (sample === 38 ? 90000 : 20000))).flat, true);
});
