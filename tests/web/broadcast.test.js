// The broadcast's colours and words, and what an overlay may ask of the browser in an older OBS.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { linearOf } from '../../web_client/engine/render/color.js';
import { colorsOf } from '../../web_client/widgets/broadcast/brand.js';
import { leadInWords } from '../../web_client/widgets/stage/lead.js';
import { ROOT } from '../support/server.js';

const CLIENT = path.join(ROOT, 'web_client');

function luminance(color) {
  const hex = color.replace(
    /rgb\((.*)\)/,
    (_, channels) => `#${Buffer.from(channels.split(' ').map(Number)).toString('hex')}`,
  );
  const [red, green, blue] = linearOf(hex);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
}

test("text is readable in any event's colours", () => {
  const levels = ['00', '01', '70', 'ff'];
  const all = levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => `#${r}${g}${b}`)));
  const [MUTED, INK] = ['#b3a6b8', '#1c1206'];
  for (const accent of all) {
    for (const backdrop of all) {
      const colors = colorsOf({ accent, backdrop });
      for (const text of [colors['--amber'], colors['--amber-light'], MUTED]) {
        for (const ground of [colors['--bg'], colors['--panel'], colors['--raised'], INK]) {
          assert.ok(luminance(text) / luminance(ground) >= 4.5, `${accent} with ${backdrop}`);
        }
      }
    }
  }
});

test("a lead is put into words from the server's reason alone", () => {
  const seats = ['Ada', 'Bo'].map((name, seat) => ({ name, seat, board: 0 }));
  function words(phase, lead, mode = 'versus') {
    const documents = { room: { mode, phase, seats }, standings: { items: seats }, lead };
    const { name = '', words } = leadInWords({ documents: new Map(Object.entries(documents)) });
    return `${name} ${words}`.trim().replace(' ,', ',');
  }
  const lead = (by, margin) => ({ seat: 1, over: 0, by, margin });
  assert.equal(words('playing', lead('diamonds', 1)), 'Bo leads by 1 diamond');
  assert.equal(words('playing', lead('cells', 4)), 'Bo leads, 4 cells nearer the exit');
  assert.equal(words('result', lead('kills', 2)), 'Bo wins on a tie-break, by 2 kills');
  assert.equal(words('result', lead('time_ms', 340)), 'Bo wins by 0.34 s');
  assert.equal(words('playing', lead('something_new', 1)), 'Bo leads');
  assert.equal(words('playing'), 'Neck and neck');
  assert.equal(words('countdown') + words('playing', undefined, 'coop'), '');
});

/** Came after Chromium 103. The build lowers newer syntax, but not these. */
const NEWER_SCRIPT = new RegExp(
  [
    /\.(toSorted|toReversed|toSpliced|isWellFormed|toWellFormed|toBase64|toHex|toArray)\(/,
    /\.(union|intersection|difference|symmetricDifference|isSubsetOf|isSupersetOf|isDisjointFrom)\(/,
    /\.(keys|values|entries)\(\)\s*\.(map|filter|find|some|every|reduce|take|drop|forEach|flatMap)\(/,
    /\.(checkVisibility|showPopover|togglePopover|startViewTransition|moveBefore)\b/,
    /\b(Object|Map)\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync|AbortSignal\.any/,
    /\bURL\.(canParse|parse)\b|Response\.json|RegExp\.escape|Iterator\.|Intl\.DurationFormat/,
    /scheduler\.yield|import\.meta\.resolve|Float16Array|:has\(|'scrollend'|popover/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
const NEWER_STYLE =
  /:has\(|@(container|scope|starting-style)|\d(cq|[dsl]v)[a-z]|\dr?lh\b|^\s*(container[\w-]*|translate|scale|rotate|text-wrap|mask[\w-]*):|color-mix|light-dark|\bok(lch|lab)\(|rgb\(from|\b(round|mod|sin|cos|linear)\(|subgrid|^\s*&|@media[^{]*[<>]/m;

/** Adds a module and all that it imports, at once or later, to `found`. */
function addModules(file, found) {
  if (found.has(file)) return found;
  const source = readFileSync(file, 'utf8').replace(/\/\*[^]*?\*\//g, '');
  found.set(file, source);
  for (const [, name] of source.matchAll(/(?:from |import\()'(\.[^']+)'/g)) {
    addModules(path.resolve(path.dirname(file), name), found);
  }
  return found;
}

test('overlays use nothing that Chromium 103 lacks', () => {
  const modules = new Map();
  // The lobby's code is in the file that every page starts from.
  for (const entry of [
    'boot.js',
    'main.js',
    'screens/lobby/index.js',
    'screens/overlay/index.js',
  ]) {
    addModules(path.join(CLIENT, entry), modules);
  }
  assert.ok(modules.has(path.join(CLIENT, 'games/caves/later/index.js')));
  const sheets = ['widgets/broadcast', 'widgets/tournament']
    .flatMap((folder) => readdirSync(path.join(CLIENT, folder)).map((name) => `${folder}/${name}`))
    .filter((name) => name.endsWith('.css'));
  // Only pages scroll a bracket.
  const rulesOf = (name) =>
    readFileSync(path.join(CLIENT, name), 'utf8').replace(/^\.event-bracket [^}]*/gm, '');
  const faults = [
    ...[...modules].map(([file, source]) => [file, NEWER_SCRIPT.exec(source)?.[0]]),
    ...sheets.map((name) => [name, NEWER_STYLE.exec(rulesOf(name))?.[0]]),
  ];
  assert.deepEqual(
    faults.filter(([, fault]) => fault),
    [],
  );
});
