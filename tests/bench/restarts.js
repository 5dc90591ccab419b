// Shows that games outlive a crash, and what that costs. Exits with 1 if a check fails.
// Usage: CAVECAST_BUILD=build/bench node tests/bench/restarts.js [kills] [rooms] [drafts]
//          [--kills 100] [--rooms 1000] [--seconds 60] [--baseline OTHER_BUILD_FOLDER]
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { BUILD } from '../support/server.js';
import { quantile } from './fanout/tables.js';
import { killUnderLoad } from './restarts/kills.js';

const TIMING = fileURLToPath(new URL('restarts/timing.js', import.meta.url));
const MOST_LOST_MS = 1000;
const RESTORE_MS = 2000;
const LATE_MS = 5;
/** Two runs of one build differ by about this much. */
const LATENESS_NOISE_MS = 0.3;
const DRAFTS = 20;
const DRAFT_SECONDS = 20;
const FAULTS_SHOWN = 10;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    kills: { type: 'string', default: '100' },
    rooms: { type: 'string', default: '1000' },
    seconds: { type: 'string', default: '60' },
    baseline: { type: 'string' },
  },
});

function check(passed, text) {
  console.log(`${passed ? 'ok  ' : 'FAIL'} ${text}`);
  if (!passed) process.exitCode = 1;
}

const spread = (values) =>
  `median ${quantile(values, 0.5)?.toFixed(0)} ms, worst ${quantile(values, 1)?.toFixed(0)} ms`;

async function kills() {
  const { counts, faults, lostMs, returnMs } = await killUnderLoad(Number(options.kills));
  const checkKind = (kind, text) => {
    const found = faults.filter((fault) => fault.kind === kind);
    check(found.length === 0 && counts[kind] > 0, `${counts[kind] ?? 0} ${text}`);
    for (const fault of found.slice(0, FAULTS_SHOWN)) console.log(`       ${fault.text}`);
  };
  console.log(`${counts.kills} kills, ${counts.earlyKills ?? 0} of them before play had resumed`);
  checkKind('rooms', 'rooms came back under their ids with their seats');
  checkKind('boards', 'boards came back as their players had seen them at that tick');
  checkKind('pauses', "times a referee's pause was still in force");
  checkKind('sockets', `sockets came back by themselves: ${spread(returnMs)} for a server's last`);
  check(
    quantile(lostMs, 1) <= MOST_LOST_MS,
    `play lost by ${lostMs.length} players in running games: ${spread(lostMs)}`,
  );
  checkKind('results', 'results were saved once each');
  checkKind('acknowledged', 'acknowledged results are there');
  checkKind('replays', 'replays and tournament archives pass cavecast verify');
  const kinds = Object.keys(counts).filter((name) => name.startsWith('saved '));
  console.log(`     ${kinds.map((name) => `${counts[name]} ${name.slice(6)}`).join(', ')}`);
  console.log(`     ${counts.young ?? 0} tournament games had just opened, and were opened again`);
}

/** In a process of its own, as the build is chosen by the environment. */
async function time(build, plan) {
  const env = { ...process.env, CAVECAST_BUILD: build };
  const args = [TIMING, JSON.stringify(plan)];
  const got = JSON.parse((await promisify(execFile)(process.execPath, args, { env })).stdout);
  const [p50, p99, worst] = [got.p50, got.p99, got.worst].map((ms) => ms.toFixed(1));
  console.log(
    `     ${build}: late p50 ${p50} ms, p99 ${p99} ms, worst ${worst} ms;`,
    `${got.ticksPerS.toFixed(1)} ticks a second; ${got.coreShare.toFixed(0)}% of a core`,
  );
  return got;
}

async function rooms() {
  const plan = { rooms: Number(options.rooms), seconds: Number(options.seconds) };
  console.log(`${plan.rooms} rooms that play for ${plan.seconds} s`);
  const baseline = options.baseline && (await time(options.baseline, plan));
  const got = await time(BUILD, { ...plan, restart: true });
  const limitMs = baseline ? baseline.p99 + LATENESS_NOISE_MS : LATE_MS;
  check(got.p99 <= limitMs, `p99 lateness is at most ${limitMs.toFixed(1)} ms`);
  check(got.restored === plan.rooms, `${got.restored} came back with their games`);
  check(quantile(got.startMs, 1) <= RESTORE_MS, `from exec to listening: ${spread(got.startMs)}`);
}

async function drafts() {
  const plan = { drafts: DRAFTS, seconds: DRAFT_SECONDS };
  console.log(`A ranked game beside ${DRAFTS} of the largest, busiest drafts`);
  if (options.baseline) await time(options.baseline, plan);
  const got = await time(BUILD, plan);
  check(got.missed === 0, `it missed ${got.missed} ticks`);
  check(got.draftsRunning === DRAFTS, `${got.draftsRunning} drafts were still running`);
}

// Servers are killed at an exit, but not when a signal ends the process.
process.on('SIGTERM', () => process.exit(1));

const PARTS = { kills, rooms, drafts };
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (
  unknown ||
  ![options.kills, options.rooms, options.seconds].every((n) => /^[1-9]\d*$/.test(n))
) {
  console.error('The parts are kills, rooms and drafts, and counts are whole numbers above 0');
  process.exit(2);
}
for (const name of positionals.length ? positionals : Object.keys(PARTS)) await PARTS[name]();
