// Keeps a server of its own busy for a while, and samples its memory.
import { execFile } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { BINARY, startServer } from '../support/server.js';
import { until } from '../support/tournament.js';
import { VISITORS } from './visitors.js';

const SAMPLES = 40;
const BOT_MODES = ['solo', 'race', 'coop', 'versus'];
const ALLOWED_GROWTH = { ratio: 0.05, kb: 1024 };

const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** The first quarter is left out: caches are filling, and no room has expired yet. */
export function growth(rssKb) {
  const quarter = rssKb.length >> 2;
  const earlyKb = median(rssKb.slice(quarter, 2 * quarter));
  const lateKb = median(rssKb.slice(-quarter));
  const flat = lateKb - earlyKb <= Math.max(earlyKb * ALLOWED_GROWTH.ratio, ALLOWED_GROWTH.kb);
  return { earlyKb, lateKb, flat };
}

async function residentKb(pid) {
  return Number(/VmRSS:\s*(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8'))[1]);
}

async function sampleMemory(server, seconds, onSample, signal) {
  const rssKb = [];
  const started = performance.now();
  for (let sample = 1; sample <= SAMPLES; sample++) {
    const second = (seconds * sample) / SAMPLES;
    await sleep(Math.max(0, started + second * 1000 - performance.now()), null, { signal });
    rssKb.push(await residentKb(server.pid));
    onSample(second, rssKb.at(-1));
  }
  return rssKb;
}

async function openSockets(server) {
  const text = await (await fetch(`${server.url}metrics`)).text();
  const gauge = (name) => Number(new RegExp(`^cavecast_${name} (\\d+)$`, 'm').exec(text)[1]);
  return gauge('players') + gauge('spectators');
}

function runBots(server, mode, seconds, signal) {
  const args = ['bots', '--url', server.url, '--mode', mode, '--seconds', `${Math.ceil(seconds)}`];
  return promisify(execFile)(BINARY, args, { signal, maxBuffer: Infinity });
}

/** Each kind of visitor comes at least once, however slow the machine. */
async function keepVisiting(server, { visit, pauseMs }, endsAt, signal) {
  let visits = 0;
  do {
    await visit(server, visits++);
    await sleep(pauseMs, null, { signal });
  } while (performance.now() < endsAt);
  return visits;
}

/**
 * Rejects if a bot or visitor fails, a socket outlives its client, a sanitizer reports or the server
 * does not exit cleanly.
 */
export async function soak(seconds, onSample = () => {}) {
  // ASan holds on to 256 MB of freed memory by default, which would pass for a leak.
  process.env.ASAN_OPTIONS ??= 'quarantine_size_mb=16';
  const server = await startServer();
  const abort = new AbortController();
  setMaxListeners(1 + BOT_MODES.length + VISITORS.length, abort.signal);
  const endsAt = performance.now() + seconds * 1000;
  const counts = {};
  try {
    const [rssKb] = await Promise.all([
      sampleMemory(server, seconds, onSample, abort.signal),
      ...BOT_MODES.map((mode) => runBots(server, mode, seconds, abort.signal)),
      ...VISITORS.map(async (kind) => {
        const visits = await keepVisiting(server, kind, endsAt, abort.signal);
        counts[kind.name] = (counts[kind.name] ?? 0) + visits;
      }),
    ]);
    await until(async () => (await openSockets(server)) === 0);
    const { items } = await (await fetch(`${server.url}api/matches?limit=1`)).json();
    return { rssKb, counts: { ...counts, lastMatch: items[0]?.id ?? null } };
  } finally {
    abort.abort();
    await server.stop();
  }
}
