// Checks the contrast of every cave in the given folders in every theme, with colours as the server reads them.
import assert from 'node:assert/strict';
import { themes, unreadablePairs } from '../support/contrast.js';
import { startServer } from '../support/server.js';

const server = await startServer({
  args: process.argv.slice(2).flatMap((dir) => ['--caves', dir]),
});
const caves = [];
try {
  for (let total = 1; caves.length < total;) {
    const url = new URL(`api/caves?limit=200&offset=${caves.length}`, server.url);
    const page = await (await fetch(url)).json();
    caves.push(...page.items);
    total = page.total;
  }
} finally {
  await server.stop();
}

const playable = caves.filter((cave) => cave.playable);
const faults = playable.flatMap(({ set, number, colors }) =>
  unreadablePairs(colors).map((pair) => `${set} ${number}: ${pair}`),
);
assert.deepEqual(faults, []);
const palettes = new Set(playable.map(({ colors }) => colors.join()));
const exact = playable.filter(({ colors }) =>
  Object.values(themes.eightbit.palette(colors)).every(
    (ink) => ink.length > 7 || colors.includes(ink),
  ),
);
console.log(`${playable.length} caves in ${palettes.size} palettes are readable in every theme`);
console.log(`${exact.length} keep their exact colours in the 8-bit theme`);
