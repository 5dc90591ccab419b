import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import * as later from '../../web_client/games/caves/later/numbers.js';
import * as cave from '../../web_client/games/caves/numbers.js';
import { Kind, VersionError, WireError } from '../../web_client/wire/records.js';
import { View } from '../../web_client/wire/view.js';
import { delta, json, keyframe, message, record, snapshot } from '../support/records.js';
import { BUILD, ROOT } from '../support/server.js';

const fromHex = (hex) => Uint8Array.from(Buffer.from(hex, 'hex'));

function collect(view, name) {
  const seen = [];
  view.on(name, (detail) => seen.push(detail));
  return seen;
}

function assertScene(view, { board, scene }) {
  const actual = view.boards[board];
  const expected = { ...scene, cells: fromHex(scene.cells), index: board, stale: false };
  assert.deepEqual(actual, { ...expected, timeMs: view.timeMs });
}

function fixtures(flag) {
  const options = { encoding: 'utf8', maxBuffer: 1 << 26, stdio: 'pipe' };
  const lines = execFileSync(`${BUILD}/core_wire_property_test`, [flag], options);
  return lines.match(/^\{.*/gm).map((line) => JSON.parse(line));
}

test('the C fixtures are rebuilt at every tick, whenever the viewer joined', () => {
  const ticks = fixtures('--fixtures');
  assert.ok(ticks.length > 2000);
  const [steady, late] = [new View(), new View()];
  let heard;
  steady.on('delta', (detail) => (heard = detail));
  steady.on('keyframe', (detail) => (heard = { ...detail, changes: [] }));
  for (const view of [steady, late]) view.on('desync', assert.fail);
  for (const tick of ticks) {
    const before = steady.save().boards[tick.board];
    heard = null;
    steady.applyMessage(fromHex(tick.record));
    assertScene(steady, tick);
    assert.deepEqual(heard.events, tick.events);
    const changes = tick.changes.map(([index, moved]) => {
      return { index, moved, value: heard.board.cells[index], previous: before.cells[index] };
    });
    assert.deepEqual(heard.changes, changes);
    if (heard.previousActors) assert.deepEqual(heard.previousActors, before.actors);
    for (const bytes of [tick.record, tick.snapshot]) {
      late.applyMessage(fromHex(bytes));
      assertScene(late, tick);
    }
  }
});

test('the C fixtures of later caves give every detail and extra, whenever the viewer joined', () => {
  const [steady, late] = [new View(), new View()];
  const seen = new Set();
  let before;
  steady.on('delta', ({ changes }) => {
    for (const { index, previousDetail } of changes) {
      assert.equal(previousDetail, before.details[index]);
    }
  });
  for (const view of [steady, late]) view.on('desync', assert.fail);
  for (const { board, scene, details, extras, ...tick } of fixtures('--later-fixtures')) {
    const expected = { board, scene: { ...scene, details: fromHex(details), extras } };
    before = steady.save().boards[board];
    steady.applyMessage(fromHex(tick.record));
    assertScene(steady, expected);
    for (const bytes of [tick.record, tick.snapshot]) {
      late.applyMessage(fromHex(bytes));
      assertScene(late, expected);
    }
    for (const detail of expected.scene.details) seen.add(detail);
  }
  assert.ok(seen.size > 150, `${seen.size} elements were seen`);
});

test('the example in docs/reference/wire.md decodes as it says', () => {
  const example = readFileSync(`${ROOT}/docs/reference/wire.md`, 'utf8').split(/^## Example/m)[1];
  const hex = example.match(/(?<=^ {4})[\da-f]+( [\da-f]+)*/gm).join('');
  const view = new View();
  view.applyMessage(fromHex(hex.replaceAll(' ', '')));
  const actors = [{ id: 0, kind: 0, x: 1, y: 1, facing: 0, pose: 0 }];
  const shape = { width: 3, height: 2, subcells: 1, cells: '0001000a0000' };
  const scene = { ...shape, tick: 16, nextTickMs: 150, actors, counters: [1, 149] };
  assertScene(view, { board: 1, scene });
});

test('a gap, a wrong checksum or a bad delta is reported once, and a keyframe mends it', () => {
  const wrongChecksum = record(Kind.DELTA, 0, [1, 32, 7]);
  const noSuchCell = record(Kind.DELTA, 0, [1, 1, 1, 3]);
  const noSuchActor = record(Kind.DELTA, 0, [1, 2, 1, 226]);
  const noSuchCounter = record(Kind.DELTA, 0, [1, 4, 0, 2]);
  for (const bad of [delta(0, 2), wrongChecksum, noSuchCell, noSuchActor, noSuchCounter]) {
    const view = new View();
    const [desyncs, deltas] = [collect(view, 'desync'), collect(view, 'delta')];
    view.applyMessage(message(snapshot(0), bad, delta(0, 2), delta(0, 3)));
    assert.deepEqual([desyncs.length, deltas.length], [1, 0]);
    view.applyMessage(message(keyframe(0, 3), delta(0, 4)));
    assert.deepEqual([desyncs.length, view.boards[0].cells[0]], [1, 4]);
  }
});

/** A board of one cell: a boulder that is really a nut, with one extra. */
const detailedKeyframe = (...details) =>
  record(Kind.KEYFRAME, 0, [0, 0, 1, 1, 1, 9, 0, 0, 0, 64, ...details, 1, 10]);

test('details are skipped after a keyframe without them, as a released relay sends', () => {
  const crack = record(Kind.DELTA, 0, [1, 65, 1, 1, 41, 1, 0, 189, 1, 2]);
  const [direct, relayed] = [detailedKeyframe(1, 0, 1, 76), keyframe(0)].map((start) => {
    const view = new View();
    view.on('desync', assert.fail);
    view.applyMessage(message(start, crack));
    const { cells, details, extras } = view.boards[0];
    return [cells[0], details?.[0], extras];
  });
  assert.deepEqual(direct, [41, 189, [1]]);
  assert.deepEqual(relayed, [41, undefined, undefined]);
});

test('a detail of a cell or a change that is not there is reported', () => {
  const good = detailedKeyframe(1, 0, 1, 76);
  const noSuchChange = record(Kind.DELTA, 0, [1, 65, 1, 1, 41, 1, 1, 189, 0]);
  for (const records of [[detailedKeyframe(1, 1, 1, 76)], [good, noSuchChange]]) {
    const view = new View();
    const desyncs = collect(view, 'desync');
    view.applyMessage(message(...records));
    assert.equal(desyncs.length, 1);
  }
});

test('documents stay until removed or reset, notes do not, and unknown kinds are skipped', () => {
  const view = new View();
  const notes = collect(view, 'note');
  const documents = ['room', 'tv'].map((topic) => json(Kind.DOCUMENT, 0, topic, '"é"'));
  view.applyMessage(message(keyframe(0), ...documents, record(15, 0, [1, 2, 3])));
  view.applyMessage(message(json(Kind.DOCUMENT, 0, 'tv', ''), json(Kind.NOTE, 0, 'chat', '1')));
  view.applyMessage(message(record(Kind.BOARDS, 0, [0])));
  assert.deepEqual([...view.documents], [['room', 'é']]);
  assert.deepEqual(notes, [{ topic: 'chat', value: 1 }]);
  assert.deepEqual(view.boards, []);
  view.applyMessage(message(snapshot(0)));
  assert.equal(view.documents.size, 0);
});

test('a cut message and another version are refused', () => {
  assert.throws(() => new View().applyMessage(message(snapshot(0).slice(0, -1))), WireError);
  assert.throws(() => new View().applyMessage(message(record(Kind.RESET, 0, [2]))), VersionError);
});

test('the cave constants agree with the headers', () => {
  const headers = ['cave/element.h', 'rules/cave_scene.h', 'board/input.h']
    .map((file) => readFileSync(`${ROOT}/core/${file}`, 'utf8').replace(/\/\*.*?\*\//gs, ''))
    .join('');
  const enums = {
    cc_element: [later.Element, 'CC_'],
    cc_direction: [cave.Direction, 'CC_'],
    cc_cave_state: [cave.CaveState, 'CC_CAVE_'],
    cc_magic_state: [cave.MagicState, 'CC_MAGIC_'],
    cc_cave_counter: [cave.Counter, 'CC_COUNTER_'],
    cc_player_counter: [cave.PlayerCounter, 'CC_PLAYER_'],
    cc_pose: [cave.Pose, 'CC_POSE_'],
    cc_death_cause: [cave.DeathCause, 'CC_DEATH_'],
    cc_cave_event: [cave.CaveEvent, 'CC_EVENT_'],
  };
  for (const [type, [constants, prefix]] of Object.entries(enums)) {
    const [, body] = new RegExp(`\\{([^{}]*)\\} ${type};`).exec(headers);
    const names = body.match(/CC_\w+/g).filter((name) => !/_COUNT(ERS)?$/.test(name));
    const expected = names.map((name, value) => [name.slice(prefix.length), value]);
    assert.deepEqual(Object.entries(constants), expected, type);
  }
  const [, flagBody] = /\{([^{}]*)\} cc_cave_flag;/.exec(headers);
  const flags = [...flagBody.matchAll(/CC_(\w+) = 1 << (\d+)/g)];
  assert.deepEqual(
    Object.entries(later.Flag),
    flags.map(([, name, bit]) => [name, 1 << bit]),
  );
  const extras = [...new Set(headers.match(/(?<=CC_EXTRA_)\w+/g))].slice(0, -1);
  assert.deepEqual(Object.keys(later.Extra), extras);
});
