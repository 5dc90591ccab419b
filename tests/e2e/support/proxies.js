// The proxy recipes of docs/ on loopback, serving a cavecast server under a sub-path.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram } from './browser.js';

const readDoc = (name) => readFile(new URL(`../../../docs/${name}`, import.meta.url), 'utf8');
const TEMP_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

/** Beside the recipe is what sites often have: a rule for every script and style. */
const nginxConfiguration = async (port, upstream) => `
daemon off;
master_process off;
pid nginx.pid;
${/```nginx\n([^`]*)```/.exec(await readDoc('hosting.md'))[1]}
http {
  access_log off;
  ${TEMP_PATHS.map((name) => `${name}_temp_path ${name};`).join(' ')}
  server {
    listen 127.0.0.1:${port};
    location / { return 404; }
    location ~* \\.(js|css)$ { return 404; }
    ${(await readDoc('nginx.conf')).replace('127.0.0.1:8080', upstream)}
  }
}`;

const caddyConfiguration = async (port, upstream) => `{
  admin off
  auto_https off
  default_bind 127.0.0.1
  log {
    level fatal
  }
}
${(await readDoc('Caddyfile'))
  .replace('caves.example.org', `http://127.0.0.1:${port}`)
  .replace('127.0.0.1:8080', upstream)}`;

/** Neither proxy can say which port it took for 0. */
async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function startProxy(t, server, program, args, configure) {
  const folder = await mkdtemp(path.join(tmpdir(), `cavecast-${program}-`));
  const port = await freePort();
  await writeFile(path.join(folder, 'config'), await configure(port, new URL(server.url).host));
  const proxy = spawn(findProgram(program), args.split(' '), {
    cwd: folder,
    env: { HOME: folder },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = once(proxy, 'close');
  t.after(async () => {
    proxy.kill('SIGKILL');
    await ended;
    await rm(folder, { recursive: true });
  });
  const url = `http://127.0.0.1:${port}/games/cave/`;
  while (!(await fetch(`${url}healthz`).catch(() => null))) {
    if (proxy.exitCode !== null) throw new Error(`${program} did not start`);
    await sleep(20);
  }
  return url;
}

/** Runs for the length of the test `t`. Returns the URL of the server's pages through it. */
export const startNginx = (t, server) =>
  startProxy(t, server, 'nginx', '-p . -c config -e stderr', nginxConfiguration);

export const startCaddy = (t, server) =>
  startProxy(t, server, 'caddy', 'run --adapter caddyfile --config config', caddyConfiguration);
