// Imports each real set, edits one of its caves, and compares the export line by line with what
// `cavecast convert` makes of the file. check-round-trip shows that converting loses nothing.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Element as E } from '../../web_client/games/caves/numbers.js';
import { cellAt, paint, withKeys } from '../../web_client/screens/editor/draft.js';
import { apiOf } from '../support/client.js';
import { BINARY, ROOT, startServer } from '../support/server.js';

const SETS = path.join(ROOT, '../shared/conformance');
const scratch = mkdtempSync(path.join(tmpdir(), 'cavecast-sets-'));
const server = await startServer();
const api = apiOf(server);

function converted(file) {
  const output = path.join(scratch, 'converted.bd');
  rmSync(output, { force: true });
  execFileSync(BINARY, ['convert', file, output], { stdio: 'ignore' });
  return readFileSync(output, 'utf8');
}

/** The set's own lines, and then each cave's. */
const sectionsOf = (text) => text.split('\n[cave]\n');

function linesOnlyIn(text, other) {
  const unmatched = other.split('\n');
  return text.split('\n').filter((line) => {
    const at = unmatched.indexOf(line);
    return at < 0 || !unmatched.splice(at, 1);
  });
}

function assertOnlyTheEdit(before, after, { x, y }, width) {
  const edit = /^(Name=|CaveTime=|\[\/?objects\]$|\[\/Level\]$)/;
  const [gone, come] = [linesOnlyIn(before, after), linesOnlyIn(after, before)].map((lines) =>
    lines.filter((line) => !edit.test(line)),
  );
  assert.equal(come.length, 1, come.join('\n'));
  if (gone.length === 0) return assert.match(come[0], new RegExp(`^Point=${x} ${y} `));
  const elsewhere = (row) => row.slice(0, x) + row.slice(x + 1, width);
  assert.deepEqual(gone.map(elsewhere), come.map(elsewhere));
}

/** `turn` varies the cave and the level. Gives false if the set has no caves. */
async function checkSet(file, turn) {
  const query = { file: path.basename(file), level: (turn % 5) + 1 };
  const upload = (bytes, more) =>
    api.upload('api/editor/import', new Blob([bytes]), { ...query, ...more });
  const whole = converted(file);
  if (sectionsOf(whole).length === 1) return false;
  const playable = (await upload(readFileSync(file))).caves.filter((cave) => cave.playable);
  const cave = playable[turn % playable.length].number;
  const { draft, source: bdcff } = await upload(readFileSync(file), { cave, source: 1 });
  const source = { bdcff, cave, level: query.level };
  const exported = async (edited) =>
    (await api.postForFile('api/editor/export', { draft: edited, source })).text();
  assert.equal(await exported(draft), whole, 'unedited');

  const at = { x: draft.width >> 1, y: draft.height >> 1 };
  const element = cellAt(draft, at) === E.WALL ? E.DIAMOND : E.WALL;
  const edited = withKeys(
    paint(draft, [at], () => element),
    { Name: 'Edited', CaveTime: '77' },
  );
  const text = await exported(edited);
  const [before, after] = [whole, text].map(sectionsOf);
  const rest = (parts) => parts.map((part, at) => (at === cave ? '' : part));
  assert.deepEqual(rest(after), rest(before), 'the set and its other caves');
  assertOnlyTheEdit(before[cave], after[cave], at, draft.width);
  assert.deepEqual((await upload(text, { cave })).draft, edited);
  return true;
}

const files = readdirSync(SETS, { recursive: true }).filter((name) => /\.(bd|gds|bin)$/.test(name));
let [checked, failures] = [0, 0];
for (const [turn, name] of files.sort().entries()) {
  try {
    checked += await checkSet(path.join(SETS, name), turn);
  } catch (error) {
    failures++;
    console.error(`${name}: ${error.message.slice(0, 600)}`);
  }
}
await server.stop();
rmSync(scratch, { recursive: true });
console.log(`editor: ${checked} of ${files.length} sets came back whole, ${failures} failed`);
process.exitCode = Number(failures > 0 || checked === 0);
