// From buttons to one input a turn. The cases are shared with tests/server/keys_test.c.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { TOUCH_TAP_MS, createKeys } from '../../web_client/engine/input/keys.js';
import { KeyInputs } from '../../web_client/games/caves/key_inputs.js';
import { OrderInputs } from '../../web_client/games/expedition/controls/order_inputs.js';
import { settings } from '../../web_client/session/settings.js';

const { cases } = JSON.parse(readFileSync(new URL('../fixtures/key_cases.json', import.meta.url)));

/** One character a turn, from time 0. */
function play({ strokes, diagonals = false }, tickMs, firstTickMs, tapMs) {
  let nowMs = 0;
  const inputs = new KeyInputs(() => nowMs);
  const keys = createKeys(inputs, () => tapMs);
  let steps = '';
  for (; nowMs < 3000; nowMs++) {
    for (const [key, downMs, upMs] of strokes) {
      if (nowMs === downMs || nowMs === upMs) keys.set(key, nowMs === downMs ? key : null);
    }
    if (nowMs % tickMs !== firstTickMs) continue;
    const { direction, grab } = inputs.take({ nextMs: nowMs + tickMs, diagonals });
    steps += grab ? 'g' : '.89632147'[direction];
  }
  return steps;
}

const moves = (steps) => steps.replace(/^\.*|\.*$/g, '');
const phasesOf = (tickMs) => Array.from({ length: Math.ceil(tickMs / 7) }, (_, at) => 7 * at);

for (const one of cases) {
  test(one.name, () => {
    for (const tickMs of one.ticks_ms) {
      const least = Math.floor((one.at_least_ms ?? 0) / tickMs);
      const expected = new RegExp(`^${one.steps}${least ? `{${least},}` : ''}$`);
      for (const phaseMs of one.first_tick_ms ? [one.first_tick_ms] : phasesOf(tickMs)) {
        assert.match(moves(play(one, tickMs, phaseMs, TOUCH_TAP_MS)), expected, `${tickMs} ms`);
      }
    }
  });
}

test('a tap within any tap length is one step, and a longer press never stutters', () => {
  for (const tapMs of [60, 110, 200]) {
    for (const tickMs of [40, 100, 120, 200]) {
      for (const phaseMs of phasesOf(tickMs)) {
        const stepsOf = (ms) => moves(play({ strokes: [['up', 0, ms]] }, tickMs, phaseMs, tapMs));
        assert.deepEqual([stepsOf(20), stepsOf(tapMs)], ['8', '8']);
        assert.match(stepsOf(1000), /^8{4,}$/);
      }
    }
  }
});

test('with the usual tap length, a press in a 120 ms cave takes the very next turn', () => {
  for (const phaseMs of phasesOf(120)) {
    assert.equal(play({ strokes: [['up', 0, 500]] }, 120, phaseMs, settings.tapMs)[0], '8');
  }
});

/** Keys, with what they told their sink. */
function rig(tapMs = 110) {
  const told = [];
  const key = (...change) => told.push(change.join(' '));
  return { told, keys: createKeys({ key, releaseAll: () => told.push('release') }, () => tapMs) };
}

test('a key is down until the last of its buttons comes up, whatever the key repeat', () => {
  const { keys, told } = rig();
  for (const source of ['ArrowLeft', 'ArrowLeft', 'KeyA']) keys.set(source, 'left');
  keys.set('ArrowLeft', null);
  assert.deepEqual(told, ['left pressed 110']);
  keys.set('KeyA', null);
  assert.deepEqual(told, ['left pressed 110', 'left released']);
});

test('a thumb sliding to another direction lets go of the first, and has its own tap length', () => {
  const { keys, told } = rig();
  keys.set('pad', 'left', TOUCH_TAP_MS);
  keys.set('pad', 'up', TOUCH_TAP_MS);
  assert.deepEqual(told, ['left pressed 160', 'left released', 'up pressed 160']);
});

test('a tap length raised past that of touch holds for touch too', () => {
  const { keys, told } = rig(200);
  keys.set('pad', 'left', TOUCH_TAP_MS);
  assert.deepEqual(told, ['left pressed 200']);
});

test('after releasing everything, key-ups say nothing', () => {
  const { keys, told } = rig();
  keys.set('ArrowDown', 'down');
  keys.releaseAll();
  keys.set('ArrowDown', null);
  keys.releaseAll();
  assert.deepEqual(told, ['down pressed 110', 'release']);
});

test("an expedition's orders between two turns all count", () => {
  const inputs = new OrderInputs();
  for (const direction of [3, 0]) inputs.give({ type: 'steer', direction });
  for (const aim of [0, 64]) inputs.give({ type: 'throw', aim });
  inputs.give({ type: 'dash' });
  assert.deepEqual(inputs.take(), { direction: 3, first: true, dash: true, aim: 0 });
  inputs.give({ type: 'steer', direction: 5 });
  assert.deepEqual(inputs.take(), { direction: 5, first: true, held: true, aim: 64 });
  assert.deepEqual(inputs.take(), { direction: 5, held: true });
});
