// The binary's network edge, as real clients see it. The details are in net_*_test.c.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import WebSocket from 'ws';
import { watch } from '../support/client.js';
import { startServer } from '../support/server.js';

async function serve(t, ...args) {
  const server = await startServer({ args });
  t.after(() => server.stop());
  return server;
}

async function openTv(server) {
  const socket = new WebSocket(new URL('ws/watch/tv', server.url.replace('http', 'ws')));
  await once(socket, 'message');
  return socket;
}

test('the page is served compressed or plain, and revalidates', async (t) => {
  const server = await serve(t);
  for (const encoding of ['gzip', 'identity']) {
    const page = await fetch(server.url, { headers: { 'Accept-Encoding': encoding } });
    assert.equal(page.headers.get('Content-Encoding') ?? 'identity', encoding);
    assert.equal(page.headers.get('Content-Type'), 'text/html; charset=utf-8');
    assert.match(page.headers.get('Content-Security-Policy'), /^default-src 'self';/);
    assert.match(await page.text(), /^<!doctype html>.*<\/html>\n$/s);
    const headers = { 'If-None-Match': page.headers.get('ETag') };
    assert.equal((await fetch(server.url, { headers })).status, 304);
  }
});

test("the page's scripts and styles may be kept for good", async (t) => {
  const server = await serve(t);
  const names = (await (await fetch(server.url)).text()).match(/app\/[^"]+/g);
  for (const name of names) {
    const file = await fetch(new URL(name, server.url));
    assert.equal(file.headers.get('Cache-Control'), 'max-age=31536000, immutable', name);
  }
  const missing = new URL(names[0].replace(/[^/]+$/, 'missing.js'), server.url);
  assert.equal((await fetch(missing)).status, 404);
});

for (const args of [[], ['--callback-writes'], ['--spectator-batch-ms', 300]]) {
  test(`a viewer follows the TV while others misbehave, with flags [${args}]`, async (t) => {
    const server = await serve(t, ...args);
    const viewer = await watch(server, 'tv');
    t.after(() => viewer.close());
    let deltas = 0;
    viewer.view.on('delta', () => deltas++);

    const offences = [
      [1003, [Buffer.from('binary')]],
      [1008, ['{"type":']],
      [1008, Array(500).fill('{"type":"resync"}')],
      [1009, ['x'.repeat(1 << 20)]],
    ];
    for (const [code, messages] of offences) {
      const socket = await openTv(server);
      for (const message of messages) socket.send(message);
      assert.equal((await once(socket, 'close'))[0], code);
    }

    const wanted = deltas + 3;
    await viewer.waitFor(() => deltas >= wanted);
    assert.deepEqual(viewer.desyncs, []);
  });
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} closes sockets with 1001`, async (t) => {
    const server = await serve(t);
    const closed = once(await openTv(server), 'close');
    await server.terminate(signal);
    assert.equal((await closed)[0], 1001);
  });
}
