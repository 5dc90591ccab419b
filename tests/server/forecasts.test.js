// Playing ahead of the server: the browser's code against a real room, on a fake clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { CaveEvent, Element, Pose } from '../../web_client/games/caves/numbers.js';
import { OrderInputs } from '../../web_client/games/expedition/controls/order_inputs.js';
import { Counter, State } from '../../web_client/games/expedition/numbers.js';
import { FakeTimeServer, SimulatedGame, onTicks, pictureOf } from '../support/simulated_link.js';

const file = fileURLToPath(new URL('../support/ahead.bd', import.meta.url));
const Cave = { GALLERY: 1, ROCKFALL: 2, HUGE_AND_BUSY: 3, FAST_GALLERY: 4 };
const TICK_MS = 120;
const ARROWS = ['up', 'down', 'left', 'right'];

const minerOf = (view) => view.boards[0]?.actors[0];

function open(t, { budget, ...options }) {
  const server = new FakeTimeServer();
  t.after(() => server.close());
  if (budget) server.run(`budget ${budget}`);
  const game = new SimulatedGame(server, { file, tripMs: 250, ...options });
  return Object.assign(game, { stats: game.connection.ahead });
}

/** Once the miner is there and the clocks have settled. Counts the sounds of its steps. */
function start(t, options) {
  const game = open(t, options);
  game.runUntil(() => minerOf(game.view)?.pose === Pose.STANDING);
  game.clock.advance(2000);
  game.sounds = { diamonds: 0, steps: 0 };
  onTicks(game.view, ({ events, changes = [], again }) => {
    game.sounds.diamonds += events.filter(({ kind }) => kind === CaveEvent.DIAMOND).length;
    game.sounds.steps += !again && changes.some(({ value }) => value === Element.PLAYER);
  });
  return game;
}

function tapRight(game, count, everyMs = 170) {
  for (let tap = 0; tap < count; tap++) {
    game.press('right', 60);
    game.clock.advance(everyMs - 60);
  }
}

/** Every tap so far in the gallery was one step with one sound, and play is ahead again. */
function assertRecovered(game, taps) {
  game.clock.advance(6000);
  assert.deepEqual([minerOf(game.truth).x, minerOf(game.view).x], [1 + taps, 1 + taps]);
  assert.equal(game.sounds.diamonds, Math.ceil(taps / 2));
  assert.ok(game.sounds.steps <= taps, `${game.sounds.steps} steps were heard`);
  const { lateTurns, corrections } = structuredClone(game.stats);
  game.press('down', TICK_MS + 5);
  assert.equal(minerOf(game.view).y, 2);
  game.clock.advance(1000);
  assert.deepEqual([game.stats.lateTurns, game.stats.corrections], [lateTurns, corrections]);
}

/** Presses keys at random, grabs and two arrows at once among them. */
function wander(game, durationMs) {
  const { clock, keys, random } = game;
  for (const endMs = clock.now() + durationMs; clock.now() < endMs && !game.isOver;) {
    const key = random() < 0.05 ? 'grab' : ARROWS[Math.floor(random() * 4)];
    keys.set(`finger ${Number(random() < 0.1)}`, random() < 0.7 ? key : null);
    clock.advance(150 + Math.floor(random() * 500));
  }
  keys.releaseAll();
}

for (const tripMs of [0, 150, 250]) {
  test(`at ${tripMs} ms a tap shows within a tick, and a run stops where it is let go`, (t) => {
    const game = start(t, { tripMs });
    for (let run = 0; run < 10; run++) {
      const from = minerOf(game.view).x;
      game.press('right', 100);
      game.clock.advance(TICK_MS - 95);
      assert.equal(minerOf(game.view).x, from + 1);
      game.clock.advance(300 + 13 * run);
      game.keys.set('D', 'right');
      game.runUntil(() => minerOf(game.view).x === from + 5);
      game.clock.advance(60);
      game.keys.set('D', null);
      game.clock.advance(1000);
      assert.equal(minerOf(game.truth).x, from + 5);
    }
    assert.equal(game.stats.depth, 1 + Math.floor((tripMs + 40) / TICK_MS));
  });
}

