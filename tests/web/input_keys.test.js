// What the client sends for taps and holds. The server's half is tested with the rooms.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOLD_MS, createKeys } from '../../web_client/engine/input/keys.js';

/** Keys on a fake clock, with what they sent. */
function rig(t) {
  const timers = new Set();
  let nowMs = 0;
  t.mock.method(globalThis, 'setTimeout', (run, ms) => {
    const timer = { run, atMs: nowMs + ms };
    timers.add(timer);
    return timer;
  });
  t.mock.method(globalThis, 'clearTimeout', (timer) => timers.delete(timer));
  const sent = [];
  const keys = createKeys({
    key: (key, state) => sent.push(`${key} ${state}`),
    releaseAll: () => sent.push('release'),
  });
  function wait(ms) {
    nowMs += ms;
    for (const timer of timers) if (timer.atMs <= nowMs && timers.delete(timer)) timer.run();
  }
  return { keys, sent, wait };
}

test('a tap of 20 to 150 ms is one press and never a hold', (t) => {
  const { keys, sent, wait } = rig(t);
  for (let ms = 20; ms <= 150; ms += 10) {
    keys.set('ArrowRight', 'right');
    wait(ms);
    keys.set('ArrowRight', null);
    wait(20);
    assert.deepEqual(sent.splice(0), ['right pressed', 'right released'], `${ms} ms`);
  }
});

test('quick taps that overlap all count, in order', (t) => {
  const { keys, sent, wait } = rig(t);
  keys.set('KeyD', 'right');
  wait(30);
  keys.set('KeyS', 'down');
  keys.set('KeyD', null);
  wait(30);
  keys.set('KeyD', 'right');
  keys.set('KeyS', null);
  keys.set('KeyD', null);
  wait(1000);
  const presses = sent.filter((message) => !message.endsWith('released'));
  assert.deepEqual(presses, ['right pressed', 'down pressed', 'right pressed']);
});

test('a direction that stays down is held once, whatever the key repeat', (t) => {
  const { keys, sent, wait } = rig(t);
  keys.set('ArrowUp', 'up');
  wait(HOLD_MS - 1);
  assert.deepEqual(sent, ['up pressed']);
  for (let repeat = 0; repeat < 10; repeat++) {
    wait(30);
    keys.set('ArrowUp', 'up');
  }
  assert.deepEqual(sent, ['up pressed', 'up held']);
});

test('grab is pressed and released, never held', (t) => {
  const { keys, sent, wait } = rig(t);
  keys.set('Space', 'grab');
  wait(1000);
  keys.set('Space', null);
  assert.deepEqual(sent, ['grab pressed', 'grab released']);
});

test('a key is down until the last of its buttons comes up', (t) => {
  const { keys, sent } = rig(t);
  keys.set('ArrowLeft', 'left');
  keys.set('KeyA', 'left');
  keys.set('ArrowLeft', null);
  assert.deepEqual(sent, ['left pressed']);
  keys.set('KeyA', null);
  assert.deepEqual(sent, ['left pressed', 'left released']);
});

test('a thumb sliding to another direction lets go of the first', (t) => {
  const { keys, sent, wait } = rig(t);
  keys.set('pad', 'left');
  wait(100);
  keys.set('pad', 'up');
  wait(HOLD_MS);
  assert.deepEqual(sent, ['left pressed', 'left released', 'up pressed', 'up held']);
});

test('releasing everything cancels coming holds, and later key-ups send nothing', (t) => {
  const { keys, sent, wait } = rig(t);
  keys.set('ArrowDown', 'down');
  keys.set('Space', 'grab');
  keys.releaseAll();
  wait(1000);
  keys.set('ArrowDown', null);
  keys.releaseAll();
  assert.deepEqual(sent, ['down pressed', 'grab pressed', 'release']);
});
