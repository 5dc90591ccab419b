import assert from 'node:assert/strict';
import { test } from 'node:test';
import { growth, soak } from '../soak/soak.js';

test('a short soak ends with no report and a clean exit', async () => {
  const { rssKb } = await soak(12);
  assert.ok(rssKb.every((kb) => kb > 1000));
});

test('a steady leak is not flat, while warming up and one spike are', () => {
  const series = (kbAt) => Array.from({ length: 40 }, (_, sample) => kbAt(sample));
  assert.equal(growth(series((sample) => 20000 + sample * 100)).flat, false);
  assert.equal(growth(series((sample) => 10000 + Math.min(sample, 9) * 1000)).flat, true);
  assert.equal(growth(series((sample) => (sample === 38 ? 90000 : 20000))).flat, true);
});
