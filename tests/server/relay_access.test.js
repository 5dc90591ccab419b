// NATS credentials, TLS and limits, on the origin and on a relay.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { makeCertificate } from '../support/certificate.js';
import { Nats, linked, metricsOf, startRelay } from '../support/nats.js';
import { operatorSetup } from '../support/nats_operator.js';
import { cavecast, servePockets } from '../support/pockets.js';
import { request, until } from '../support/tournament.js';

const SECRET = 'hush-5f2c91';
const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-nats-'));
after(() => rmSync(folder, { recursive: true }));

function file(name, text) {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

async function startNats(t, args) {
  const nats = await new Nats(args).start();
  t.after(() => nats.kill());
  return nats;
}

async function assertAdmitted(t, args) {
  const flags = [...args, '--log-level', 'debug'];
  const [origin, relay] = await Promise.all([servePockets(t, flags), startRelay(flags)]);
  t.after(() => relay.stop());
  await linked(relay);
  assert.ok(!(origin.output + relay.output).includes(SECRET));
}

async function assertRefused(t, args) {
  const relay = await startRelay(args);
  t.after(() => relay.stop());
  await until(() => /cannot connect to NATS|connected to NATS/.test(relay.output));
  assert.equal((await metricsOf(relay)).nats_connected, 0);
  assert.match(relay.output, /cannot connect to NATS/);
  assert.ok(!relay.output.includes(SECRET));
}

test('a password, in the URL or in a file', async (t) => {
  const { url } = await startNats(t, ['--user', 'cave', '--pass', SECRET]);
  const withPassword = (password) => ['--nats', url.replace('//', `//cave:${password}@`)];
  const secretFile = file('password', `\uFEFFcave:${SECRET}\r\n`);
  await assertAdmitted(t, withPassword(SECRET));
  await assertAdmitted(t, ['--nats', url, '--nats-secret-file', secretFile]);
  await assertRefused(t, withPassword(`${SECRET}x`));
});

test('a token', async (t) => {
  const { url } = await startNats(t, ['--auth', SECRET]);
  await assertAdmitted(t, ['--nats', url, '--nats-secret-file', file('token', SECRET)]);
  await assertRefused(t, ['--nats', url]);
});

test('a .creds file', async (t) => {
  const { config, creds } = operatorSetup();
  const { url } = await startNats(t, ['--config', file('operator.conf', config)]);
  await assertAdmitted(t, ['--nats', url, '--nats-creds', file('user.creds', creds)]);
  await assertRefused(t, ['--nats', url, '--nats-creds', file('other', operatorSetup().creds)]);
});

const serving = ({ cert, key }) => ['--tls', '--tlscert', cert, '--tlskey', key];
const secure = ({ url }) => ['--nats', url.replace('nats:', 'tls:')];

test('TLS checks both sides’ certificates', async (t) => {
  const [server, client] = [makeCertificate('server'), makeCertificate('client')];
  const nats = await startNats(t, [...serving(server), '--tlsverify', '--tlscacert', client.cert]);
  const identity = ['--nats-cert', client.cert, '--nats-key', client.key];
  await assertAdmitted(t, [...secure(nats), '--nats-ca', server.cert, ...identity]);
  await assertRefused(t, [...secure(nats), '--nats-ca', server.cert]);
  await assertRefused(t, [...secure(nats), '--nats-ca', client.cert, ...identity]);
  await assertRefused(t, [...secure(nats), ...identity]);
});

test('TLS takes neither another host’s certificate nor a server without any', async (t) => {
  const other = makeCertificate('other', { address: '192.0.2.1' });
  await assertRefused(t, [...secure(await startNats(t, serving(other))), '--nats-ca', other.cert]);
  await assertRefused(t, secure(await startNats(t)));
});

test('a bad setting is named at the start, without the password', async (t) => {
  const { url } = await startNats(t);
  const missing = path.join(folder, 'missing');
  const cases = [
    [['--nats', `http://cave:${SECRET}@127.0.0.1`], /--nats takes/],
    [['--nats-ca', missing], /missing is not a readable PEM/],
    [['--nats-creds', missing], /missing/],
    [['--nats-key', missing], /go together/],
    [['--nats-secret-file', file('lines', `cave\n${SECRET}`)], /must be one line/],
    [['--nats-secret-file', file('quote', `cave:${SECRET}"`)], /quote holds a " or a \\/],
    [['--nats', url.replace('//', `//cave:${SECRET}\\@`)], /--nats holds a " or a \\/],
    [['--nats-prefix', 'a.*'], /--nats-prefix/],
  ];
  for (const [args, complaint] of cases) {
    const { status, stderr } = await cavecast('relay', '--port', 0, '--nats', url, ...args);
    assert.equal(status, 1);
    assert.match(stderr, complaint);
    assert.doesNotMatch(stderr, new RegExp(`${SECRET}|Sanitizer`));
  }
  await assert.rejects(servePockets(t, ['--nats', url, '--public-url', 'x.org']), /--public-url/);
});

test('TLS trusts the system’s certificates, with or without --nats-ca', async (t) => {
  const server = makeCertificate('system');
  process.env.SSL_CERT_FILE = server.cert;
  t.after(() => delete process.env.SSL_CERT_FILE);
  const args = secure(await startNats(t, serving(server)));
  await assertAdmitted(t, args);
  await assertAdmitted(t, [...args, '--nats-ca', makeCertificate('unrelated').cert]);
});

test('an answer over NATS’s largest payload arrives whole', async (t) => {
  const { url } = await startNats(t, ['--config', file('small.conf', 'max_payload: 300KB')]);
  const story = (n) => `Story=${`${n} deep `.repeat(250)}`;
  const cave = (_, n) =>
    `[cave]\n${story(n)}\nSize=4 3\n[map]\nWWWW\nWPXW\nWWWW\n[/map]\n[/cave]\n`;
  const caves = `[BDCFF]\n[game]\n${Array.from({ length: 200 }, cave).join('')}[/game]\n[/BDCFF]\n`;
  const origin = await servePockets(t, ['--nats', url, '--caves', file('long.bd', caves)]);
  const relay = await startRelay(['--nats', url]);
  t.after(() => relay.stop());
  await linked(relay);
  const { text } = await request(origin, 'GET', 'api/caves?limit=200');
  assert.ok(text.length > 300 * 1024);
  assert.equal((await request(relay, 'GET', 'api/caves?limit=200')).text, text);
});

test('a TLS handshake that stalls is given up, logged and tried again, and holds up no stop', async (t) => {
  let handshakes = 0;
  const silent = createServer((socket) => {
    socket.on('error', () => {}).once('data', () => handshakes++);
    socket.write('INFO {"tls_required":true,"max_payload":1048576}\r\n');
  }).listen(0, '127.0.0.1');
  t.after(() => silent.close());
  await once(silent, 'listening');
  const relay = await startRelay(['--nats', `tls://127.0.0.1:${silent.address().port}`]);
  t.after(() => relay.stop());
  await until(() => handshakes === 2 && /cannot connect to NATS.*Timeout/.test(relay.output));
  await relay.terminate();
});
