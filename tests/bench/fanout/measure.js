// One run of one server under fanout_load.c. The server gets the first core.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { promisify } from 'node:util';
import { apiOf, newToken } from '../../support/client.js';
import { BUILD, ROOT, startServer } from '../../support/server.js';
import { talk } from './talk.js';

const TICK_MS = 100;
const PHASES = ['starting', 'connecting', 'watching', 'leaving'];
/** Only cavecast has to face the whole crowd at once. */
const PEER_HANDSHAKES = 200;

const run = promisify(execFile);
export const pin = (pid, core) => run('taskset', ['-a', '-p', '-c', String(core), String(pid)]);

/** How long after its place in the rhythm each tick came, taking a player's promptest as on time. */
function latenessByPhase(players) {
  const late = Object.fromEntries(PHASES.map((phase) => [phase, []]));
  for (const arrivals of players) {
    const offsets = arrivals.map(([, ms], tick) => ms - tick * TICK_MS);
    const earliest = Math.min(...offsets);
    arrivals.forEach(([phase], tick) => late[PHASES[phase]].push(offsets[tick] - earliest));
  }
  return late;
}

async function load(plan) {
  await pin(plan.pid, 0);
  const running = run(path.join(BUILD, 'bench_fanout_load'), { maxBuffer: 1 << 28 });
  running.child.stdin.end(`${JSON.stringify(plan)}\n`);
  const got = JSON.parse((await running).stdout);
  const late = latenessByPhase(got.arrivals);
  const lateByATick = Object.values(late).flatMap((phase) => phase.filter((ms) => ms >= TICK_MS));
  const readers = plan.spectators * (plan.deafOneIn ? 1 - 1 / plan.deafOneIn : 1);
  return {
    ...got,
    late,
    us: got.cpuNs / (got.ticks ?? late.watching.length) / 1000,
    coreShare: got.cpuNs / plan.seconds / 1e7,
    kbEach: (got.residentAfter - got.residentBefore) / plan.spectators / 1024,
    residentMb: got.residentAfter / 2 ** 20,
    ticksPerS: got.ticks / readers / plan.seconds,
    bytesPerTick: got.bytes / got.ticks,
    missed: (got.ticksSkipped ?? 0) + lateByATick.length,
  };
}

async function measureProgram(command, args, plan) {
  const child = spawn(command, args.map(String), { stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(child, 'close');
  try {
    const [port] = await Promise.race([once(child.stdout, 'data'), ended]);
    return await load({
      ...plan,
      port: Number(port),
      pid: child.pid,
      seats: [],
      atOnce: PEER_HANDSHAKES,
    });
  } finally {
    child.kill('SIGKILL');
    await ended;
  }
}

export const floor = (plan) =>
  measureProgram(path.join(BUILD, 'bench_fanout_floor'), [plan.spectators], plan);

/** `batch` is the number of ticks in a message. */
export const peer = (name, batch) => (plan) =>
  measureProgram(process.execPath, [path.join(ROOT, `tests/bench/peers/${name}.js`), batch], {
    ...plan,
    colyseus: Number(name === 'colyseus'),
  });

export const startBenchServer = (flags = []) =>
  startServer({
    args: ['--caves', path.join(ROOT, 'tests/bench/fanout.bd'), '--trust-proxy', ...flags],
  });

/** Opens `plan.rooms` solo rooms, or one, and plays in each. */
export async function playRooms(server, plan) {
  const seats = [];
  while (seats.length < (plan.rooms ?? 1)) {
    const token = newToken();
    const { id } = await apiOf(server, token).post('api/rooms', { mode: 'solo' });
    seats.push({ room: id, token });
  }
  const { port, pid } = server;
  const watched = plan.chat && `${seats[0].room}-chat`;
  const stopTalking = plan.chat === 'busy' ? talk(server, seats[0].room) : () => {};
  const running = load({ atOnce: plan.spectators, ...plan, port, pid, seats, watched });
  return { seats, ...(await running.finally(stopTalking)) };
}

/** `extra` adds to the plan: `rooms` with a player each, `deafOneIn`, `atOnce`, or a `chat`
 * that is `silent` or `busy`. */
export const cavecast = (flags, extra) => async (plan) => {
  const server = await startBenchServer(flags);
  try {
    return await playRooms(server, { ...plan, ...extra });
  } finally {
    await server.kill();
    await server.stop();
  }
};
