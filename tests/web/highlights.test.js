import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fillingTile } from '../../web_client/engine/render/camera.js';
import { leadsOf, marksOf, thinned } from '../../web_client/screens/replay/highlights.js';

/** Each standing is [seat, rank, diamonds, deaths], best first. */
const at = (timeMs, ...rows) => ({
  timeMs,
  value: {
    items: rows.map(([seat, rank, diamonds, deaths = 0]) => ({
      seat,
      name: `P${seat}`,
      rank,
      diamonds,
      deaths,
    })),
  },
});

const RACE = [
  at(0, [0, 1, 0], [3, 1, 0]),
  at(100, [0, 1, 1], [3, 2, 0]),
  at(200, [0, 1, 1], [3, 1, 1]),
  at(300, [0, 1, 3], [3, 2, 1]),
  at(400, [3, 1, 1], [0, 2, 3, 1]),
  at(500, [3, 1, 1], [0, 2, 0, 1]),
  at(600, [3, 1, 1], [0, 2, 1, 1]),
];

test('the lead is the server’s rank, and drawing level does not change it', () => {
  const leads = leadsOf(RACE).map(({ seat, fromMs, steps }) => [
    seat,
    fromMs,
    steps.map(({ margin }) => margin),
  ]);
  assert.deepEqual(leads, [
    [0, 100, [1, null, 2]],
    [3, 400, [0, 1, 0]],
  ]);
  assert.deepEqual(leadsOf([at(0, [0, 1, 0]), at(9, [0, 1, 1])]), []);
});

test('racers who take a diamond on the same tick stay level', () => {
  assert.deepEqual(leadsOf([RACE[0], RACE[1], { ...RACE[2], timeMs: RACE[1].timeMs }]), []);
});

test('diamonds, deaths and new leaders are marked, also after a restart', () => {
  const marks = marksOf(RACE, leadsOf(RACE));
  const words = (list) => list.map(({ timeMs, kind, seat }) => `${timeMs} ${kind} ${seat}`).join();
  assert.equal(
    words(marks),
    '100 lead 0,100 diamond 0,200 diamond 3,300 diamond 0,400 lead 3,400 death 0,600 diamond 0',
  );
  assert.equal(words(thinned(marks, 250)), words(marks).replace('300 diamond 0,', ''));
});

test('a cropped board covers its pane', () => {
  for (const [width, height] of [
    [185, 130],
    [390, 560],
    [490, 500],
    [1920, 800],
  ]) {
    const tile = fillingTile({ width, height, ratio: 1 }, { columns: 40, rows: 22 }, false);
    assert.ok(40 * tile >= width && 22 * tile >= height && tile >= 14);
  }
});
