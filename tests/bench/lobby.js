// Times a first and a return visit to the lobby over a slow link, and counts their requests.
// Usage: CAVECAST_BUILD=build/bench node lobby.js [ROUND_TRIP_MS]
import { launchBrowser } from '../e2e/support/browser.js';
import { markLobbyTimes, startCountingProxy, visitLobby } from '../e2e/support/lobby_visits.js';
import { startServer } from '../support/server.js';

const LAG_MS = Number(process.argv[2] ?? 80);
const TRIES = 5;

const server = await startServer();
const proxy = await startCountingProxy(server, LAG_MS);
const browser = await launchBrowser();
const visits = { first: [], return: [] };
for (let i = 0; i < TRIES; i++) {
  const context = await browser.newContext();
  await context.addInitScript(markLobbyTimes);
  const page = await context.newPage();
  for (const each of Object.values(visits)) each.push(await visitLobby(page, proxy));
  await context.close();
}
await browser.close();
proxy.close();
await server.stop();

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const inTrips = (ms) => `${Math.round(ms)} ms, ${(ms / LAG_MS).toFixed(1)} round trips`;

for (const [name, tries] of Object.entries(visits)) {
  const time = (key) => inTrips(median(tries.map((visit) => visit[key])));
  console.log(`${name} visit: ${median(tries.map(({ requests }) => requests.length))} requests`);
  console.log(`  Play shows: ${time('playMs')}`);
  console.log(`  the last answer is in: ${time('answersMs')}`);
  console.log(`  the TV has its game: ${time('tvMs')}`);
  console.log(tries[0].requests.map((line) => `    ${line.slice(0, 60)}`).join('\n'));
}
