// What each game offers around solo play.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { flow as caves } from '../../web_client/games/caves/flow.js';
import { flow as expedition } from '../../web_client/games/expedition/flow.js';
import { MODES } from '../../web_client/games/modes.js';

const leaderboardOf = (panel) => panel.choices.find(({ label }) => label === 'Leaderboard').action;

test('Leaderboard leads to the board that the run was for', () => {
  const after = (speedrun, outcome = 'completed') => {
    const run = { speedrun, outcome, score: 0, time_ms: 0 };
    const cave = { set: 'campaign', number: 20, count: 20 };
    return leaderboardOf(caves.panel({ room: { phase: 'over', level: 2, cave, run } }));
  };
  assert.equal(after(true), '#/leaderboards/speedruns/campaign?level=2');
  assert.equal(after(false), '#/leaderboards/totals/campaign?level=2');
  assert.equal(after(false, 'game_over'), '#/leaderboards/cave/campaign/20?level=2');

  const room = { phase: 'result', expedition: { outcome: 'won', speedrun_ms: 1000 } };
  const won = expedition.panel({ room, board: { counters: Array(64).fill(0) } });
  assert.equal(leaderboardOf(won), '#/leaderboards/expedition');
});

test('a stored expedition is told by its floor and kills, even with over a hundred', () => {
  assert.equal(MODES.expedition.tally({ score: 1123, kills: 123 }), 'floor 10 · 123 kills');
});
