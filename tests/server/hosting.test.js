// Worker threads, TLS and nginx, on the real binary. tests/checks/tsan runs it too.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import WebSocket from 'ws';
import { startNginx } from '../e2e/support/proxies.js';
import { makeCertificate, tlsFlags } from '../support/certificate.js';
import { newToken, play, playAhead, watch } from '../support/client.js';
import { startServer } from '../support/server.js';

const OURS = makeCertificate('ours');
const ca = readFileSync(OURS.cert);

/** The stop comes after the hooks that the test adds, since a hook that throws skips the rest. */
function testServer(name, args, body) {
  test(name, async (t) => {
    const server = Object.assign(await startServer({ args }), { socketOptions: { ca } });
    try {
      await body(t, server);
    } finally {
      t.after(() => server.stop());
    }
  });
}

async function openRoom({ url }, headers = {}) {
  const token = newToken();
  const request = (url.startsWith('https') ? https : http).request(`${url}api/rooms`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, ...headers },
    ca,
  });
  const [response] = await once(request.end('{"mode":"solo"}'), 'response');
  return { status: response.statusCode, id: (await json(response)).id, token };
}

const openSocket = ({ url }, route, options) =>
  new WebSocket(url.replace('http', 'ws') + route, { ca, ...options });

/** A player says something while five watch, and then two of them go. */
async function playBeforeAudience(t, site) {
  const { id, token } = await openRoom(site);
  const player = await play(site, id, { token });
  const viewers = await Promise.all(Array.from({ length: 5 }, () => watch(site, id)));
  const everyone = [player, ...viewers];
  t.after(() => everyone.forEach((client) => client.close()));

  player.send({ type: 'chat', text: 'héllo' });
  for (const client of everyone) {
    let deltas = 0;
    client.view.on('delta', () => deltas++);
    await client.waitFor(() => deltas > 0 && JSON.stringify(client.notes).includes('héllo'));
  }
  // The TV may be showing the room, but nobody is watching that.
  const count = () => player.view.documents.get('presence')?.viewers;
  await player.waitFor(() => count() === 5);
  for (const viewer of viewers.slice(3)) viewer.close();
  await player.waitFor(() => count() === 3);
  assert.deepEqual(
    everyone.flatMap((client) => client.desyncs),
    [],
  );

  everyone.push(await play(site, id, { token }));
  await player.waitFor(() => player.closeReason?.error === 'replaced');
}

/** A step is shown from a forecast, and the server then confirms it. */
async function playAheadOfServer(t, server) {
  const { id, token } = await openRoom(server);
  const [player, viewer] = [await playAhead(server, id, { token }), await watch(server, id)];
  t.after(() => [player, viewer].forEach((client) => client.close()));
  await player.waitFor(({ ahead, view }) => ahead.depth > 0 && view.boards[0].actors[0].pose > 0);
  for (const state of ['pressed', 'released']) player.inputs.key('left', state);
  await viewer.waitFor(({ view }) => view.boards[0].actors[0].facing === 7);
  await player.waitFor(({ ahead }) => ahead.turns > ahead.lateTurns);
  assert.deepEqual(player.desyncs, []);
}

const SETUPS = {
  workers: ['--workers', 2],
  TLS: tlsFlags(OURS),
  'TLS and workers': ['--workers', 2, ...tlsFlags(OURS)],
};

for (const [name, args] of Object.entries(SETUPS)) {
  testServer(`with ${name}, a game is played and watched`, args, playBeforeAudience);
  testServer(`with ${name}, a player plays ahead`, args, playAheadOfServer);

  const small = [...args, '--max-connections', 6];
  testServer(`with ${name}, sockets are refused, limited and closed`, small, async (t, server) => {
    for (const route of ['ws/watch/none', 'ws/play/none']) {
      assert.equal((await once(openSocket(server, route), 'close'))[0], 4004);
    }
    const closings = [];
    for (let code; code !== 1013;) {
      assert.ok(closings.length <= 6);
      const socket = openSocket(server, 'ws/watch/tv');
      const closing = once(socket, 'close');
      const [, isBinary] = await once(socket, 'message');
      if (isBinary) closings.push(closing);
      else [code] = await closing;
    }
    assert.ok(closings.length >= 4, 'the first two may have been closing still');
    await server.terminate('SIGINT');
    for (const [code] of await Promise.all(closings)) assert.equal(code, 1001);
  });

  testServer(`with ${name}, it stops amid stalled and new clients`, args, async (t, server) => {
    for (const start of ['\x16\x03\x01', 'GET /ws/watch/tv HTTP/1.1\r\n', 'nonsense\r\n\r\n']) {
      const stalled = connect(server.port, '127.0.0.1').on('error', () => {});
      t.after(() => stalled.destroy());
      stalled.write(start);
    }
    const { id } = await openRoom(server);
    const sockets = Array.from({ length: 40 }, (_, i) =>
      openSocket(server, `ws/${i % 4 ? 'watch' : 'play'}/${id}`).on('error', () => {}),
    );
    const answers = Promise.allSettled(Array.from({ length: 10 }, () => openRoom(server)));
    await once(sockets[1], 'message');
    await server.terminate('SIGINT');
    await answers;
  });
}

test('a bad certificate, key or setting is named', async () => {
  const missing = `${OURS.cert}.missing`;
  const cases = [
    [['--tls-cert', OURS.cert], /needs both/],
    [tlsFlags({ ...OURS, cert: missing }), /cannot read the TLS certificate .*No such file/],
    [tlsFlags({ ...OURS, key: missing }), /cannot read the TLS key/],
    [tlsFlags({ cert: OURS.key, key: OURS.cert }), /key\.pem holds no usable PEM certificate/],
    [tlsFlags({ ...OURS, key: OURS.cert }), /holds no PEM private key/],
    [tlsFlags({ ...OURS, key: makeCertificate('other').key }), /is not the certificate's key/],
    [tlsFlags(makeCertificate('weak', { algorithm: 'rsa:512' })), /key too small/],
    [['--proxy-address', '10.0.0.0/33'], /"10.0.0.0\/33" is not an IP address or a range/],
    [['--log-level', 'loud'], /debug, info, warn or error/],
  ];
  for (const [args, message] of cases) {
    await assert.rejects(startServer({ args: ['--workers', 1, ...args] }), message);
  }
});

const PROXIED = '--trust-proxy --workers 1 --log-level debug --max-rooms-per-address 3'.split(' ');

testServer(
  'behind nginx, play works and nobody can pose as another',
  PROXIED,
  async (t, server) => {
    const site = { url: await startNginx(t, server) };
    await playBeforeAudience(t, site);
    await playAheadOfServer(t, site);

    const posing = { Origin: 'http://other.test', 'X-Forwarded-Host': 'other.test' };
    assert.equal((await openRoom(site, posing)).status, 403);
    assert.equal((await openRoom(site, { Origin: new URL(site.url).origin })).status, 200);
    assert.equal((await openRoom(site, { 'X-Forwarded-For': '192.0.2.1' })).status, 429);
    assert.equal((await openRoom(server)).status, 200);
    await server.terminate('SIGINT');
    assert.match(server.output, /debug refused 127.0.0.1 with 429/);
  },
);

test('the table of descriptors has its full size before anyone connects', async (t) => {
  const server = await startServer({ args: ['--max-connections', 700] });
  t.after(() => server.stop());
  const status = readFileSync(`/proc/${server.pid}/status`, 'utf8');
  assert.ok(Number(/FDSize:\s*(\d+)/.exec(status)[1]) > 700, status);
});
