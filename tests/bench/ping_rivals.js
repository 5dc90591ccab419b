// Usage: ping_rivals.js [--trips MS,MS] [--seconds 60]
// Plays co-op and versus in each arena through a simulated link, against one bot and against three,
// and counts how often the picture is corrected. The player makes for the nearest diamond, as the
// bots do. Fails if a death is shown that the server does not confirm.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { CaveEvent, Element as E } from '../../web_client/games/caves/numbers.js';
import { ROOT } from '../support/server.js';
import { FakeTimeServer, SimulatedGame, onTicks } from '../support/simulated_link.js';
import { startTyping } from './ping/typist.js';

const ARENAS = { file: path.join(ROOT, 'caves/arenas.bd'), count: 6 };

const { values: options } = parseArgs({
  options: {
    trips: { type: 'string', default: '0,150,250' },
    seconds: { type: 'string', default: '60' },
  },
});

/** The first step of the shortest dig to a diamond, or 0. */
function towardsDiamond({ cells, width, actors: [miner] }) {
  const offsets = { 1: -width, 3: 1, 5: width, 7: -1 };
  const firstSteps = new Map([[miner.y * width + miner.x, 0]]);
  for (const [cell, first] of firstSteps) {
    if (cells[cell] === E.DIAMOND) return first;
    for (const [direction, offset] of Object.entries(offsets)) {
      const open = [E.SPACE, E.DIRT, E.DIAMOND].includes(cells[cell + offset]);
      if (open && !firstSteps.has(cell + offset)) {
        firstSteps.set(cell + offset, first || Number(direction));
      }
    }
  }
  return 0;
}

function play(server, room, totals) {
  const game = new SimulatedGame(server, { ...room, file: ARENAS.file, seed: room.cave });
  startTyping(game, () => [towardsDiamond(game.view.boards[0]), 0]);
  const deathsIn = ({ events }) => events.filter(({ kind }) => kind === CaveEvent.DEATH).length;
  let unshown = 0;
  onTicks(game.truth, (tick) => (unshown += deathsIn(tick)));
  onTicks(game.view, (tick) => {
    totals.deaths += deathsIn(tick);
    totals.earlyDeaths += (unshown -= deathsIn(tick)) < 0;
  });
  const endMs = game.clock.now() + options.seconds * 1000;
  game.runUntil(() => game.isOver || game.clock.now() > endMs);
  const { turns, lateTurns, corrections } = game.connection.ahead;
  for (const [name, count] of Object.entries({ turns, lateTurns, ...corrections })) {
    totals[name] += count;
  }
  game.close();
}

const server = new FakeTimeServer();
for (const rules of ['coop', 'versus']) {
  for (const rivals of ['b', 'bbb']) {
    for (const tripMs of options.trips.split(',').map(Number)) {
      const totals = { turns: 0, lateTurns: 0, any: 0, own: 0, deaths: 0, earlyDeaths: 0 };
      for (let cave = 1; cave <= ARENAS.count; cave++) {
        play(server, { rules, rivals, tripMs, cave }, totals);
      }
      const share = (count) => `${((100 * count) / totals.turns).toFixed(1)}%`;
      console.log(
        `${rules}, ${rivals.length} bots, ${tripMs} ms: of ${totals.turns} ticks ${share(totals.any)} ` +
          `corrected, ${share(totals.own)} for the player's own miner, ${share(totals.lateTurns)} late; ` +
          `${totals.earlyDeaths} of ${totals.deaths} deaths shown unconfirmed`,
      );
      if (totals.earlyDeaths > 0) process.exitCode = 1;
    }
  }
}
server.close();
