// Usage: ping_replays.js [--every N [--from K]] [--rules solo|race] [--trips MS,MS] FILE...
// Plays the replays in cave sets as timed key presses through a simulated link with 20 ms of jitter.
// Fails unless each ends with its recorded score, every board shown is the one then confirmed, and
// 99.5% of ticks are on time, within the bytes allowed. A race takes only the replays that win.
// Replays that `cavecast verify` fails are left out, as their own moves do not give their scores.
import { parseArgs } from 'node:util';
import { PlayerCounter, Pose, playerCounter } from '../../web_client/games/caves/numbers.js';
import { FakeTimeServer, SimulatedGame, onTicks, pictureOf } from '../support/simulated_link.js';
import { startTyping } from './ping/typist.js';

const LEAST_ON_TIME = 0.995;
const bytesAllowed = (tripMs) => (tripMs <= 150 ? 1000 : 5000);

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: 'string', default: '1' },
    from: { type: 'string', default: '0' },
    rules: { type: 'string', default: 'solo' },
    trips: { type: 'string', default: '0,150,250' },
  },
});

/** Counts, from the miner's birth on, the ticks that are shown at the moment their keys are read. */
function watchTicks(game, totals) {
  const shown = new Map();
  const readMs = new Map();
  const { inputs } = game.connection;
  game.connection.inputs = {
    ...inputs,
    take: (moment) => (readMs.set(moment.turn, game.clock.now()), inputs.take(moment)),
  };
  onTicks(game.view, ({ board }) => {
    shown.set(board.tick, [...(shown.get(board.tick) ?? []), pictureOf(board)]);
    if (board.actors[0].pose === Pose.UNBORN || shown.get(board.tick).length > 1) return;
    totals.ticks++;
    totals.onTime += readMs.get(board.tick) === game.clock.now();
  });
  const confirmed = new Map();
  onTicks(game.truth, ({ board }) => confirmed.set(board.tick, pictureOf(board)));
  return () =>
    [...shown].filter(
      ([tick, pictures]) =>
        confirmed.has(tick) && pictures.some((it) => it !== confirmed.get(tick)),
    ).length;
}

function play(server, replay, tripMs, totals) {
  const { rules } = options;
  const rivals = rules === 'race' ? 'i' : '-';
  const game = new SimulatedGame(server, { ...replay, rules, rivals, tripMs });
  startTyping(game, (turn) => replay.choices[turn - 1] ?? [0, 0]);
  const countWrongBoards = watchTicks(game, totals);
  const truth = () => game.truth.boards[0];
  const isDone = () => game.isOver || truth()?.actors[0].pose === Pose.EXITED;
  game.runUntil(() => isDone() || truth()?.tick >= replay.choices.length);
  const score = playerCounter(truth(), 0, PlayerCounter.SCORE);
  game.close();
  totals.wrongBoards += countWrongBoards();
  totals.forecasts += game.forecasts.count;
  totals.bytes += game.forecasts.bytes;
  if (score === replay.score) totals.sameScore++;
  else console.error(`${replay.file}, cave ${replay.cave}: ${score} points, not ${replay.score}`);
}

const server = new FakeTimeServer();
const replays = files
  .flatMap((file) => server.replaysIn(file))
  .filter(({ won }) => won || options.rules === 'solo')
  .filter((_, at) => at % options.every === Number(options.from));
for (const tripMs of options.trips.split(',').map(Number)) {
  const totals = { sameScore: 0, ticks: 0, onTime: 0, wrongBoards: 0, forecasts: 0, bytes: 0 };
  for (const replay of replays) play(server, replay, tripMs, totals);
  const [onTime, bytes] = [totals.onTime / totals.ticks, totals.bytes / totals.forecasts];
  console.log(
    `${options.rules} at ${tripMs} ms: ${totals.sameScore} of ${replays.length} scores as recorded, ` +
      `${(100 * onTime).toFixed(2)}% of ${totals.ticks} ticks on time, ` +
      `${totals.wrongBoards} boards taken back, ${Math.round(bytes)} bytes a forecast`,
  );
  const exact = totals.sameScore === replays.length && totals.wrongBoards === 0;
  if (!(exact && onTime >= LEAST_ON_TIME && bytes <= bytesAllowed(tripMs))) process.exitCode = 1;
}
server.close();
