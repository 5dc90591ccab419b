// The lint rule that keeps the client's imports pointing one way, under the project's own config.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Linter } from 'eslint';
import config from '../eslint.config.js';

const objections = (file, code) =>
  new Linter()
    .verify(code, config, `web_client/${file}`)
    .filter(({ ruleId, fatal }) => fatal || ruleId === 'layers/one-way')
    .map(({ message }) => message);

const FORMS = [
  (to) => `import { a } from '${to}';`,
  (to) => `export { a } from '${to}';`,
  (to) => `export * from '${to}';`,
  (to) => `await import('${to}');`,
  (to) => `/** @import { A } from '${to}' */`,
  (to) => `/** @param {import('${to}').A} a */`,
  (to) => `new URL('${to}', import.meta.url);`,
];

test('every form of import may point down a layer, and none may point up', () => {
  for (const form of FORMS) {
    assert.deepEqual(objections('net/a.js', form('../wire/b.js')), [], form(''));
    assert.deepEqual(objections('wire/a.js', form('../net/b.js')), ['wire/ may not use net/']);
  }
});

test('screens, games and the stage keep apart', () => {
  for (const [file, to, expected] of [
    ['screens/daily/a.js', '../lobby/b.js', /screens may not use each other/],
    ['games/caves/a.js', '../expedition/b.js', /may not use games\/expedition/],
    ['games/caves/a.js', '../index.js', /may not use games\/$/],
    ['engine/render/a.js', '../../games/game.js', /may not use games/],
    ['widgets/stage/a.js', '../../games/index.js', /handed its game/],
    ['widgets/a.js', '../other/b.js', /other\/b.js is in no layer/],
  ]) {
    assert.match(objections(file, `import '${to}';`).join(), expected);
  }
  assert.deepEqual(objections('screens/daily/a.js', "import './b.js';"), []);
});

test('only main.js may compute what it imports', () => {
  const code = 'await import(`./screens/${location.hash}/index.js`);';
  assert.deepEqual(objections('main.js', code), []);
  assert.deepEqual(objections('lib/a.js', code), ['name the file in full']);
});
