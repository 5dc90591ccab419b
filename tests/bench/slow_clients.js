// How much memory slow clients can make a server hold: the growth of its resident size.
// Usage: CAVECAST_BUILD=build/bench node tests/bench/slow_clients.js
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { play } from '../support/client.js';
import { hatched, newPlayer, nextResult, openRoom, tap } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { createTournament, request } from '../support/tournament.js';

const ONE_VISITOR = 'X-Forwarded-For: 192.0.2.1\r\n';
const UPGRADE =
  'Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n' +
  'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n';

/** The largest cave, where fireflies circle in every other cell for 20 s. */
function busyCave() {
  const wall = 'W'.repeat(256);
  const rows = Array.from({ length: 252 }, (_, y) => `W${(y % 2 ? '  ' : 'Q ').repeat(127)}W`);
  const map = [wall, 'WP.X'.padEnd(256, 'W'), wall, ...rows, wall].join('\n');
  const keys = 'Size=256 256\nCaveTime=20\nFrameTime=70\nHatchingDelay=2\nDiamondsRequired=9';
  return `[BDCFF]\n[game]\n[cave]\n${keys}\n[map]\n${map}\n[/map]\n[/cave]\n[/game]\n[/BDCFF]\n`;
}

const residentMb = ({ pid }) =>
  /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;

/** `count` clients each send `text` and read nothing. */
async function hold(server, title, count, text, answered = true) {
  const before = residentMb(server);
  const sockets = [];
  while (sockets.length < count) {
    const socket = connect(server.port, '127.0.0.1').on('error', () => {});
    sockets.push(socket);
    await new Promise((resolve) => socket.write(text, resolve));
    if (answered) await once(socket, 'readable');
  }
  await sleep(500);
  console.log(`${title}: ${(residentMb(server) - before).toFixed(0)} MB`);
  for (const socket of sockets) socket.destroy();
}

async function slowReaders(server) {
  const who = newPlayer('Ada');
  const { id } = await openRoom(server, who, { mode: 'solo', set: 'busy' });
  const client = await play(server, id, who);
  client.key('right', 'pressed');
  await hatched(client);
  tap(client, 'r');
  const route = `api/matches/${(await nextResult(client)).id}/feed`;
  client.leave();
  const { byteLength } = await (await fetch(server.url + route)).arrayBuffer();
  const title = `30 slow readers of a feed of ${(byteLength / 2 ** 20).toFixed(1)} MB`;
  await hold(server, title, 30, `GET /${route} HTTP/1.1\r\nHost: a\r\n${ONE_VISITOR}\r\n`);
}

async function unfinishedBodies(server) {
  const head = `POST /api/editor/import HTTP/1.1\r\nHost: a\r\n${ONE_VISITOR}`;
  const text = `${head}Content-Length: ${2 ** 20}\r\n\r\n${'x'.repeat(2 ** 20 - 1)}`;
  await hold(server, '480 unfinished bodies of 1 MiB', 480, text, false);
}

async function tournamentViewers(server) {
  const event = await createTournament(server, { name: 'Large', format: 'round_robin' });
  const names = Array.from({ length: 128 }, (_, i) => `Player number ${i}`).join('\n');
  await event.post('/entrants', { names });
  await event.post('/start');
  const { text } = await request(server, 'GET', event.route);
  const title = `300 viewers of a round robin of 128, whose state is ${text.length >> 10} KB`;
  const watch = `GET /ws/watch/t-${event.id} HTTP/1.1\r\nHost: a\r\n${UPGRADE}\r\n`;
  await hold(server, title, 300, watch);
}

const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-'));
const caves = path.join(folder, 'busy.bd');
writeFileSync(caves, busyCave());
for (const scenario of [slowReaders, unfinishedBodies, tournamentViewers]) {
  const server = await startServer({ args: ['--trust-proxy', '--caves', caves] });
  await scenario(server).finally(() => server.stop());
}
rmSync(folder, { recursive: true });
