// Usage: ping_load.js [--players 500] [--trip 150] [--seconds 15] [--caves FILE] [-- SERVE_FLAG...]
// Loads one core with solo players who ask for forecasts and wander, as if from that far away, in
// the caves of the first set. Fails if more than 1% of ticks are over 5 ms late, or more than 1% of
// forecasts are cut short.
import { execFileSync } from 'node:child_process';
import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import WebSocket from 'ws';
import { FORECAST_KIND, readForecastHeader } from '../../web_client/wire/forecast.js';
import { Reader, readRecords } from '../../web_client/wire/records.js';
import { apiOf, newToken } from '../support/client.js';
import { startServer } from '../support/server.js';

const MARGIN_MS = 25;
const REPORT_EVERY_MS = 200;
/** As in people's replays. */
const CHANGE_ODDS = 0.24;
const WARM_UP_MS = 5000;
/** Longer than the pause between two lives. */
const GAME_OVER_MS = 2000;

const { values: options, positionals: serveFlags } = parseArgs({
  allowPositionals: true,
  options: {
    players: { type: 'string', default: '500' },
    trip: { type: 'string', default: '150' },
    seconds: { type: 'string', default: '15' },
    caves: { type: 'string' },
  },
});

/** Sends what a browser would, when it would arrive. Nothing but the delay is simulated. */
function wander(socket) {
  let [direction, sentTurn, sentMs] = [0, 0, 0];
  const retry = setInterval(() => socket.send('{"type": "retry"}'), GAME_OVER_MS).unref();
  socket.on('message', (data, isBinary) => {
    if (!isBinary || (data[0] & 15) !== FORECAST_KIND) return;
    retry.refresh();
    const [record] = readRecords(data);
    const {
      round,
      turn: seen,
      dueMs,
      timeMs,
    } = readForecastHeader(record, new Reader(record.body));
    const tickMs = Math.max(10, dueMs - timeMs);
    const leadMs = Number(options.trip) + MARGIN_MS;
    const ahead = Math.ceil(leadMs / tickMs);
    const turn = seen + ahead;
    const first = Math.random() < CHANGE_ODDS;
    if (turn === sentTurn || (!first && timeMs - sentMs < REPORT_EVERY_MS)) return;
    if (first) direction = [0, 0, 1, 3, 5, 7][Math.floor(Math.random() * 6)];
    [sentTurn, sentMs] = [turn, timeMs];
    const input = { round, turn, direction, first, held: true, seen };
    const message = JSON.stringify({ type: 'input', ...input, waited: ahead * tickMs - leadMs });
    setTimeout(() => socket.send(message), ahead * tickMs - MARGIN_MS);
  });
}

async function seatPlayer(server, set, number) {
  const token = newToken();
  const room = { mode: 'solo', set: set.id, cave: 1 + (number % set.count) };
  const { id } = await apiOf(server, token).post('api/rooms', room);
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}ws/play/${id}`);
  await new Promise((resolve) => socket.once('open', resolve));
  socket.send(JSON.stringify({ type: 'join', token, name: 'Bot', bot: true }));
  socket.send('{"type": "forecasts"}');
  wander(socket);
  return socket;
}

async function readMetrics(server) {
  const text = await (await fetch(`${server.url}metrics`)).text();
  return new Map([...text.matchAll(/^cavecast_(\S+) (\S+)$/gm)].map((m) => [m[1], Number(m[2])]));
}

function report(grew) {
  const [ticks, forecasts] = [grew('tick_lateness_seconds_count'), grew('forecasts_total')];
  const within = (ms) => grew(`tick_lateness_seconds_bucket{le="${ms / 1000}"}`) / ticks;
  const p99 = [0, 1, 2, 5, 10, 20, 50, 100, 300].find((ms) => within(ms) >= 0.99) ?? Infinity;
  const percent = (part) => `${(100 * part).toFixed(2)}%`;
  const cutShort = grew('forecasts_cut_short_total') / forecasts;
  console.log(
    [
      `${options.players} players at ${options.trip} ms: ${Math.round(ticks / options.seconds)} ticks a second`,
      `p99 lateness at most ${p99} ms; ${percent(within(5))} within 5 ms`,
      `${percent(grew('cpu_seconds_total') / options.seconds)} of a core, with forecasts ` +
        percent(grew('forecast_cpu_seconds_total') / options.seconds),
      `a forecast: ${Math.round((1e6 * grew('forecast_cpu_seconds_total')) / forecasts)} µs, ` +
        `${Math.round(grew('forecast_bytes_total') / forecasts)} bytes; ${percent(cutShort)} cut short`,
      `${percent(grew('turn_inputs_late_total') / grew('turn_inputs_total'))} of inputs late`,
    ].join('\n  '),
  );
  return p99 <= 5 && cutShort <= 0.01;
}

const pin = (pid, core) => execFileSync('taskset', ['-a', '-p', '-c', core, pid].map(String));
const manyFromOneAddress = ['rooms', 'messages', 'requests', 'connections'].flatMap((what) => [
  `--max-${what}-per-address`,
  100000,
]);
const caves = options.caves ? ['--caves', options.caves] : [];
const server = await startServer({ args: [...manyFromOneAddress, ...caves, ...serveFlags] });
const sockets = [];
try {
  pin(server.pid, 0);
  pin(process.pid, os.cpus().length - 1);
  const [set] = (await apiOf(server).get('api/sets')).items;
  for (let number = 0; number < options.players; number++) {
    sockets.push(await seatPlayer(server, set, number));
  }
  await sleep(WARM_UP_MS);
  const before = await readMetrics(server);
  await sleep(options.seconds * 1000);
  const after = await readMetrics(server);
  if (!report((name) => after.get(name) - before.get(name))) process.exitCode = 1;
} finally {
  for (const socket of sockets) socket.terminate();
  await server.stop();
}
