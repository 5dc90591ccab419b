import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { floorPalette } from '../../web_client/games/expedition/art/palette.js';
import {
  CHORD_MS,
  InputTranslator,
  REPEAT_MS,
} from '../../web_client/games/expedition/controls/input_translator.js';
import { APPEARANCES } from '../../web_client/games/expedition/painter/appearances.js';
import { describeCell } from '../../web_client/games/expedition/painter/tiles.js';
import { Timeline } from '../../web_client/games/expedition/painter/timeline.js';
import { playTick } from '../../web_client/games/expedition/sound.js';
import * as scene from '../../web_client/games/expedition/numbers.js';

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

/** A translator with one boomerang in hand, and a clock that `wait` moves on by frames. */
function startTranslator() {
  const state = {
    sent: [],
    nowMs: 0,
    board: { counters: countersWith({ HELD: 1 }), actors: [{ facing: 192 }] },
  };
  const send = (message) => state.sent.push(Object.values(message).join(' '));
  const translator = new InputTranslator(
    send,
    () => state.board,
    () => state.nowMs,
  );
  const wait = (ms) => {
    for (const endMs = state.nowMs + ms; state.nowMs < endMs;) {
      state.nowMs += 5;
      translator.update();
    }
  };
  return Object.assign(state, { translator, wait });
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
          for (const { sprite } of APPEARANCES[kind].layers({ ...actor, ...poseOf(actor) }, time))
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
    return APPEARANCES[Kind.MINER].layers({ action: Action.IDLE, facing: 0 }, time)[1]?.sprite;
  };
  const dropped = (kind) => APPEARANCES[kind].layers({ action: Action.IDLE }, {})[0].sprite;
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
  const { translator, sent, wait } = startTranslator();
  translator.key('walk_up', 'pressed');
  translator.key('walk_left', 'pressed');
  wait(100);
  translator.key('walk_up', 'released');
  translator.releaseAll();
  assert.deepEqual(sent, ['steer 1', 'steer 8', 'steer 7', 'steer 0']);
});

test('a stick on the line between two directions does not flutter, and outranks its own keys', () => {
  const { translator, sent } = startTranslator();
  for (const x of [0.38, 0.44, 0.39, 0.45]) translator.stick('walk', 'gamepad', { x, y: -1 });
  translator.stick('walk', 'gamepad', { x: 0.7, y: -0.7 });
  translator.key('walk_up', 'pressed');
  assert.deepEqual(sent, ['steer 1', 'steer 2']);
});

test('two arrows tapped nearly together make one diagonal throw', () => {
  const { translator, sent, wait } = startTranslator();
  translator.key('throw_down', 'pressed');
  wait(20);
  translator.key('throw_right', 'pressed');
  for (const key of ['throw_down', 'throw_right']) translator.key(key, 'released');
  wait(CHORD_MS + 2 * REPEAT_MS);
  translator.key('throw', 'pressed');
  assert.deepEqual(sent, ['throw 96', 'throw 192']);
});

test('a held aim throws again only with a boomerang in hand', () => {
  const { translator, sent, wait, board } = startTranslator();
  translator.stick('aim', 'thumb', { x: 1, y: 0 });
  board.counters[Counter.HELD] = 0;
  wait(5 * REPEAT_MS);
  translator.stick('aim', 'thumb', { x: 0, y: 1 });
  board.counters[Counter.HELD] = 1;
  wait(REPEAT_MS);
  assert.deepEqual(sent, ['throw 64', 'throw 128']);
});

test('a pause or a lost connection stops the miner, and a key still held walks on after it', () => {
  const state = startTranslator();
  const { translator, sent, wait, board } = state;
  translator.key('walk_down', 'pressed');
  state.board = undefined;
  wait(10);
  translator.key('dash', 'pressed');
  translator.stick('aim', 'thumb', { x: 1, y: 0 });
  translator.stick('aim', 'thumb', { x: 0, y: 0 });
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

test('a floor is captioned only just after the arrival, wherever a replay is entered', () => {
  const at = (RUN_TICKS) =>
    scene.arrivalCaption(countersWith({ FLOOR: 3, ARRIVED_TICKS: 900, RUN_TICKS }));
  assert.deepEqual([900, 950, 1000].map(at), ['Floor 3', 'Floor 3', '']);
});
