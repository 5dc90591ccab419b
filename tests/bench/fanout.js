// Measures what a spectator costs `cavecast serve`, against a bare send() loop, in alternate runs.
// The server gets the first core, and the spectators and one player the last.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpus } from 'node:os';
import path from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { apiOf, newToken, play, watch } from '../support/client.js';
import { BUILD, ROOT, startServer } from '../support/server.js';

const TICK_MS = 100;
const MAX_BYTES_EACH = 2048;
const LAST_CORE = String(cpus().length - 1);
const SCENARIOS = [
  {
    name: 'unbatched',
    spectators: 2000,
    args: ['--spectator-batch-ms', 0],
    per: 'messages',
    maxRatio: 1.15,
  },
  { name: 'batched', spectators: 10000, args: [], per: 'deltas', maxRatio: 0.35 },
];

const run = promisify(execFile);
const pin = (pid, core) => run('taskset', ['-a', '-p', '-c', core, String(pid)]);
const sorted = (values) => [...values].sort((a, b) => a - b);
const quantile = (values, share) => sorted(values)[Math.floor((values.length - 1) * share)];

async function load(port, pid, spectators, seconds) {
  await pin(pid, '0');
  const args = [port, pid, spectators, seconds].map(String);
  return JSON.parse((await run(path.join(BUILD, 'bench_fanout_load'), args)).stdout);
}

async function measureFloor({ spectators }, seconds) {
  const floor = spawn(path.join(BUILD, 'bench_fanout_floor'), [String(spectators)], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [port] = await once(floor.stdout, 'data');
    const result = await load(Number(port), floor.pid, spectators, seconds);
    return { us: result.cpuNs / result.messages / 1000 };
  } finally {
    floor.kill();
  }
}

/** Starts a solo game, and waits for the TV to show it. */
async function playOnTv(server) {
  const token = newToken();
  const room = await apiOf(server, token).post('api/rooms', { mode: 'solo' });
  const player = await play(server, room.id, { token });
  const tv = await watch(server, 'tv');
  try {
    await player.waitFor(() => player.room.phase === 'playing');
    await tv.waitFor(() => tv.view.documents.get('tv')?.room === room.id);
  } finally {
    tv.close();
  }
  return player;
}

/** How long after its place in the rhythm each tick came, taking the promptest as on time. */
function latenessOf(arrivals) {
  const offsets = arrivals.map((ms, tick) => ms - tick * TICK_MS);
  const earliest = Math.min(...offsets);
  return offsets.map((offset) => offset - earliest);
}

async function measureServer({ spectators, args, per }, seconds) {
  const server = await startServer({
    args: ['--caves', path.join(ROOT, 'tests/bench/fanout.bd'), ...args],
  });
  let player;
  try {
    player = await playOnTv(server);
    const arrivals = [];
    player.view.on('delta', () => arrivals.push(performance.now()));
    const result = await load(server.port, server.pid, spectators, seconds);
    const ticksAfterLeaving = arrivals.length + 5;
    await player.waitFor(() => arrivals.length >= ticksAfterLeaving);
    return {
      us: result.cpuNs / result[per] / 1000,
      bytesEach: result.growthBytes / spectators,
      ticksPerS: result.deltas / spectators / seconds,
      bytesPerTick: result.bytes / result.deltas,
      lateMs: quantile(latenessOf(arrivals), 0.99),
    };
  } finally {
    player?.close();
    await server.stop();
  }
}

const median = (runs, key) =>
  quantile(
    runs.map((result) => result[key]),
    0.5,
  );

function summary(runs, key, digits) {
  const values = sorted(runs.map((result) => result[key])).map((value) => value.toFixed(digits));
  return `${median(runs, key).toFixed(digits)} (${values[0]} to ${values.at(-1)})`;
}

/** Prints the medians and ranges, and returns whether the targets are met. */
async function compare(scenario, rounds, seconds) {
  const floor = [];
  const ours = [];
  for (let round = 0; round < rounds; round++) {
    floor.push(await measureFloor(scenario, seconds));
    ours.push(await measureServer(scenario, seconds));
  }
  const ratio = median(ours, 'us') / median(floor, 'us');
  const met = ratio <= scenario.maxRatio && median(ours, 'bytesEach') <= MAX_BYTES_EACH;
  const unit = scenario.per === 'messages' ? 'message' : 'spectator-tick';
  console.log(`${scenario.name}, ${scenario.spectators} spectators: ${met ? 'met' : 'MISSED'}
  floor, µs of CPU a message: ${summary(floor, 'us', 2)}
  cavecast, µs of CPU a ${unit}: ${summary(ours, 'us', 2)}
  ratio: ${ratio.toFixed(2)}, target ${scenario.maxRatio}
  bytes of memory a spectator: ${summary(ours, 'bytesEach', 0)}, target ${MAX_BYTES_EACH}
  ticks received a second: ${summary(ours, 'ticksPerS', 1)}
  bytes a tick: ${summary(ours, 'bytesPerTick', 0)}
  the player's p99 lateness in ms, as they come, watch and leave: ${summary(ours, 'lateMs', 1)}`);
  return met;
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string' }, seconds: { type: 'string' } },
  allowPositionals: true,
});
const [rounds, seconds] = [values.rounds ?? 5, values.seconds ?? 4].map(Number);
const chosen = SCENARIOS.filter(({ name }) => !positionals.length || positionals.includes(name));
if (!(rounds >= 1 && seconds >= 1) || chosen.length === 0) {
  console.error('usage: scripts/bench-fanout [--rounds 5] [--seconds 4] [unbatched | batched]');
  process.exit(2);
}
await pin(process.pid, LAST_CORE);
for (const scenario of chosen) {
  if (!(await compare(scenario, rounds, seconds))) process.exitCode = 1;
}
