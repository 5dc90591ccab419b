// Usage: node round_trip.js CAVECAST SET...
// Converts each set, and requires the same caves, replays and ticks from the result. The level
// changes from cave to cave, which covers all five in a fifth of the time.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';

const MOVES = '.24 r6 d5 l4 R u3 dr4 D l7 d4 r9';
const [binary, ...files] = process.argv.slice(2);
const run = promisify(execFile);
const cavecast = async (...args) => (await run(binary, args, { maxBuffer: 1 << 26 })).stdout;
const countReplays = (text) => text.match(/^\[(replay|demo)\]/gim)?.length ?? 0;

async function sameOutput(original, converted, command, ...args) {
  const outputs = [original, converted].map((file) => cavecast(command, file, ...args));
  const [before, after] = await Promise.all(outputs);
  assert.ok(before === after, `${command} ${original} ${args.join(' ')} differs once converted`);
  return before;
}

async function checkSet(original, converted) {
  await cavecast('convert', original, converted);
  const [source, written] = await Promise.all(
    [original, converted].map((f) => readFile(f, 'utf8')),
  );
  assert.equal(countReplays(written), countReplays(source), `replays of ${original}`);
  assert.ok((await cavecast('convert', converted, '-')) === written, `${original} keeps changing`);
  const { caves } = JSON.parse(await sameOutput(original, converted, 'check', '--json'));
  const playable = caves.filter((cave) => cave.playable);
  for (const { number } of playable) {
    const game = ['--cave', number, '--level', 1 + (number % 5), '--seed', number].map(String);
    await sameOutput(original, converted, 'simulate', ...game, '--moves', MOVES, '--trace');
  }
  return playable.length;
}

const scratch = await mkdtemp(path.join(tmpdir(), 'cavecast-'));
try {
  let played = 0;
  for (const file of files) played += await checkSet(file, path.join(scratch, 'converted.bd'));
  assert.ok(played > 0);
  console.log(`round trip: ${files.length} sets, the same ticks in ${played} caves`);
} finally {
  await rm(scratch, { recursive: true });
}
