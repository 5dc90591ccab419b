// Programs written against release 1.0 must go on working in later caves. The decoder that it
// shipped is frozen in tests/fixtures/1.0-decoder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import { applyDelta, readKeyframe } from '../fixtures/1.0-decoder/board.js';
import { Kind, Reader, readRecords } from '../fixtures/1.0-decoder/records.js';
import { BUILD } from '../support/server.js';

const RELEASED_ELEMENTS = 53;
const EXPLOSION_EVENT = 4;

const fromHex = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));

/** It throws at a malformed record, a gap or a wrong checksum. */
function apply(board, hex) {
  for (const record of readRecords(fromHex(hex))) {
    if (record.kind === Kind.KEYFRAME) ({ board } = readKeyframe(record, new Reader(record.body)));
    if (record.kind === Kind.DELTA) applyDelta(board, new Reader(record.body));
  }
  return board;
}

test('the released decoder follows later caves, and sees only elements that it knows', () => {
  const options = { encoding: 'utf8', maxBuffer: 1 << 26, stdio: 'pipe' };
  const lines = execFileSync(`${BUILD}/core_wire_property_test`, ['--later-fixtures'], options);
  const ticks = lines.match(/^\{.*/gm).map((line) => JSON.parse(line));
  assert.ok(ticks.filter(({ details, scene }) => details !== scene.cells).length > 500);
  let steady;
  for (const { record, snapshot, scene, events } of ticks) {
    steady = apply(steady, record);
    for (const board of [steady, apply(undefined, snapshot)]) {
      assert.deepEqual(board, { ...board, ...scene, cells: fromHex(scene.cells) });
    }
    const blasts = events.filter(({ kind }) => kind === EXPLOSION_EVENT).map(({ value }) => value);
    assert.ok(Math.max(...steady.cells, ...blasts) < RELEASED_ELEMENTS);
    assert.equal(steady.counters.length, 8 + 4 * steady.actors.length);
  }
});
