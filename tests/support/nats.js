// Debian's nats-server on a free loopback port, and relays that use it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { reservePort } from './port.js';
import { Server } from './server.js';
import { request, until } from './tournament.js';

export class Nats {
  port = 0;
  #args;
  #child = null;
  #killAtExit = () => this.#child?.kill('SIGKILL');

  constructor(args = []) {
    this.#args = args;
  }

  get url() {
    return `nats://127.0.0.1:${this.port}`;
  }

  /** On the same port as before. */
  async start() {
    this.port ||= await reservePort();
    const args = ['--addr', '127.0.0.1', '--port', `${this.port}`, ...this.#args];
    const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
    const child = spawn('nats-server', args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
    await once(child, 'spawn');
    this.#child = child;
    process.on('exit', this.#killAtExit);
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    await until(() => log.includes('Server is ready') || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(`nats-server did not start:\n${log}`);
    return this;
  }

  /** Leaves its connections open and unanswered, as a cut cable would. */
  freeze() {
    this.#child.kill('SIGSTOP');
  }

  async kill() {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'close');
    this.#child = null;
    process.off('exit', this.#killAtExit);
  }
}

/** Like startServer. It may not have heard its origin yet: see `linked`. */
export async function startRelay(args) {
  const relay = new Server(null, args);
  await relay.restart();
  return relay;
}

export const linked = (relay) =>
  until(async () => (await request(relay, 'GET', 'healthz')).status === 200);

/** The samples of /metrics by name, without their prefix. */
export async function metricsOf(server, token) {
  const { text } = await request(server, 'GET', 'metrics', { token });
  const samples = [...text.matchAll(/^cavecast_(\S+) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
}
