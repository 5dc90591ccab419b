// Runs the scenarios, prints Markdown tables, and fails if a target is missed. The servers of a
// scenario take turns, so that a change in the machine's mood touches them all alike.
import { writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { chartOf } from './fanout/chart.js';
import { pin } from './fanout/measure.js';
import { SCENARIOS } from './fanout/scenarios.js';
import { missedTargets, tablesOf } from './fanout/tables.js';

const CHART = 'tests/bench/fanout.svg';

async function runScenario(scenario, rounds, seconds) {
  const rows = scenario.rows.map((row) => ({ ...row, runs: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { measure, runs } of rows) {
      runs.push(await measure({ spectators: scenario.spectators, seconds }));
    }
  }
  return { ...scenario, rows };
}

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string' }, seconds: { type: 'string' } },
  allowPositionals: true,
});
const [rounds, seconds] = [values.rounds ?? 3, values.seconds ?? 3].map(Number);
const known = Object.keys(SCENARIOS);
const names = positionals.length > 0 ? positionals : known;
if (!(rounds >= 1 && seconds >= 1) || !names.every((name) => known.includes(name))) {
  console.error(`usage: scripts/bench-fanout [--rounds 3] [--seconds 3] [${known.join(' | ')}]...`);
  process.exit(2);
}

await pin(process.pid, cpus().length - 1);
const charted = [];
for (const name of names) {
  const result = await runScenario(SCENARIOS[name], rounds, seconds);
  console.log(`### ${name}\n\n${tablesOf(result)}\n`);
  for (const miss of missedTargets(result)) {
    console.log(`MISSED ${miss}\n`);
    process.exitCode = 1;
  }
  if (result.charted) charted.push(result);
}
if (charted.length === known.filter((name) => SCENARIOS[name].charted).length) {
  await writeFile(CHART, chartOf(charted));
  console.log(`Wrote ${CHART}.`);
}