test('in a race through deaths and restarts, the boards and events shown are those confirmed', (t) => {
  const game = open(t, { cave: Cave.ROCKFALL, rules: 'race', rivals: 'i' });
  const [shown, confirmed] = [game.view, game.truth].map((view) => {
    const ticks = [];
    onTicks(view, ({ board, events }) => ticks.push([board.tick, pictureOf(board), events]));
    return ticks;
  });
  wander(game, 40_000);
  assert.ok(confirmed.filter(([tick]) => tick === 0).length > 1, 'the cave restarted');
  assert.ok(shown.length > confirmed.length, 'the picture is ahead');
  assert.deepEqual(shown.slice(0, confirmed.length), confirmed);
});

for (const [name, lanes] of [
  ['both ways', ['up', 'down']],
  ['to the server', ['up']],
  ['from the server', ['down']],
]) {
  test(`a spike of a second ${name} loses no tap and doubles no sound`, (t) => {
    const game = start(t, { tripMs: 150 });
    tapRight(game, 2);
    game.stall(
      1000,
      lanes.map((lane) => game[lane]),
    );
    tapRight(game, 8);
    assertRecovered(game, 10);
    assert.equal(game.stats.depth, 2);
  });
}

test('in a fast cave too, a step that a spike holds up is heard only once', (t) => {
  const game = start(t, { tripMs: 150, cave: Cave.FAST_GALLERY });
  game.press('right', 20);
  game.stall(1200);
  game.clock.advance(3000);
  assert.deepEqual([minerOf(game.truth).x, game.sounds], [2, { diamonds: 1, steps: 1 }]);
});

test('the lead and the depth follow a round trip that changes', (t) => {
  const game = start(t, { tripMs: 30 });
  const depths = [250, 30, 150].map((tripMs) => {
    game.tripMs = tripMs;
    tapRight(game, 20, 700);
    assert.ok(Math.abs(game.stats.leadMs - tripMs - 30) < 30, `a lead of ${game.stats.leadMs} ms`);
    return game.stats.depth;
  });
  assert.deepEqual(depths, [3, 1, 2]);
  assertRecovered(game, 60);
});

test('play recovers from a clock that stood still while the computer slept', (t) => {
  const game = start(t, {});
  game.sleptMs = 3000;
  game.clock.advance(4000);
  tapRight(game, 4);
  assertRecovered(game, 4);
});

test('past the depth limit the rest is felt as delay, and nothing is lost', (t) => {
  const game = start(t, { tripMs: 520 });
  tapRight(game, 20, 300);
  game.clock.advance(2000);
  assert.equal(minerOf(game.truth).x, 21);
  assert.equal(game.stats.depth, 4);
  assert.ok(game.stats.feltMs > 30 && game.stats.feltMs < 100, `${game.stats.feltMs} ms felt`);
});

test('a pause stops a run where it was shown, and resuming does not go on with it', (t) => {
  const game = start(t, {});
  game.keys.set('D', 'right');
  game.runUntil(() => minerOf(game.view).x === 7);
  game.connection.send({ type: 'pause', paused: true });
  game.clock.advance(500);
  game.keys.set('D', null);
  game.clock.advance(5000);
  assert.equal(minerOf(game.view).x, 7);
  game.connection.send({ type: 'pause', paused: false });
  assertRecovered(game, 6);
});

test('a hidden tab lets go of a run, is sent no branches, and catches up', (t) => {
  const game = start(t, { rules: 'race', rivals: 'i' });
  game.keys.set('D', 'right');
  game.runUntil(() => minerOf(game.view).x === 5);
  game.keys.releaseAll();
  game.page.hidden = true;
  game.clock.advance(60_000);
  assert.equal(game.stats.depth, 0);
  game.page.hidden = false;
  assertRecovered(game, 4);
});

for (const room of [{ rules: 'solo' }, { rules: 'race', rivals: 'i' }]) {
  test(`a tap that goes down with its socket is made after reconnecting, in ${room.rules}`, (t) => {
    const game = start(t, room);
    tapRight(game, 2);
    game.press('right', 20);
    game.runUntil(() => minerOf(game.view).x === 4);
    game.cut();
    game.runUntil(() => game.connection.state === 'live');
    game.connection.send({ type: 'pause', paused: false });
    assertRecovered(game, 3);
  });
}

