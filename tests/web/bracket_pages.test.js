import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bracketPages, pageSizeIn } from '../../web_client/widgets/tournament/bracket_pages.js';
import { layOut } from '../../web_client/widgets/tournament/layout.js';

/** Rounds of the given sizes. The first `done` are over, and the next has its players. */
const side = (name, sizes, done = 0) =>
  sizes.flatMap((size, index) =>
    Array.from({ length: size }, (_, position) => ({
      id: `${name} ${index + 1}.${position}`,
      side: name,
      round: index + 1,
      position,
      state: index < done ? 'done' : 'waiting',
      players: index <= done ? [1, 2] : [null, null],
    })),
  );

const doubleOf32 = (winnersDone, losersDone) => [
  ...side('winners', [16, 8, 4, 2, 1], winnersDone),
  ...side('losers', [8, 8, 4, 4, 2, 2, 1, 1], losersDone),
  ...side('final', [1, 1], -1),
];
const onStream = (matches) => bracketPages(matches, pageSizeIn(1880, 700));
const sizes = (pages) => pages.map(({ length }) => length);

test('a small bracket is one page', () => {
  const matches = side('winners', [8, 4, 2, 1]);
  assert.deepEqual(onStream(matches), [matches]);
});

test('a big bracket is shown by halves, and its losers once there are any', () => {
  const [top, bottom, ...rest] = onStream(doubleOf32(0, -1));
  assert.deepEqual([top[0].id, top.at(-1).id], ['winners 1.0', 'winners 4.0']);
  assert.deepEqual([bottom[0].id, bottom.at(-1).id], ['winners 1.8', 'winners 4.1']);
  assert.deepEqual(rest, []);
  assert.equal(layOut(bottom).height, layOut(side('winners', [8])).height);
  assert.deepEqual(sizes(onStream(doubleOf32(1, 0))), [15, 28]);
});

test('the last rounds come together with the final', () => {
  assert.deepEqual(sizes(onStream(doubleOf32(4, 6))), [7 + 4 + 2]);
});

test('on a phone every page is legible, and every open match is on one', () => {
  const [width, height] = [370, 240];
  const grandFinal = doubleOf32(5, 8);
  grandFinal.at(-2).players = [1, 2];
  for (const matches of [doubleOf32(0, -1), doubleOf32(2, 1), doubleOf32(4, 5), grandFinal]) {
    const pages = bracketPages(matches, pageSizeIn(width, height));
    for (const page of pages.map(layOut)) {
      assert.ok(page.height > 0 && Math.min(width / page.width, height / page.height) >= 10);
    }
    const open = matches.filter(({ state, players }) => state !== 'done' && players[0]);
    assert.ok(open.length > 0 && open.every((match) => pages.flat().includes(match)));
  }
});
