// The recipes of docs/ and the systemd unit, run as they are shipped.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import http from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import WebSocket from 'ws';
import { startCaddy, startNginx } from '../e2e/support/proxies.js';
import { newToken } from '../support/client.js';
import { POCKETS, Route, newPlayer, playSolo, servePockets } from '../support/pockets.js';
import { BINARY, ROOT } from '../support/server.js';
import { adminToken, ask, until } from '../support/tournament.js';

const read = (file) => readFileSync(path.join(ROOT, file), 'utf8');

async function serveBehind(t, startProxy) {
  const server = await servePockets(t, ['--caves', POCKETS, '--trust-proxy']);
  return { server, url: await startProxy(t, server) };
}

async function statusOf(url, options) {
  const [response] = await once(http.request(url, options).end(), 'response');
  return response.resume().statusCode;
}

for (const [name, startProxy] of Object.entries({ nginx: startNginx, Caddy: startCaddy })) {
  test(`${name} passes pages, scripts, the largest upload and a game`, async (t) => {
    const site = await serveBehind(t, startProxy);
    const page = await fetch(site.url.slice(0, -1));
    assert.equal(page.url, site.url);
    const script = /<script[^>]* src="([^"]+)"/.exec(await page.text())[1];
    assert.equal(await statusOf(new URL(script, site.url)), 200);

    const body = readFileSync(POCKETS, 'utf8').padEnd(8 << 20, `;${' '.repeat(200)}\n`);
    const imported = await fetch(`${site.url}api/editor/import`, { method: 'POST', body });
    assert.equal(imported.status, 200, await imported.text());
    assert.equal((await playSolo(t, site, newPlayer('Ada'), Route.ONE_DIAMOND)).saved, 'yes');
  });

  test(`${name} tells who is asking and from which site, whatever they claim`, async (t) => {
    const { server, url } = await serveBehind(t, startProxy);
    const me = (headers, localAddress) =>
      statusOf(`${url}api/me`, {
        headers: { Authorization: `Bearer ${newToken()}`, ...headers },
        localAddress,
      });
    assert.equal(await me({ Origin: new URL(url).origin }), 200);
    assert.equal(await me({ Origin: 'http://other.test', 'X-Forwarded-Host': 'other.test' }), 403);
    const body = { target: '192.0.2.1' };
    await ask(server, 'POST', 'api/admin/bans', { token: adminToken(server), body });
    assert.equal(await me({ 'X-Forwarded-For': '192.0.2.1' }), 200);
  });
}

// Under HTTP/3 the name comes in :authority, and there is no Host header. So it is here.
test('nginx lets a page act when its request has no Host header', async (t) => {
  const url = new URL((await serveBehind(t, startNginx)).url);
  const socket = connect(url.port, url.hostname);
  const headers = `Origin: ${url.origin}\r\nAuthorization: Bearer ${newToken()}`;
  socket.write(`GET ${url}api/me HTTP/1.0\r\n${headers}\r\n\r\n`);
  assert.match(await text(socket), /^HTTP\/1.1 200/);
});

test("nginx holds more viewers than Debian's 768 connections allow", async (t) => {
  const { url } = await serveBehind(t, startNginx);
  const sockets = [];
  try {
    while (sockets.length < 400) {
      sockets.push(new WebSocket(`${url.replace('http', 'ws')}ws/watch/tv`));
      await once(sockets.at(-1), 'open');
    }
    assert.ok(sockets.every((socket) => socket.readyState === WebSocket.OPEN));
  } finally {
    for (const socket of sockets) socket.terminate();
  }
});

const UNIT = read('scripts/package/cavecast.service');
const setting = (name) => new RegExp(`^${name}=(.*)`, 'm').exec(UNIT)?.[1];
const NOBODY = ['--reuid', 'nobody', '--regid', 'nogroup', '--clear-groups'];
const needsRoot = { skip: spawnSync('unshare', ['--net', 'true']).status !== 0 && 'it needs root' };

function openFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-unit-'));
  t.after(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o777);
  return folder;
}

/** The unit's user and capabilities, in a network of its own. A test cannot run systemd itself. */
function confinedAsByUnit(command) {
  const only = (list = '') => ['-all', ...(list.match(/(?<=CAP_)\w+/g) ?? [])].join(',+');
  const ambient = only(setting('AmbientCapabilities'));
  return [
    ...['--net', 'setpriv', ...NOBODY, '--no-new-privs', '--inh-caps', ambient],
    ...['--ambient-caps', ambient, '--bounding-set', only(setting('CapabilityBoundingSet'))],
    ...(setting('PrivateUsers') === 'yes' ? ['unshare', '--user'] : []),
    ...command,
  ];
}

test('the unit may listen on port 443, and reloads', needsRoot, async (t) => {
  const folder = openFolder(t);
  const binary = path.join(folder, 'cavecast');
  copyFileSync(BINARY, binary);
  const command = setting('ExecStart')
    .replace('cavecast', binary)
    .replace('${STATE_DIRECTORY}', path.join(folder, 'data'))
    .replace('$CAVECAST_FLAGS', '--bind 0.0.0.0 --port 443');
  const service = spawn('unshare', confinedAsByUnit(command.split(' ')));
  const ended = once(service, 'close');
  let output = '';
  for (const stream of [service.stdout, service.stderr]) stream.on('data', (s) => (output += s));
  try {
    await until(() => output.includes('is ready') || service.exitCode !== null);
    assert.match(output, /is ready at .*:443\//);
    execFileSync('sh', ['-c', setting('ExecReload')], { env: { MAINPID: service.pid } });
    await until(() => output.includes('reloading on SIGHUP'));
  } finally {
    service.kill('SIGKILL');
    await ended;
  }
});

test('Prometheus can read the token file that the manual gives it', needsRoot, async (t) => {
  const [server, folder] = [await servePockets(t), openFolder(t)];
  const manual = read('docs/hosting.md')
    .replaceAll('/var/lib/cavecast', server.dataDir)
    .replaceAll('/etc/prometheus', folder);
  execFileSync('sh', [
    '-c',
    /^sudo (install .*admin-token .*)/m.exec(manual)[1].replace('-o prometheus', '-o nobody'),
  ]);
  const file = /credentials_file: (\S+)/.exec(manual)[1];
  const token = execFileSync('setpriv', [...NOBODY, 'cat', file], { encoding: 'utf8' });
  assert.equal(token.trim(), adminToken(server));
});