test('a run that can no longer be seen is ended, although the key stays down', (t) => {
  const game = start(t, {});
  game.keys.set('D', 'right');
  game.stall(10_000, [game.down]);
  game.clock.advance(2500);
  const { x } = minerOf(game.truth);
  game.clock.advance(1000);
  assert.ok(x > 5 && minerOf(game.truth).x === x);
});

test('a respawn in a shared cave is played ahead like the rest', (t) => {
  const game = start(t, { rules: 'coop', rivals: 'i' });
  game.press('give_up', 20);
  game.runUntil(() => minerOf(game.view).pose === Pose.DEAD);
  game.runUntil(() => minerOf(game.view).pose === Pose.STANDING);
  const { y } = minerOf(game.view);
  game.press(y === 1 ? 'down' : 'up', TICK_MS + 5);
  assert.equal(minerOf(game.view).y, 3 - y);
});

test('among bots, each death is shown once, and only when the server has confirmed it', (t) => {
  const game = open(t, { cave: Cave.ROCKFALL, rules: 'versus', rivals: 'bbb' });
  const deathsIn = ({ events }) => events.filter(({ kind }) => kind === CaveEvent.DEATH);
  const [confirmed, shown] = [[], []];
  onTicks(game.truth, (tick) => confirmed.push(...deathsIn(tick)));
  onTicks(game.view, (tick) => {
    shown.push(...deathsIn(tick));
    for (const { id } of tick.board.actors.filter(({ pose }) => pose === Pose.DEAD)) {
      assert.ok(shown.some(({ player }) => player === id));
    }
    assert.deepEqual(shown, confirmed.slice(0, shown.length));
  });
  wander(game, 40_000);
  assert.ok(shown.length > 2 && game.stats.corrections.any > 0);
  assert.ok(confirmed.length - shown.length <= 1);
});

test('without a budget, play goes on behind the ping and loses nothing', (t) => {
  for (const budget of ['0 100 1000', '50 0 1000']) {
    const game = start(t, { budget });
    tapRight(game, 6);
    game.clock.advance(1000);
    assert.deepEqual([game.stats.depth, minerOf(game.view).x, game.sounds.diamonds], [0, 7, 3]);
  }
});

test('dear branches make a forecast shallower, and a huge busy cave has none', (t) => {
  assert.equal(start(t, { budget: '50 100 30000' }).stats.depth, 2);
  const game = start(t, { cave: Cave.HUGE_AND_BUSY });
  tapRight(game, 2, 500);
  assert.deepEqual([game.stats.depth, minerOf(game.view).x], [0, 4]);
});

test("the expedition's miner answers within a tick, and is shown where it then goes", (t) => {
  const game = open(t, { rules: 'expedition', tripMs: 150 });
  const orders = (game.connection.inputs = new OrderInputs());
  const board = () => game.view.boards[0];
  game.runUntil(() => board()?.counters[Counter.STATE] === State.PLAYING);
  const steer = (direction, durationMs) => {
    orders.give({ type: 'steer', direction });
    game.clock.advance(durationMs);
  };
  const placeOf = ({ x, y }) => `${x} ${y}`;
  const [shown, confirmed] = [new Set(), new Set()];
  onTicks(game.truth, () => confirmed.add(placeOf(minerOf(game.truth))));
  onTicks(game.view, () => board().ahead && shown.add(placeOf(board().ahead)));
  for (const direction of [3, 7, 5, 2, 6]) {
    game.clock.advance(600);
    const before = placeOf(board().ahead);
    steer(direction, 36);
    assert.notEqual(placeOf(board().ahead), before);
    game.clock.advance(300);
    if (direction === 5) orders.give({ type: 'dash' });
    game.clock.advance(direction === 5 ? 900 : 0);
    steer(0, 0);
  }
  game.clock.advance(600);
  assert.deepEqual(
    [...shown].filter((place) => !confirmed.has(place)),
    [],
  );

  // A tap is two changes, which no branch has.
  steer(3, 100);
  steer(0, 40);
  const early = board().ahead.x;
  game.clock.advance(600);
  assert.ok(Math.abs(board().actors[0].x - early) <= 6, `${early}, then ${board().actors[0].x}`);
  assert.ok(game.forecasts.bytes / game.forecasts.count < 1000);
});
