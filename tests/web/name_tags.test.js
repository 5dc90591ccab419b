import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stacked, tagBox } from '../../web_client/engine/render/name_tag.js';

const TILE = 32;
const TAG = { width: 90, height: 20 };
const camera = { screenX: (x) => x * TILE, screenY: (y) => y * TILE, viewport: { width: 400 } };

function tops(...cells) {
  const taken = [];
  for (const [x, y] of cells) taken.push(stacked(tagBox(camera, TAG, { x, y }), taken, TILE));
  return taken.map(({ top }) => top);
}

test('the tags of neighbours are stacked, and one that is clear stays put', () => {
  assert.deepEqual(tops([3, 5], [4, 5], [5, 5], [9, 5]), [140, 120, 100, 140]);
});

test('at the top of the screen, tags go under their miners', () => {
  assert.deepEqual(tops([3, 1], [4, 1], [5, 1]), [12, 64, 84]);
});
