import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { floorPalette } from '../../web_client/art/expedition/palette.js';
import { playTick } from '../../web_client/audio/expedition.js';
import { CHORD_MS, Pilot, REPEAT_MS } from '../../web_client/input/expedition/pilot.js';
import { COSTUMES } from '../../web_client/render/expedition/costumes.js';
import { describeCell } from '../../web_client/render/expedition/tiles.js';
import { Timeline } from '../../web_client/render/expedition/timeline.js';
import * as scene from '../../web_client/state/expedition.js';

const { Action, Counter, Event, Kind, TICK_MS, poseOf } = scene;

function countersWith(values) {
  const counters = Object.values(Counter).map(() => 0);
  for (const [name, value] of Object.entries(values)) counters[Counter[name]] = value;
  return counters;
}

function assertPaintable(sprite) {
  const palette = floorPalette(scene.FLOORS);
  const unknown = [...sprite.join('')].filter((ink) => !(ink in palette) && ink !== '.');
  assert.deepEqual(unknown, [], sprite.join('\n'));
  assert.equal(new Set(sprite.map((row) => row.length)).size, 1, sprite.join('\n'));
}

/** A pilot with one boomerang in hand, and a clock that `wait` moves on by frames. */
function cockpit() {
  const state = {
    sent: [],
    nowMs: 0,
    board: { counters: countersWith({ HELD: 1 }), actors: [{ facing: 192 }] },
  };
  const send = (message) => state.sent.push(Object.values(message).join(' '));
  const pilot = new Pilot(
    send,
    () => state.board,
    () => state.nowMs,
  );
  const wait = (ms) => {
    for (const endMs = state.nowMs + ms; state.nowMs < endMs;) {
      state.nowMs += 5;
      pilot.update();
    }
  };
  return Object.assign(state, { pilot, wait });
}

