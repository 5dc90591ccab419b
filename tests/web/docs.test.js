// The manual: its links, its length, and its reference against the source.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { documentedRoutes } from '../support/manual.js';
import { ROOT } from '../support/server.js';

const read = (file) => readFileSync(path.resolve(ROOT, file), 'utf8');
const prose = (page) => read(page).replace(/^```[^]*?^```/gm, '');
const pagesIn = (folder) =>
  readdirSync(path.join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);
const GUIDES = ['README.md', ...pagesIn('docs')];
const PAGES = [...GUIDES, ...pagesIn('docs/reference'), 'tests/bench/README.md'];
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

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
  const dead = PAGES.flatMap((page) =>
    linksOf(page)
      .filter((link) => !resolves(page, link))
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(dead, []);
});

test('the README links to every page', () => {
  const linked = linksOf('README.md').map((link) => link.split('#')[0]);
  assert.deepEqual(
    PAGES.filter((page) => !linked.includes(page)),
    ['README.md'],
  );
});

test('every page that the source names exists', () => {
  const dead = ['core', 'server', 'web_client', 'scripts', 'docs/examples']
    .flatMap((folder) =>
      readdirSync(path.join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((file) => statSync(path.join(ROOT, file)).isFile())
    .flatMap((file) =>
      captures(read(file), /\b(docs\/[\w/-]+\.md)/g)
        .filter((page) => !PAGES.includes(page))
        .map((page) => `${file}: ${page}`),
    );
  assert.deepEqual(dead, []);
});

test('the README and the guides have at most 8,000 words', () => {
  const words = GUIDES.flatMap((page) => read(page).match(/\S+/g)).length;
  assert.ok(words <= 8000, `they have ${words}`);
});

function routesInSource() {
  const source = read('server/api/routes.c').replaceAll('TOURNAMENT("', '"/api/tournaments/*');
  const rows = [...source.matchAll(/\{"([A-Z]+)",\s+"([^"]+)"[^}]*?GUARD_([A-Z_]+)/g)];
  assert.equal(rows.length, source.match(/^ +\{"/gm).length, 'a row could not be read');
  return rows.map(([, method, route, guard]) => ({ method, path: route, guard }));
}

test('the reference has every route once, with its guard, and no other', () => {
  const lines = (routes) =>
    routes.map((route) => `${route.method} ${route.path} ${route.guard.toLowerCase()}`).sort();
  const [documented, served] = [lines(documentedRoutes()), lines(routesInSource())];
  assert.deepEqual(
    {
      missing: served.filter((line) => !documented.includes(line)),
      unknown: documented.filter((line) => !served.includes(line)),
      repeated: documented.filter((line, index) => line === documented[index - 1]),
    },
    { missing: [], unknown: [], repeated: [] },
  );
});

test('the reference has every socket path, and no other', () => {
  const source = read('server/net/ws/socket.h') + read('server/net/ws/socket.c');
  const [prefix] = captures(source, /#define SOCKET_PATH "(.*)"/g);
  const served = captures(source, /SOCKET_PATH "(\w+\/)"/g).map((name) => `${prefix}${name}ID`);
  assert.equal(served.length, source.match(/\.path = /g).length, 'a path could not be read');
  const documented = captures(read('docs/reference/protocol.md'), /^\| `(\/ws\/.*?)`/gm);
  assert.deepEqual(documented.sort(), served.sort());
});
