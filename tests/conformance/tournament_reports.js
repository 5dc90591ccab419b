// Usage: node tournament_reports.js FOLDER
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { startServer } from '../support/server.js';
import { createTournament } from '../support/tournament.js';

const read = (name) => readFile(path.join(process.argv[2], name), 'utf8');

async function checkSwiss(server) {
  const { settings, names, results } = JSON.parse(await read('swiss-six.json'));
  const event = await createTournament(server, settings);
  await event.post('/entrants', { names });
  let { matches } = await event.post('/start');
  for (const { match, winner } of results) {
    // Once the dead end is avoided, a later result may name someone from another match.
    const { players } = matches[match - 1];
    const given = { match, winner: players.includes(winner) ? winner : players[0] };
    ({ matches } = await event.post('/correct', given));
  }
  const pairs = matches.map(({ players }) => [...players].sort().join(' v '));
  assert.ok(matches.every(({ players }) => players.every(Boolean)));
  assert.equal(new Set(pairs).size, pairs.length, pairs.join(', '));
  console.log(`Swiss: ${pairs.join(', ')}`);
}

async function checkLists(server) {
  for (const line of (await read('pasted-lists.jsonl')).trim().split('\n')) {
    const { form, names, right } = JSON.parse(line);
    const { added } = await (await createTournament(server)).post('/entrants', { names });
    assert.deepEqual(
      added.map(({ name }) => name),
      right,
      form,
    );
    console.log(`${form}: right`);
  }
}

const server = await startServer();
try {
  await checkSwiss(server);
  await checkLists(server);
} finally {
  await server.stop();
}