test('the numbers are those of the header', () => {
  const path = new URL('../../core/expedition/expedition_scene.h', import.meta.url);
  const header = readFileSync(path, 'utf8').replace(/\/\*.*?\*\//gs, '');
  for (const name of [
    'Terrain',
    'Trail',
    'Kind',
    'Action',
    'Ware',
    'Portal',
    'State',
    'Counter',
    'Event',
  ]) {
    const [, body] = header.match(new RegExp(`{([^}]*)} cc_ex_${name.toLowerCase()};`));
    const members = body
      .match(/\w+/g)
      .map((member) => member.replace(new RegExp(`^CC_EX_(${name}_)?`, 'i'), ''));
    assert.deepEqual(
      Object.keys(scene[name]),
      members.filter((member) => member !== 'COUNT'),
    );
  }
});

test('every kind has whole sprites in every action and facing', () => {
  const sprites = new Set();
  const facings = {
    [Kind.WARE]: Object.values(scene.Ware),
    [Kind.PORTAL]: Object.values(scene.Portal),
  };
  for (const kind of Object.values(Kind)) {
    for (const facing of facings[kind] ?? [0, 5, 64, 128, 192, 248]) {
      for (const action of Object.values(Action)) {
        for (let beat = 0; beat < 24; beat++) {
          const actor = { id: 1, kind, facing, pose: action };
          const time = { beat, idleBeat: beat, counters: countersWith({ STATE: 1, HELD: 1 }) };
          for (const { sprite } of COSTUMES[kind].dress({ ...actor, ...poseOf(actor) }, time))
            sprites.add(sprite);
        }
      }
    }
  }
  sprites.forEach(assertPaintable);
});

test('the back shows the boomerang that is thrown next', () => {
  const slung = (held) => {
    const time = { beat: 0, counters: countersWith(held) };
    return COSTUMES[Kind.MINER].dress({ action: Action.IDLE, facing: 0 }, time)[1]?.sprite;
  };
  const dropped = (kind) => COSTUMES[kind].dress({ action: Action.IDLE }, {})[0].sprite;
  assert.equal(slung({}), undefined);
  assert.equal(slung({ HELD: 2 }), dropped(Kind.BOOMERANG));
  assert.equal(slung({ HELD: 2, HELD_HEAVY: 1 }), dropped(Kind.HEAVY_BOOMERANG));
});

test('the ground hides what was there before, beside any neighbours and beyond the edge', () => {
  const values = Object.values(scene.Terrain).flatMap((terrain) =>
    [0, 8, 16, 24].map((trail) => terrain + trail),
  );
  for (const first of values) {
    for (const second of values) {
      for (const [x, y] of [
        [0, 0],
        [0, 1],
        [-1, 0],
        [-9, -9],
      ]) {
        const look = {};
        describeCell(look, { cells: [first, second, second, first], width: 2, height: 2 }, x, y);
        assert.match(look.ground.join(''), /^[#1-9l-q]{256}$/);
      }
    }
  }
});

test('actors move evenly at 120 frames a second though ticks come unevenly', () => {
  const timeline = new Timeline();
  const [frameMs, lateMs] = [1000 / 120, [0, 12, 3, 9]];
  const xs = [];
  for (let nowMs = 0, tick = 0; tick < 60; nowMs += frameMs) {
    if (nowMs >= tick * TICK_MS + lateMs[tick % 4]) {
      timeline.record({
        tick,
        subcells: 32,
        actors: [{ id: 0, kind: 0, x: 32 * tick++, y: 0, pose: 0 }],
      });
    }
    timeline.advance(frameMs);
    xs.push(timeline.figures()[0].x);
  }
  const steps = xs.slice(60).map((x, at) => x - xs[at + 59]);
  assert.deepEqual(
    steps.filter((step) => Math.abs(step - 0.25) > 0.08),
    [],
  );
  timeline.advance(200);
  assert.equal(timeline.figures()[0].x, 59, 'it catches up once ticks stop');
  timeline.record({ tick: 7, subcells: 32, actors: [{ id: 0, kind: 0, x: 64, y: 0, pose: 0 }] });
  timeline.advance(frameMs);
  assert.equal(timeline.figures()[0].x, 2, 'and jumps to where a replay seeks');
});

test('keys walk in eight directions, and only changes are sent', () => {
  const { pilot, sent, wait } = cockpit();
  pilot.key('walk_up', 'pressed');
  pilot.key('walk_left', 'pressed');
  wait(100);
  pilot.key('walk_up', 'released');
  pilot.releaseAll();
  assert.deepEqual(sent, ['steer 1', 'steer 8', 'steer 7', 'steer 0']);
});

test('a stick on the line between two directions does not flutter, and outranks its own keys', () => {
  const { pilot, sent } = cockpit();
  for (const x of [0.38, 0.44, 0.39, 0.45]) pilot.stick('walk', 'gamepad', { x, y: -1 });
  pilot.stick('walk', 'gamepad', { x: 0.7, y: -0.7 });
  pilot.key('walk_up', 'pressed');
  assert.deepEqual(sent, ['steer 1', 'steer 2']);
});

test('two arrows tapped nearly together make one diagonal throw', () => {
  const { pilot, sent, wait } = cockpit();
  pilot.key('throw_down', 'pressed');
  wait(20);
  pilot.key('throw_right', 'pressed');
  for (const key of ['throw_down', 'throw_right']) pilot.key(key, 'released');
  wait(CHORD_MS + 2 * REPEAT_MS);
  pilot.key('throw', 'pressed');
  assert.deepEqual(sent, ['throw 96', 'throw 192']);
});

test('a held aim throws again only with a boomerang in hand', () => {
  const { pilot, sent, wait, board } = cockpit();
  pilot.stick('aim', 'thumb', { x: 1, y: 0 });
  board.counters[Counter.HELD] = 0;
  wait(5 * REPEAT_MS);
  pilot.stick('aim', 'thumb', { x: 0, y: 1 });
  board.counters[Counter.HELD] = 1;
  wait(REPEAT_MS);
  assert.deepEqual(sent, ['throw 64', 'throw 128']);
});

test('a pause or a lost connection stops the miner, and a key still held walks on after it', () => {
  const state = cockpit();
  const { pilot, sent, wait, board } = state;
  pilot.key('walk_down', 'pressed');
  state.board = undefined;
  wait(10);
  pilot.key('dash', 'pressed');
  pilot.stick('aim', 'thumb', { x: 1, y: 0 });
  pilot.stick('aim', 'thumb', { x: 0, y: 0 });
  state.board = board;
  wait(10);
  assert.deepEqual(sent, ['steer 5', 'steer 0', 'steer 5']);
});

test('every event has a sound, heard on its side and not from afar', () => {
  const heard = (kind, x) => {
    const played = [];
    const board = { actors: [{ x: 0, y: 0 }], counters: countersWith({}), subcells: 32, tick: 1 };
    playTick((voices, { pan }) => played.push([voices.length > 0, Math.sign(pan)]), {
      board,
      events: [{ kind, x, y: 0 }],
    });
    return played;
  };
  for (const kind of Object.values(Event)) assert.deepEqual(heard(kind, -64), [[true, -1]]);
  assert.deepEqual(heard(Event.LAND, 32 * 40), []);
});
