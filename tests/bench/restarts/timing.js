// One timed run for restarts.js. Takes a plan as JSON, and prints the figures as JSON.
import { once } from 'node:events';
import { cpus } from 'node:os';
import WebSocket from 'ws';
import { apiOf, newToken, watch } from '../../support/client.js';
import { pin, playRooms, startBenchServer } from '../fanout/measure.js';
import { quantile } from '../fanout/tables.js';

const SIDE = 256;
/** That the server allows a cave of this size. */
const SHORTEST_TICK_MS = '66';
const [SPACE, STEEL, FIREFLY, ENTRANCE] = [0, 3, 13, 26];
const TICKS_PER_S = 10;
const RESTARTS = 5;
const RUNNING_MS = 10000;

/** Half its cells are fireflies, which all move on every tick. The miner is walled in. */
function busiestDraft() {
  const cellAt = (x, y) => {
    if (x === 1 && y === 1) return ENTRANCE;
    if (x === 0 || y === 0 || x === SIDE - 1 || y === SIDE - 1 || (x < 3 && y < 3)) return STEEL;
    return (x + y) % 2 ? FIREFLY : SPACE;
  };
  const grid = Array.from({ length: SIDE * SIDE }, (_, at) =>
    String.fromCharCode(48 + cellAt(at % SIDE, Math.floor(at / SIDE))),
  ).join('');
  return {
    width: SIDE,
    height: SIDE,
    grid,
    keys: { FrameTime: SHORTEST_TICK_MS, CaveTime: '999' },
  };
}

/** Its player reads the feed and throws it away. It stands still until `join`. */
async function openDraft(server, draft) {
  const token = newToken();
  const { id } = await apiOf(server, token).post('api/editor/play', { draft });
  const socket = new WebSocket(`${server.url}ws/play/${id}`).on('error', () => {});
  await once(socket, 'open');
  let heardAt = -Infinity;
  socket.on('message', () => (heardAt = performance.now()));
  return {
    join: () => socket.send(JSON.stringify({ type: 'join', token, name: 'Draft' })),
    isRunning: () => socket.readyState === socket.OPEN && performance.now() - heardAt < RUNNING_MS,
  };
}

async function countGamesBack(server, seats, seconds) {
  let count = 0;
  for (const { room } of seats) {
    const viewer = await watch(server, room);
    count += viewer.view.boards[0]?.tick >= (seconds - 1) * TICKS_PER_S;
    viewer.close();
  }
  return count;
}

async function restart(server, seats, seconds) {
  const startMs = [];
  while (startMs.length < RESTARTS) {
    await server.kill();
    const began = performance.now();
    await server.restart();
    startMs.push(performance.now() - began);
  }
  return { startMs, restored: await countGamesBack(server, seats, seconds) };
}

const plan = JSON.parse(process.argv[2]);
await pin(process.pid, cpus().length - 1); // playRooms moves the server to the first core
const server = await startBenchServer();
try {
  const drafts = [];
  while (drafts.length < (plan.drafts ?? 0)) drafts.push(await openDraft(server, busiestDraft()));
  for (const draft of drafts) draft.join();
  const { seats, late, coreShare, missed } = await playRooms(server, { ...plan, spectators: 0 });
  const figures = {
    p50: quantile(late.watching, 0.5),
    p99: quantile(late.watching, 0.99),
    worst: quantile(late.watching, 1),
    ticksPerS: late.watching.length / seats.length / plan.seconds,
    coreShare,
    missed,
    draftsRunning: drafts.filter((draft) => draft.isRunning()).length,
    ...(plan.restart && (await restart(server, seats, plan.seconds))),
  };
  console.log(JSON.stringify(figures));
} finally {
  await server.kill();
  await server.stop();
}
