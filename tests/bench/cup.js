// A whole cup, played by `cavecast bots` over sockets and watched by a crowd: half on its page's feed
// and half on its broadcast. Usage: node tests/bench/cup.js [PLAYERS [SPECTATORS [LAUNCHER...]]]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import WebSocket from 'ws';
import { BINARY, ROOT, startServer } from '../support/server.js';
import { adminToken, ask } from '../support/tournament.js';

const [players = '512', spectators = '2000', ...launcher] = process.argv.slice(2);
const HANDSHAKES_AT_ONCE = 100;
const MS_PER_JIFFY = 10;

function usageOf({ pid }) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ');
  const [, peakKb] = readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s+(\d+)/);
  return { cpuMs: (Number(stat[13]) + Number(stat[14])) * MS_PER_JIFFY, peakMb: peakKb / 1024 };
}

async function gatherCrowd(server, id) {
  const crowd = { sockets: [], bytes: 0 };
  while (crowd.sockets.length < Number(spectators)) {
    const feed = crowd.sockets.length % 2 ? `t-${id}` : `t-${id}-stream`;
    const socket = new WebSocket(new URL(`ws/watch/${feed}`, server.url));
    socket.on('message', ({ length }) => (crowd.bytes += length));
    if (crowd.sockets.push(socket) % HANDSHAKES_AT_ONCE === 0) await once(socket, 'open');
  }
  return crowd;
}

function describeLateness({ buckets, worst_ms: worstMs }) {
  const total = buckets.reduce((sum, { ticks }) => sum + ticks, 0);
  let seen = 0;
  const p99 = buckets.find(({ ticks }) => (seen += ticks) >= 0.99 * total).up_to_ms;
  const over = buckets.filter(({ up_to_ms: bound }) => (bound ?? Infinity) > 10);
  const share = (100 * over.reduce((sum, { ticks }) => sum + ticks, 0)) / total;
  return `${total} ticks: p99 up to ${p99} ms late, ${share.toFixed(2)}% over 10 ms, worst ${worstMs} ms`;
}

const args = ['--caves', path.join(ROOT, 'tests/bench/cup/sprint.bd')];
const server = await startServer({ args });
let bots, crowd;
try {
  await server.restart(args, launcher);
  const [before, startedMs] = [usageOf(server), performance.now()];
  bots = spawn(
    BINARY,
    [
      ...['bots', '--url', server.url, '--mode', 'cup', '--players', players, '--set', 'sprint'],
      ...['--admin-token-file', path.join(server.dataDir, 'admin-token')],
    ],
    { stdio: ['ignore', 'pipe', 'inherit'] },
  );
  const ended = once(bots, 'close');
  const [, id] = String(await once(bots.stdout, 'data')).match(/tournament (\w+) is open/);
  crowd = await gatherCrowd(server, id);
  assert.equal((await ended)[0], 0, server.output);
  const after = usageOf(server);
  const { lateness } = await ask(server, 'GET', 'api/admin/status', { token: adminToken(server) });
  const { matches, standings } = await ask(server, 'GET', `api/tournaments/${id}`);
  assert.equal(standings.length, Number(players));
  const played = matches.flatMap(({ games }) => games);
  const absences = played.flatMap(({ places }) => places).filter((place) => !place).length;
  const dropped = crowd.sockets.filter(({ readyState }) => readyState !== WebSocket.OPEN).length;
  const [cpuMs, grownMb] = [after.cpuMs - before.cpuMs, after.peakMb - before.peakMb];
  console.log(`${players} bots, ${played.length} games in heats, ${absences} absences`);
  console.log(`${((performance.now() - startedMs) / 1000).toFixed(0)} s`);
  console.log(describeLateness(lateness));
  console.log(`CPU ${cpuMs} ms, ${(cpuMs / played.length).toFixed(1)} ms a game`);
  console.log(`peak ${after.peakMb.toFixed(0)} MB, of which the cup ${grownMb.toFixed(0)} MB`);
  console.log(
    `${spectators} spectators got ${(crowd.bytes / 1e6).toFixed(0)} MB; ${dropped} dropped`,
  );
} finally {
  bots?.kill();
  for (const socket of crowd?.sockets ?? []) socket.terminate();
  await server.kill();
  await server.stop();
}
