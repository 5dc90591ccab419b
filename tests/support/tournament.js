// Runs tournaments on a test server, over HTTP.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 60000;
const POLL_MS = 25;

export const adminToken = (server) =>
  readFileSync(path.join(server.dataDir, 'admin-token'), 'utf8').trim();

/** Resolves with `{status, text, json}`, whatever the status. */
export async function request(server, method, route, { token, body } = {}) {
  const response = await fetch(new URL(route, server.url), {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body && JSON.stringify(body),
  });
  const text = await response.text();
  const isJson = response.headers.get('content-type')?.includes('json');
  return { status: response.status, text, json: isJson ? JSON.parse(text) : null };
}

/** Resolves with the answer's JSON, and throws unless the status is 200. */
export async function ask(server, method, route, options) {
  const { status, text, json } = await request(server, method, route, options);
  if (status !== 200) throw new Error(`${method} ${route}: ${status} ${text}`);
  return json;
}

/** Resolves with the first truthy result of `look`. */
export async function until(look) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`timed out waiting for ${look}`);
}

/** A new tournament with no waiting between games, and shorthands for its routes. */
export async function createTournament(server, settings = {}) {
  const token = adminToken(server);
  const body = { countdown_s: 0, rest_s: 0, ...settings };
  const { id } = await ask(server, 'POST', 'api/tournaments', { token, body });
  const route = `api/tournaments/${id}`;
  return {
    id,
    route,
    get: (rest = '', as = undefined) => ask(server, 'GET', route + rest, { token: as }),
    live: (rest = '') => ask(server, 'GET', `${route}/admin${rest}`, { token }),
    post: (rest, fields = {}, as = token) =>
      ask(server, 'POST', route + rest, { token: as, body: fields }),
  };
}
