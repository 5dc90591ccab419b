// Folders of small cave files, for a server's --caves.
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { until } from './tournament.js';

/** A cave of one row, which steps to the right win. Each `time` gives it another key. */
export const caveText = (time, keys = '', row = 'Pd.X') =>
  `[cave]\n${keys}\nSize=${row.length + 2} 3\nCaveTime=${time}\nDiamondsRequired=1\n` +
  `HatchingDelay=2\nFrameTime=40\n[map]\n${'W'.repeat(row.length + 2)}\nW${row}W\n` +
  `${'W'.repeat(row.length + 2)}\n[/map]\n[/cave]\n`;

export const setText = (keys, ...caves) =>
  `[BDCFF]\n[game]\n${keys}\n${caves.join('')}[/game]\n[/BDCFF]\n`;

/** `files` are texts by their paths. The folder goes when the test `t` ends. */
export function caveTree(t, files) {
  const root = mkdtempSync(path.join(tmpdir(), 'cavecast-tree-'));
  t.after(() => rmSync(root, { recursive: true, force: true }));
  const at = (name = '') => path.join(root, name);
  const placeFor = (name) => {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    return at(name);
  };
  const write = (name, text) => writeFileSync(placeFor(name), text);
  for (const [name, text] of Object.entries(files)) write(name, text);
  return {
    at,
    write,
    move: (from, to) => renameSync(at(from), placeFor(to)),
    remove: (name) => rmSync(at(name)),
  };
}

/** Resolves with the line that the server logs at the end. */
export function reloadCaves(server) {
  const from = server.output.length;
  process.kill(server.pid, 'SIGHUP');
  return until(
    () => /(reloaded the|kept the old) cave sets.*\n/.exec(server.output.slice(from))?.[0],
  );
}
