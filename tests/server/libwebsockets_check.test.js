// Which builds of libwebsockets CMake refuses.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/server.js';

const USUAL = ['LWS_WITH_LIBUV', 'LWS_WITH_TLS', 'LWS_ROLE_WS'];

/** What CMake says against it, if anything. */
function objection(version, options = USUAL) {
  const folder = mkdtempSync(path.join(tmpdir(), 'cavecast-lws-'));
  const config = options.map((name) => `#define ${name}\n`).join('');
  writeFileSync(path.join(folder, 'lws_config.h'), `${config}/* #undef LWS_WITH_MBEDTLS */\n`);
  const found = { VERSION: version, INCLUDEDIR: folder };
  const { stderr } = spawnSync('cmake', [
    ...Object.entries(found).map(([key, value]) => `-Dlibraries_libwebsockets_${key}=${value}`),
    ...['-P', path.join(ROOT, 'server/net/check_libwebsockets.cmake')],
  ]);
  rmSync(folder, { recursive: true });
  return `${stderr}`.replace(/\s+/g, ' ');
}

test('versions and builds that cannot work are refused with the reason', () => {
  for (const version of ['4.1.6', '4.3.3-75eac0c', '4.5.8']) assert.equal(objection(version), '');
  assert.match(objection('4.0.20'), /too old/);
  for (const version of ['4.4.0', '4.4.1-v4.4.1']) assert.match(objection(version), /no WebSocket/);
  assert.match(objection('4.3.5', USUAL.slice(1)), /without LWS_WITH_LIBUV/);
  assert.match(objection('5.0.0', [...USUAL, 'LWS_WITH_GNUTLS']), /needs it on OpenSSL/);
});
