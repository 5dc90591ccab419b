import assert from 'node:assert/strict';
import { test } from 'node:test';
import { flow as expedition } from '../../web_client/games/expedition/flow.js';
import { Counter } from '../../web_client/games/expedition/numbers.js';
import {
  entrantOf,
  gameTimeOf,
  hasFreeSeat,
  playedAs,
} from '../../web_client/session/documents.js';

const seat = (number, player, more) => ({
  seat: number,
  player,
  connected: true,
  board: null,
  ...more,
});

test('a seat is offered only between games, and only with someone to play with', () => {
  const offered = (phase, ...seats) => hasFreeSeat({ phase, seats, capacity: 3 });
  assert.equal(offered('result', seat(0, 'ada')), true);
  assert.equal(offered('playing', seat(0, 'ada')), false);
  assert.equal(offered('result'), false);
  assert.equal(offered('lobby', seat(0, 'ada', { connected: false }), seat(1, null)), false);
});

test('a result stays with the player, whoever has the seat now', () => {
  const room = {
    seats: [seat(0, 'stranger'), seat(1, 'bob', { board: 1 }), seat(2, 'ada')],
    departed: [seat(0, 'ada', { board: 0 })],
  };
  assert.deepEqual(
    [0, 1, 2, null].map((number) => playedAs(room, number)),
    [null, 1, 0, null],
  );
  assert.equal(entrantOf(room, 0).player, 'ada');
});

test('leaving an expedition is questioned below the camp, and not in it', () => {
  const stakeOn = (floor) =>
    expedition.stake({
      room: { phase: 'playing' },
      board: { counters: { [Counter.FLOOR]: floor } },
    });
  assert.equal(stakeOn(0), '');
  assert.match(stakeOn(1), /ends here/);
});

test("a director's slow replay shows the game's own time", () => {
  const room = { phase: 'playing', paused: false, started_ms: 4000 };
  const view = { boards: [], documents: new Map() };
  assert.equal(gameTimeOf(view, room, 11000), 7000);
  view.documents.set('clip', { from_ms: 10000, slowdown: 2 });
  assert.equal(gameTimeOf(view, room, 2000), 7000);
});
