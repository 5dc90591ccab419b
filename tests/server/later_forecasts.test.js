import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Extra } from '../../web_client/games/caves/later/numbers.js';
import { Pose } from '../../web_client/games/caves/numbers.js';
import { FakeTimeServer, SimulatedGame, onTicks, pictureOf } from '../support/simulated_link.js';

const file = fileURLToPath(new URL('../support/later.bd', import.meta.url));
const BUSY_THINGS = 3;

test('in a later cave, the details and extras shown ahead are those confirmed', (t) => {
  const server = new FakeTimeServer();
  t.after(() => server.close());
  const game = new SimulatedGame(server, { file, tripMs: 250, cave: BUSY_THINGS });
  const [shown, confirmed] = [game.view, game.truth].map((view) => {
    const ticks = [];
    onTicks(view, ({ board, changes }) => ticks.push([pictureOf(board), changes]));
    return ticks;
  });
  game.runUntil(() => game.view.boards[0]?.actors[0].pose === Pose.STANDING);
  game.press('right', 1500);
  assert.ok(game.truth.boards[0].extras[Extra.KEYS] > 0, 'keys were taken');
  assert.ok(shown.length > confirmed.length, 'the picture is ahead');
  assert.deepEqual(shown.slice(0, confirmed.length), confirmed);
});
