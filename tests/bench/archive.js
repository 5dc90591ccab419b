// Usage: node tests/bench/archive.js SETS [--tree FOLDER]
// Builds a tree of 1,800 sets and 37,000 distinct caves from the files under SETS and the generator,
// serves it, and prints the figures of tests/bench/README.md. It fails if one misses its target.
// --tree keeps the tree there, and uses it again if it exists.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync } from 'node:fs';
import { rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { caveText, reloadCaves, setText } from '../support/cave_tree.js';
import { apiOf, newToken } from '../support/client.js';
import { sql } from '../support/database.js';
import { BUILD, Server } from '../support/server.js';
import { quantile } from './fanout/tables.js';

const TARGETS = { startMs: 1000, megabytes: 40, searchMs: 10 };
const REPEATS = 40;
const MY_CLEARS = 2000;
const SEARCHES = [
  'caves',
  'caves?q=knibble',
  'caves?q=hohle+molten',
  'caves?q=cave',
  'caves?q=c+a+v+e&sort=name',
  'caves?sort=name&offset=20000',
  'caves?sort=plays',
  'caves?element=amoeba&year=1999&sort=date',
  'caves?cleared=not-me&sort=likes',
  'caves?q=cave&sort=name&limit=200',
  'caves/random?cleared=nobody',
  'caves/authors',
  'caves/elements?q=dash',
  'sets?sort=plays',
];

const { values, positionals } = parseArgs({
  options: { tree: { type: 'string' } },
  allowPositionals: true,
});
const work = mkdtempSync(path.join(tmpdir(), 'cavecast-archive-'));
const [tree, extra] = [values.tree ?? path.join(work, 'tree'), path.join(work, 'extra')];
const flagsFor = (root) => ['--caves', root, '--caves', extra, '--max-requests-per-address', 1e5];
const server = new Server(path.join(work, 'data'), flagsFor(tree));
const token = newToken();
const agent = new http.Agent({ keepAlive: true });

const round = (number) => Number(number.toPrecision(3));
const procFile = (name) => readFileSync(`/proc/${server.pid}/${name}`, 'utf8');
const megabytes = (field = 'VmRSS') =>
  round(Number(new RegExp(`${field}:\\s*(\\d+)`).exec(procFile('status'))[1]) / 1000);
const loopMs = () => Number(procFile(`task/${server.pid}/schedstat`).split(' ')[0]) / 1e6;
const isIndexing = async () => (await apiOf(server).get('api/info')).catalog.indexing;

function spread(times) {
  const sorted = [...times].sort((a, b) => a - b);
  return { median: round(quantile(sorted, 0.5)), worst: round(sorted.at(-1)) };
}

async function timed(action) {
  const start = performance.now();
  await action();
  return round(performance.now() - start);
}

/** It leaves the answer unparsed, so that the time is the server's. */
const fetchBytes = (route) =>
  new Promise((resolve, reject) => {
    const headers = { Authorization: `Bearer ${token}` };
    http.get(`${server.url}api/${route}`, { agent, headers }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${route}: ${response.statusCode}`));
      response.resume().on('end', resolve);
    });
  });

async function listAll(route) {
  const items = [];
  for (let total = 1; items.length < total;) {
    const page = await apiOf(server).get(route, { offset: items.length, limit: 200 });
    items.push(...page.items);
    total = page.total;
  }
  return items;
}

const idsNow = async () => (await listAll('api/sets')).map((set) => `${set.id} ${set.folder}`);

function buildTree() {
  const files = readdirSync(positionals[0], { recursive: true })
    .filter((name) => /\.(bd|gds)$/.test(name))
    .map((name) => path.join(positionals[0], name));
  execFileSync(path.join(BUILD, 'bench_archive_tree'), [tree, ...files.sort()], {
    stdio: 'inherit',
  });
}

/** Each is a write that is answered once it is on disk, in the queue that games are saved in. */
async function timeSaves(goesOn) {
  const times = [];
  while (await goesOn(times.length)) {
    times.push(
      await timed(() => apiOf(server, token).post('api/me', { name: `P${times.length}` })),
    );
    await sleep(50);
  }
  return spread(times);
}

async function firstStart() {
  const start = performance.now();
  const readyMs = await timed(() => server.restart());
  const savesMs = await timeSaves(isIndexing);
  const seconds = round((performance.now() - start) / 1000);
  const indexMb = round(statSync(path.join(server.dataDir, 'index.db')).size / 1e6);
  console.log('first start', { readyMs, seconds, peakMb: megabytes('VmHWM'), indexMb });
  console.log('a save, ms', { indexing: savesMs, idle: await timeSaves((count) => count < 50) });
}

/** Every cave has been played, and one player has cleared many. */
async function addPlayers() {
  const keys = [...new Set((await listAll('api/caves')).map((cave) => cave.key))];
  const { player } = await apiOf(server, token).get('api/me');
  writeFileSync(path.join(work, 'keys'), JSON.stringify(keys));
  const each = `json_each(CAST(readfile('${path.join(work, 'keys')}') AS TEXT))`;
  await server.terminate();
  sql(
    server,
    `REPLACE INTO cave_stats SELECT value, key * 7919 % 1000, key * 31 % 50, 0 FROM ${each};
     INSERT INTO clears SELECT '${player}', value, 0, 0 FROM ${each} LIMIT ${MY_CLEARS}`,
  );
}

async function unchangedStart() {
  const readyMs = await timed(() => server.restart());
  const searchedMs = readyMs + (await timed(() => fetchBytes('caves?q=knibble')));
  await sleep(2000);
  const figures = { readyMs, searchedMs, megabytes: megabytes() };
  console.log('unchanged start', figures);
  return figures;
}

async function timeSearches() {
  const rows = {};
  for (const route of SEARCHES) {
    const [times, loopBefore] = [[], loopMs()];
    while (times.length < REPEATS) times.push(await timed(() => fetchBytes(route)));
    rows[route] = { ...spread(times), loop: round((loopMs() - loopBefore) / REPEATS) };
  }
  console.table(rows);
  return rows;
}

async function loadEverySet() {
  const times = [];
  for (const { id } of (await listAll('api/sets')).filter((set) => set.caves))
    times.push(await timed(() => fetchBytes(`sets/${id}/caves/1`)));
  console.log('loading every set in turn', { ...spread(times), peakMb: megabytes('VmHWM') });
}

async function reloadAndMove(ids) {
  writeFileSync(path.join(extra, 'new.bd'), setText('Name=Newcomer', caveText(10)));
  console.log('a reload with a new file, ms', await timed(() => reloadCaves(server)));
  await fetchBytes('sets/newcomer');
  rmSync(path.join(extra, 'new.bd'));
  await server.terminate();
  symlinkSync(path.resolve(tree), path.join(work, 'moved'));
  const movedMs = await timed(async () => {
    await server.restart(flagsFor(path.join(work, 'moved')));
    while (await isIndexing()) await sleep(20);
  });
  console.log('a start after the tree has moved, until it is indexed, ms', movedMs);
  assert.deepEqual(await idsNow(), ids);
}

async function killMidway(ids) {
  await server.stop();
  await server.restart();
  while ((await apiOf(server).get('api/info')).catalog.files_read < 900) await sleep(20);
  await server.kill();
  const restMs = await timed(async () => {
    await server.restart();
    while (await isIndexing()) await sleep(20);
  });
  console.log('the rest of a first start that was killed halfway, ms', restMs);
  assert.deepEqual(await idsNow(), ids);
}

try {
  mkdirSync(extra);
  if (!existsSync(tree)) buildTree();
  await firstStart();
  const ids = await idsNow();
  await addPlayers();
  const start = await unchangedStart();
  const searches = await timeSearches();
  await loadEverySet();
  await reloadAndMove(ids);
  await killMidway(ids);
  assert.ok(start.searchedMs <= TARGETS.startMs, 'an unchanged start is too slow');
  assert.ok(start.megabytes <= TARGETS.megabytes, 'an unchanged start takes too much memory');
  for (const [route, { median }] of Object.entries(searches))
    assert.ok(median <= TARGETS.searchMs, `${route} is too slow`);
} finally {
  agent.destroy();
  await server.stop();
  rmSync(work, { recursive: true });
}
