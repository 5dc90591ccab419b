import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatGap, gapMs, judge, nextTarget } from '../../web_client/widgets/run/verdict.js';

const medals = { par_ms: 10000, gold_ms: 10000, silver_ms: 13500, bronze_ms: 20000 };

/** The targets of a player whose best is `own`, on a board with the times of `others`. */
function targets(own, others) {
  const times = [
    ...others.map((time_ms) => ({ name: 'Bob', time_ms })),
    ...(own ? [{ name: 'Me', time_ms: own }] : []),
  ];
  const rows = times
    .sort((a, b) => a.time_ms - b.time_ms)
    .map((row, i) => ({ ...row, rank: i + 1 }));
  const best = rows.find(({ name }) => name === 'Me') ?? null;
  return {
    best,
    above: rows[best?.rank - 2] ?? null,
    record: rows[0] ?? null,
    players: rows.length,
    medals,
  };
}

const verdict = (timeMs, own, others) =>
  judge(timeMs, targets(own, others), targets(Math.min(timeMs, own ?? Infinity), others));

test('a verdict grows from a clear to a best, a medal and a record', () => {
  for (const [timeMs, own, others, title] of [
    [30000, null, [], 'Cave cleared!'],
    [9000, 8000, [12000], 'Cave cleared!'],
    [19000, 19000, [12000], 'Cave cleared!'],
    [18000, 19000, [12000], 'New best!'],
    [20000, null, [12000], 'Bronze medal!'],
    [9000, 19000, [], 'Gold medal!'],
    [12000, 19000, [12000], 'Record equalled!'],
    [11000, null, [12000], 'New record!'],
    [7000, 8000, [12000], 'New record!'],
  ]) {
    assert.equal(verdict(timeMs, own, others).title, title, `${timeMs} after ${own}`);
  }
  const { changeMs, placesGained, newMedal } = verdict(11000, 19000, [12000, 15000]);
  assert.deepEqual([changeMs, placesGained, newMedal], [-8000, 2, 'silver']);
});

test('the next target is the nearest medal or player', () => {
  const label = (own, others) => nextTarget(targets(own, others))?.label;
  assert.equal(label(null, []), 'Bronze');
  assert.equal(label(19000, [12000]), 'Silver');
  assert.equal(label(13500, [12000]), 'Bob');
  assert.equal(label(10000, [12000]), undefined);
});

test('a gap is the difference between two times as they are shown', () => {
  assert.equal(formatGap(gapMs(1011, 1009)), '+0.01');
  assert.equal(formatGap(gapMs(1001, 1009)), '0.00');
  assert.equal(formatGap(gapMs(19140, 26000)), '–6.86');
});
