// The manual's links.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/server.js';

const read = (file) => readFileSync(path.resolve(ROOT, file), 'utf8');
const prose = (page) => read(page).replace(/^```[^]*?^```/gm, '');
const DOCS = readdirSync(path.join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const linksOf = (page) => [...prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map((m) => m[1]);
const anchorsOf = (page) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function resolves(page, link) {
  const [file, anchor] = link.split('#');
  const target = path.resolve(ROOT, path.dirname(page), file || path.basename(page));
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

test('every link leads to a file and a heading that exist', () => {
  const dead = ['README.md', ...DOCS].flatMap((page) =>
    linksOf(page)
      .filter((link) => !resolves(page, link))
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(dead, []);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map((link) => link.split('#')[0]);
  assert.deepEqual(
    DOCS.filter((page) => !linked.includes(page)),
    [],
  );
});
