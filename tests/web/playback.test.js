import assert from 'node:assert/strict';
import test from 'node:test';
import { Playback } from '../../web_client/wire/playback.js';
import { Kind, WireError, readRecords } from '../../web_client/wire/records.js';
import { ReplayPlayer } from '../../web_client/wire/replay.js';
import { View } from '../../web_client/wire/view.js';
import { FakeClock } from '../support/fake_clock.js';
import { delta, json, message, snapshot } from '../support/records.js';

const TICK_MS = 150;

/** A spectator of a room that ticks every TICK_MS. `delays` says how late each tick was shown. */
function spectate() {
  const [clock, view, delays] = [new FakeClock(), new View(), []];
  const playback = new Playback(view, clock);
  const receive = (...records) => playback.receive(readRecords(message(...records)));
  view.on('delta', ({ board }) => delays.push(clock.now() - board.tick * TICK_MS));
  view.on('desync', assert.fail);
  receive(snapshot(0));
  let tick = 0;
  const run = (batchMs, batches) => {
    for (let batch = 0; batch < batches; batch++) {
      clock.advance(batchMs);
      const records = [];
      while ((tick + 1) * TICK_MS <= clock.now()) records.push(delta(++tick * TICK_MS, tick));
      if (records.length > 0) receive(...records);
    }
  };
  return { clock, view, playback, delays, receive, run };
}

test('an unbatched feed is shown as it arrives, even after a hiccup', () => {
  const { run, delays } = spectate();
  run(TICK_MS, 10);
  run(3 * TICK_MS, 1);
  run(TICK_MS, 10);
  assert.deepEqual(delays, [...Array(10).fill(0), 300, 150, ...Array(11).fill(0)]);
});

for (const batchMs of [100, 250, 500]) {
  test(`batches of ${batchMs} ms are played evenly, less than a batch behind`, () => {
    const { run, delays } = spectate();
    run(batchMs, 20000 / batchMs);
    const settled = delays.slice(30);
    assert.ok(settled.length > 90);
    assert.equal(Math.max(...settled), Math.min(...settled));
    assert.ok(settled[0] < batchMs);
  });
}

test('the buffer drains gently once batching stops', () => {
  const { run, delays, playback } = spectate();
  run(500, 21);
  const from = delays.length;
  run(TICK_MS, 120);
  assert.deepEqual([delays.at(-1), playback.bufferMs], [0, 0]);
  for (let at = from; at < delays.length; at++) assert.ok(delays[at - 1] - delays[at] <= 8);
});

test('without buffering nothing waits, and the view is current', () => {
  const { run, playback, view, clock } = spectate();
  run(500, 9);
  assert.ok(view.boards[0].tick < 30);
  playback.setBuffered(false);
  assert.equal(view.boards[0].tick, 30);
  run(500, 3);
  assert.deepEqual([view.boards[0].tick, clock.pendingTimers], [40, 0]);
});

test('a reset waits for the ticks before it, and room time jumps with it', () => {
  const { run, receive, playback, view, clock, delays } = spectate();
  run(500, 9);
  receive(snapshot(70, 7));
  assert.ok(playback.roomTimeMs > 4000);
  clock.advance(playback.bufferMs);
  assert.deepEqual([delays.length, view.boards[0].tick, playback.roomTimeMs], [30, 7, 70]);
  clock.advance(1000);
  assert.equal(playback.roomTimeMs, 1070);
});

function replay(ticks = 2000) {
  const records = [snapshot(0)];
  for (let tick = 1; tick <= ticks; tick++) {
    records.push(delta(tick * 100, tick));
    if (tick === 700) records.push(json(Kind.DOCUMENT, tick * 100, 'standings', '1'));
  }
  const clock = new FakeClock();
  const player = new ReplayPlayer(message(...records), { clock });
  const heard = [];
  player.view.on('delta', ({ board }) => heard.push(board.tick));
  return { clock, player, heard, tick: () => player.view.boards[0].tick };
}

test('a replay plays at its speed, pauses, stops at the end and starts again', () => {
  const { clock, player, tick, heard } = replay(100);
  assert.equal(player.durationMs, 10000);
  player.play();
  clock.advance(1000);
  player.speed = 0.01;
  clock.advance(400);
  assert.deepEqual([player.speed, tick()], [0.25, 11]);
  player.pause();
  clock.advance(5000);
  assert.deepEqual([player.timeMs, tick()], [1100, 11]);
  player.speed = 8;
  player.play();
  clock.advance(1120);
  assert.deepEqual([player.playing, heard.length, clock.pendingTimers], [false, 100, 0]);
  player.play();
  assert.deepEqual([player.playing, tick()], [true, 0]);
});

test('seeking either way gives the state of that moment, and plays nothing between', () => {
  const { player, tick, heard } = replay();
  for (const target of [1999, 510, 511, 512, 700, 699, 0, 2000, 1023]) {
    player.seek(target * 100 + 50);
    assert.deepEqual([tick(), player.view.boards[0].cells[0]], [target, target % 64]);
    assert.equal(player.view.documents.has('standings'), target >= 700);
  }
  assert.deepEqual(heard, []);
});

test('a step is one tick', () => {
  const { player, tick } = replay(3);
  const ticks = [-1, 1, 1, -1, 1, 1, 1, -1].map((direction) => (player.step(direction), tick()));
  assert.deepEqual(ticks, [0, 1, 2, 1, 2, 3, 3, 2]);
});

test('a ghost follows a clock tick by tick, and jumps when that restarts', () => {
  const { player, tick, heard, clock } = replay();
  for (const timeMs of [-500, 120, 110, 350]) player.advanceTo(timeMs);
  assert.deepEqual(heard, [1, 2, 3]);
  player.advanceTo(0);
  assert.deepEqual([tick(), clock.pendingTimers], [0, 0]);
});

test('a damaged replay is refused', () => {
  for (const bytes of [message(), message(snapshot(0), delta(1, 2))]) {
    assert.throws(() => new ReplayPlayer(bytes), WireError);
  }
});
