// What only TLS does to requests and sockets, and replacing a certificate.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import tls from 'node:tls';
import WebSocket from 'ws';
import { makeCertificate, tlsFlags } from '../support/certificate.js';
import { POCKETS, servePockets } from '../support/pockets.js';
import { until } from '../support/tournament.js';

const OURS = makeCertificate('ours');
const ca = readFileSync(OURS.cert);

async function open({ port }, options = { ca }) {
  const socket = tls.connect(port, '127.0.0.1', options);
  await once(socket, 'secureConnect');
  return socket;
}

/** Each piece is a TLS record of its own. */
async function sendInPieces(socket, pieces) {
  for (const piece of pieces) await new Promise((resolve) => socket.write(piece, resolve));
}

async function watchTv({ url }) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}ws/watch/tv`, { ca });
  await once(socket, 'message');
  return socket;
}

async function ping(socket, padding = 0) {
  const pong = new Promise((resolve, reject) => {
    socket.on('message', (data, isBinary) => isBinary || resolve(JSON.parse(data)));
    socket.on('close', (code) => reject(new Error(`closed with ${code}`)));
  });
  socket.send(JSON.stringify({ type: 'ping', id: padding }) + ' '.repeat(padding));
  assert.deepEqual(await pong, { type: 'pong', id: padding });
}

const UPGRADE =
  'Host: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n' +
  'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n';

for (const workers of [0, 1]) {
  const serve = (t, certificate = OURS, ...more) =>
    servePockets(t, ['--workers', workers, ...tlsFlags(certificate), ...more]);

  test(`with ${workers} workers, bodies and messages pass whatever their size`, async (t) => {
    const server = await serve(t, OURS, '--max-message-bytes', 60000);
    for (const size of [2, 5, 9, 12, 15, 16, 17, 25, 31, 33, 300]) {
      const body = readFileSync(POCKETS, 'utf8').padEnd(size << 10, '\n');
      const request = https.request(`${server.url}api/editor/import`, { method: 'POST', ca });
      const [response] = await once(request.end(body), 'response');
      assert.equal(response.statusCode, 200, await text(response));
    }
    const socket = await watchTv(server);
    for (const padding of [636, 4000, 16384, 50000]) await ping(socket, padding);
    socket.terminate();
  });

  test(`with ${workers} workers, requests may share a record or span several`, async (t) => {
    const server = await serve(t);
    const piped = await open(server);
    const request = 'GET /healthz HTTP/1.1\r\nHost: a\r\n';
    await sendInPieces(piped, [`${request}\r\n${request}\r\n${request}Connection: close\r\n\r\n`]);
    assert.equal((await text(piped)).match(/HTTP\/1.1 200/g).length, 3);

    const reused = await open(server);
    reused.write(`${request}\r\n`);
    await once(reused, 'data');
    const cookie = `Cookie: ${'c'.repeat(9000)}\r\n`;
    await sendInPieces(reused, ['G', 'ET /w', 's/watch/tv HTTP/1.1\r\n', cookie, UPGRADE, '\r\n']);
    assert.match(`${await once(reused, 'data')}`, /^HTTP\/1.1 101/);
    reused.destroy();

    const smuggler = await open(server);
    const line = 'GET /ws/play/a?%0AOrigin:https://a HTTP/1.1\r\n';
    await sendInPieces(smuggler, [line, `Origin: https://other.test\r\n${UPGRADE}`, '\r\n']);
    assert.match(await text(smuggler), /^HTTP\/1.1 403/);
  });

  test(`with ${workers} workers, SIGHUP takes a new certificate but no broken one`, async (t) => {
    const files = makeCertificate('in-place');
    const install = (from) =>
      ['cert', 'key'].forEach((part) => copyFileSync(from[part], files[part]));
    install(OURS);
    const server = await serve(t, files);
    const viewer = await watchTv(server);
    const shown = async () => {
      const socket = await open(server, { rejectUnauthorized: false });
      const name = socket.getPeerCertificate().subject.CN;
      socket.destroy();
      return name;
    };

    install(makeCertificate('renewed', { algorithm: 'rsa:2048' }));
    assert.equal(await shown(), 'ours');
    process.kill(server.pid, 'SIGHUP');
    await until(() => server.output.includes('reloaded the certificate'));
    assert.equal(await shown(), 'renewed');

    writeFileSync(files.cert, ca);
    process.kill(server.pid, 'SIGHUP');
    await until(() =>
      /kept the old certificate: .* is not the certificate's key/.test(server.output),
    );
    assert.equal(await shown(), 'renewed');
    await ping(viewer);
    viewer.terminate();
  });
}
