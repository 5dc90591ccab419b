import assert from 'node:assert/strict';
import { test } from 'node:test';
import { placeTags } from '../../web_client/engine/render/name_tag.js';

const tile = 32;
const tag = { width: 90, height: 20 };
const camera = {
  tile,
  screenX: (x) => x * tile,
  screenY: (y) => y * tile,
  viewport: { width: 400 },
};

/** The top of each miner's tag, or null if it is left out. */
function tops(...cells) {
  const owners = cells.map(([x, y]) => ({ x, y, tag }));
  const placed = placeTags(camera, owners, owners);
  return owners.map((one) => placed.find(({ owner }) => owner === one)?.box.top ?? null);
}

test('in a crowd a tag goes over its miner, or under, or nowhere', () => {
  assert.deepEqual(tops([3, 5], [4, 5], [5, 5], [9, 5]), [140, 192, null, 140]);
});

test('a tag covers no other miner, and stays on screen', () => {
  assert.deepEqual(tops([3, 5], [3, 4]), [192, 108]);
  assert.deepEqual(tops([3, 0]), [32]);
});
