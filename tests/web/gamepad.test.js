// What devices that are not standard gamepads send, and what is made of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { layoutOf, rebindPad } from '../../web_client/engine/input/pad_layout.js';
import { PadReader } from '../../web_client/engine/input/pad_reader.js';

/** The signals of one axis for each of `values`, read 100 ms apart. */
function axisSignals(...values) {
  const reader = new PadReader();
  const read = (value, at) => reader.read({ axes: [value], buttons: [] }, 100 * at);
  return values.map((value, at) => [...read(value, at).keys()].join());
}

test('a hat gives its eight directions, and nothing at rest or before its first report', () => {
  const around = [0, 1, 2, 3, 4, 5, 6, 7].map((step) => -1 + (2 * step) / 7);
  const ways = axisSignals(23 / 7, ...around, 9 / 7, 0).map((on) => on.replaceAll('hat 0 ', ''));
  assert.equal(ways.join('|'), '|up|up,right|right|down,right|down|down,left|left|up,left||');
});

test('a pedal that rests at one end is no stick, even after passing through the middle', () => {
  assert.deepEqual(axisSignals(1, 1, 0, -1, 0, 1, 1), ['', '', '', 'lever 0', '', '', '']);
});

test('a stick that was pushed to wake its pad works once it has rested', () => {
  assert.deepEqual(axisSignals(1, 0, 0, 0, 1, -1), ['', '', '', '', 'axis 0+', 'axis 0-']);
});

test('a button that is stuck down counts only after it has been up', () => {
  const reader = new PadReader();
  const read = (pressed) => reader.read({ axes: [], buttons: [{ pressed }] }, 0).size;
  assert.deepEqual([true, true, false, true].map(read), [0, 0, 0, 1]);
});

test('a binding belongs to one model, and takes its signal from the control that had it', () => {
  const [mat, other] = ['Dance mat', 'Other'].map((id) => ({ id, mapping: '' }));
  assert.deepEqual(rebindPad(mat, 'up', 'button 0'), ['south']);
  assert.deepEqual([layoutOf(mat).up, layoutOf(mat).south], ['button 0', '']);
  assert.equal(layoutOf(other).south, 'button 0');
  assert.equal(layoutOf(other).aim_left, '', 'axis 2 may be a trigger');
});
