// nginx on loopback, serving a cavecast server under a sub-path and nothing else.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from './browser.js';

const SHIPPED = await readFile(new URL('../../../docs/nginx.conf', import.meta.url), 'utf8');
const TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

const configuration = (port, upstream) => `
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
  access_log off;
  ${TEMP_PATHS.map((name) => `${name}_temp_path ${name};`).join(' ')}
  server {
    listen 127.0.0.1:${port};
    location / { return 404; }
    ${SHIPPED.replace('http://127.0.0.1:8080/', upstream)}
  }
}`;

/** nginx cannot listen on port 0. */
async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Runs for the length of the test `t`. Returns the URL of the server's pages through it. */
export async function startNginx(t, server) {
  const folder = await mkdtemp(path.join(tmpdir(), 'cavecast-nginx-'));
  const port = await freePort();
  await writeFile(path.join(folder, 'nginx.conf'), configuration(port, server.url));
  const nginx = spawn(findProgram('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = once(nginx, 'close');
  t.after(async () => {
    nginx.kill();
    await ended;
    await rm(folder, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}/games/cave/`;
  while (!(await fetch(`${url}healthz`).catch(() => null))) {
    if (nginx.exitCode !== null) throw new Error('nginx did not start');
    await sleep(20);
  }
  return url;
}
