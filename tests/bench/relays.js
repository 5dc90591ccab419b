// The origin's CPU time with few and many viewers, who are on two relays or on the origin itself.
// Usage: CAVECAST_BUILD=build/bench node tests/bench/relays.js [SECONDS] [VIEWERS]
import { once } from 'node:events';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { Nats, linked, metricsOf, startRelay } from '../support/nats.js';
import { startServer } from '../support/server.js';

const [seconds = 5, many = 2000] = process.argv.slice(2).map(Number);
const ROUNDS = 3;
const SETTLE_MS = 1000;
const ROOMY = ['--max-connections-per-address', 100000, '--max-requests-per-address', 100000];

async function listRooms(server) {
  const [response] = await once(get(`${server.url}api/rooms`, { agent: false }), 'response');
  if (response.statusCode !== 200) throw new Error(`api/rooms gave ${response.statusCode}`);
  await once(response.resume(), 'end');
}

/** Each viewer watches the TV, and one in ten also asks for the list of rooms every second. */
async function measure(origin, servers, viewers) {
  const sockets = [];
  for (let n = 0; n < viewers; n++) {
    sockets.push(new WebSocket(`${servers[n % servers.length].url}ws/watch/tv`));
    if (n % 100 === 99 || n === viewers - 1) await once(sockets[n], 'message');
  }
  await sleep(SETTLE_MS);
  const before = await metricsOf(origin);
  const started = performance.now();
  for (let second = 0; second < seconds; second++) {
    const ask = (_, n) => listRooms(servers[n % servers.length]);
    await Promise.all([sleep(1000), ...Array.from({ length: Math.ceil(viewers / 10) }, ask)]);
  }
  const cpuSeconds = (await metricsOf(origin)).cpu_seconds_total - before.cpu_seconds_total;
  const elapsedSeconds = (performance.now() - started) / 1000;
  for (const socket of sockets) socket.on('error', () => {}).terminate();
  return (cpuSeconds * 1000) / elapsedSeconds;
}

const nats = await new Nats().start();
const args = ['--nats', nats.url, ...ROOMY];
const origin = await startServer({ args });
const relays = [await startRelay(args), await startRelay(args)];
await Promise.all(relays.map(linked));

const cases = [
  { name: '20 on relays', servers: relays, viewers: 20, costs: [] },
  { name: `${many} on relays`, servers: relays, viewers: many, costs: [] },
  { name: `${many} on the origin`, servers: [origin], viewers: many, costs: [] },
];
for (let round = 0; round < ROUNDS; round++) {
  for (const { servers, viewers, costs } of cases)
    costs.push(await measure(origin, servers, viewers));
}
console.log('Origin CPU in ms a second: median (range)');
for (const { name, costs } of cases) {
  const [least, median, most] = costs.sort((a, b) => a - b).map((cost) => cost.toFixed(1));
  console.log(`${name.padEnd(22)}${median} (${least}-${most})`);
}
await Promise.all([origin, ...relays].map((server) => server.stop()));
await nats.kill();
