// Runs the real binary on a free loopback port, with a data folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { reservePort } from './port.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = path.resolve(ROOT, process.env.CAVECAST_BUILD ?? 'build/dev');
export const BINARY = path.join(BUILD, 'cavecast');

const PATIENCE_MS = 30000;
const SANITIZER_REPORT = /Sanitizer|runtime error:/;

/** Each is called with a server that its test has finished with, and awaited before that stops. */
export const beforeStop = new Set();

export class Server {
  /** Ends with a slash. */
  url = '';
  port = 0;
  /** Everything the latest process printed, on both streams. */
  output = '';
  #command;
  #args;
  #env;
  #child = null;
  #ended;
  #killAtExit = () => this.#child?.kill('SIGKILL');

  /** With no `dataDir` it is a relay. */
  constructor(dataDir, args, env = {}) {
    this.dataDir = dataDir;
    // Without a drain, stopping never waits for a game that a test has left running.
    this.#command = dataDir ? ['serve', '--data', dataDir, '--drain-seconds', 0] : ['relay'];
    this.#args = args;
    this.#env = { ...process.env, ...env };
  }

  get pid() {
    return this.#child?.pid;
  }

  /**
   * Starts it on the same port and data, after a clean stop if it is still running. `launcher` is a
   * command that becomes the server, such as prlimit.
   */
  async restart(flags = this.#args, launcher = []) {
    await this.terminate();
    this.#args = flags;
    this.port ||= await reservePort();
    const command = [...this.#command, '--port', this.port, ...flags];
    const [program, ...args] = [...launcher, BINARY, ...command];
    const child = spawn(program, args.map(String), {
      stdio: ['ignore', 'pipe', 'pipe'],
      env: this.#env,
    });
    this.#child = child;
    this.#ended = once(child, 'close');
    process.on('exit', this.#killAtExit);
    this.output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => (this.output += text));
    }
    const url = await this.#orKill(Promise.race([printedUrl(child), this.#ended.then(() => null)]));
    if (!url) {
      await this.kill();
      throw new Error(`the server did not start:\n${this.output}`);
    }
    this.url = url.href;
  }

  /** Stops it as a crash would. The data stays. */
  async kill() {
    await this.#signal('SIGKILL');
  }

  /** Stops it cleanly, and throws if it fails to. The data stays. */
  async terminate(signal = 'SIGTERM') {
    const status = await this.#signal(signal);
    if (status !== 0) throw new Error(`the server ended with ${status}:\n${this.output}`);
  }

  /** Terminates it and removes its data. */
  async stop() {
    try {
      for (const prepare of beforeStop) await prepare(this);
      await this.terminate();
    } finally {
      if (this.dataDir) await rm(this.dataDir, { recursive: true, force: true });
    }
  }

  async #signal(signal) {
    if (!this.#child) return 0;
    this.#child.kill(signal);
    const [code, endedBy] = await this.#orKill(this.#ended);
    this.#child = null;
    process.off('exit', this.#killAtExit);
    if (SANITIZER_REPORT.test(this.output)) throw new Error(`a sanitizer report:\n${this.output}`);
    return code ?? endedBy;
  }

  /** Waits for something that the end of the process also settles. */
  #orKill(promise) {
    const timer = setTimeout(this.#killAtExit, PATIENCE_MS);
    return promise.finally(() => clearTimeout(timer));
  }
}

function printedUrl(child) {
  return new Promise((resolve) => {
    let printed = '';
    child.stdout.on('data', function look(text) {
      printed += text;
      const found = /(https?:\/\/[\w.:[\]-]+:\d+).*\n/.exec(printed);
      if (!found) return;
      child.stdout.off('data', look);
      resolve(new URL(found[1]));
    });
  });
}

/** `args` are further flags for `cavecast serve`, and `env` further variables. */
export async function startServer({ args = [], env } = {}) {
  const server = new Server(await mkdtemp(path.join(tmpdir(), 'cavecast-')), args, env);
  try {
    await server.restart();
  } catch (error) {
    await rm(server.dataDir, { recursive: true, force: true });
    throw error;
  }
  return server;
}
