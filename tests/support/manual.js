// The manual's route reference, as data.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './server.js';

const TOURNAMENT = '/api/tournaments/ID';

/** Each `{method, path, guard}` of docs/reference/api.md, with `*` for a parameter. A row may have
 * several routes in its first cell. */
export function documentedRoutes() {
  const page = readFileSync(path.join(ROOT, 'docs/reference/api.md'), 'utf8');
  return [...page.matchAll(/^\| (`[A-Z]+ [/…].*?) \| (.*?) \|/gm)].flatMap(([, cell, guard]) =>
    [...cell.matchAll(/`(\S+) ([^`?]+)[^`]*`/g)].map(([, method, route]) => ({
      method,
      path: route.replace('…', TOURNAMENT).replace(/\b[A-Z]+\b/g, '*'),
      guard,
    })),
  );
}
