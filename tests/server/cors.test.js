// Which answers a page of another site may read.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Nats, linked, startRelay } from '../support/nats.js';
import { POCKETS, servePockets } from '../support/pockets.js';
import { adminToken, ask } from '../support/tournament.js';

const Origin = 'https://fans.example.org';
const PRIVATE = ['/metrics', '/api/cookie/token'];

async function answer(server, method, path, headers = {}) {
  const url = new URL(`.${path.replaceAll('*', 'none')}`, server.url);
  const response = await fetch(url, { method, headers, redirect: 'manual' });
  await response.arrayBuffer();
  assert.equal(response.headers.get('Access-Control-Allow-Credentials'), null, path);
  return { status: response.status, allows: response.headers.get('Access-Control-Allow-Origin') };
}

test('every public GET, and nothing else, answers other origins, on a relay too', async (t) => {
  const nats = await new Nats().start();
  t.after(() => nats.kill());
  const server = await servePockets(t, ['--caves', POCKETS, '--nats', nats.url]);
  const relay = await startRelay(['--nats', nats.url]);
  t.after(() => relay.stop());
  await linked(relay);
  const token = adminToken(server);
  const { items: routes } = await ask(server, 'GET', 'api/admin/routes', { token });

  const statuses = new Set();
  for (const { method, path } of routes) {
    const direct = await answer(server, method, path, { Origin });
    const needsToken = direct.status === 401 || /\/(live|director)$/.test(path);
    const isPublic = method === 'GET' && !needsToken && !PRIVATE.includes(path);
    const relayed = await answer(relay, method, path, { Origin });
    for (const { allows } of [direct, relayed]) {
      assert.equal(allows, isPublic ? '*' : null, `${method} ${path}`);
    }
    if (isPublic) statuses.add(direct.status);
  }
  for (const status of [200, 400, 404]) assert.ok(statuses.has(status), `none gave ${status}`);

  assert.equal((await answer(server, 'HEAD', '/api/info', { Origin })).allows, '*');
  assert.equal((await answer(server, 'OPTIONS', '/api/info', { Origin })).allows, null);
  const asHost = { Origin, Authorization: `Bearer ${token}` };
  assert.equal((await answer(server, 'GET', '/api/matches', asHost)).status, 403);
});
