// The browser's own connection and keys against a real room, through a link with a delay, all on
// one fake clock. The room runs in tests/bench/fake_time_server.c.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createKeys } from '../../web_client/engine/input/keys.js';
import { KeyInputs } from '../../web_client/games/caves/key_inputs.js';
import { AheadConnection } from '../../web_client/net/ahead/connection.js';
import { FORECAST_KIND } from '../../web_client/wire/forecast.js';
import { View } from '../../web_client/wire/view.js';
import { FakeClock } from './fake_clock.js';
import { BUILD } from './server.js';

export const TAP_MS = 110;

/** Numbers from 0 to 1 that are the same in every run. */
export function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Talks through named pipes, which unlike a child's own can be read without returning to the loop. */
export class FakeTimeServer {
  clock = new FakeClock();
  /** Is given each line of output as its kind and the rest. */
  onOutput = () => {};
  #commands;
  #answers;
  #chunk = Buffer.alloc(1 << 16);
  #cancelWakeup = () => {};

  constructor() {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cavecast-link-'));
    const [input, output] = ['in', 'out'].map((name) => path.join(folder, name));
    execFileSync('mkfifo', [input, output]);
    const program = path.join(BUILD, 'bench_fake_time_server');
    spawn('sh', ['-c', 'exec "$0" <"$1" >"$2"', program, input, output], { stdio: 'inherit' });
    this.#commands = fs.openSync(input, 'w');
    this.#answers = fs.openSync(output, 'r');
    fs.rmSync(folder, { recursive: true });
  }

  close() {
    this.#cancelWakeup();
    fs.closeSync(this.#commands);
    while (fs.readSync(this.#answers, this.#chunk) > 0);
    fs.closeSync(this.#answers);
  }

  /** Brings the server's time up to the clock's, and then runs the command if there is one. */
  run(command = '') {
    const nextMs = this.#exchange(`${this.clock.now()} ${command}`);
    this.#cancelWakeup();
    this.#cancelWakeup = this.clock.after(nextMs - this.clock.now(), () => this.run());
  }

  replaysIn(file) {
    const replays = [];
    this.onOutput = (_, json) => replays.push({ file, ...JSON.parse(json) });
    this.run(`replays ${file}`);
    return replays;
  }

  #exchange(command) {
    fs.writeSync(this.#commands, `${command}\n`);
    let text = '';
    while (!/next \d+\n$/.test(text.slice(-32))) {
      const size = fs.readSync(this.#answers, this.#chunk);
      if (size === 0) throw new Error(`the server ended at: ${command}`);
      text += this.#chunk.toString('utf8', 0, size);
    }
    const lines = text.trimEnd().split('\n');
    const nextMs = Number(lines.pop().slice('next '.length));
    for (const line of lines) {
      const [kind] = line.split(' ', 1);
      this.onOutput(kind, line.slice(kind.length + 1));
    }
    return nextMs;
  }
}

/** One direction of a socket. Like TCP, it never lets a message overtake the one before. */
class Lane {
  #game;
  #clearMs = 0;
  stalledUntilMs = 0;

  constructor(game) {
    this.#game = game;
  }

  carry(deliver) {
    const { clock, tripMs, jitterMs, random } = this.#game;
    const delayMs = Math.max(0, (tripMs + jitterMs * (2 * random() - 1)) / 2);
    this.#clearMs = Math.max(this.#clearMs, this.stalledUntilMs, Math.round(clock.now() + delayMs));
    clock.after(this.#clearMs - clock.now(), deliver);
  }
}

/** A player in a fresh room. `tripMs` and `jitterMs`, by which a trip varies either way, may change. */
export class SimulatedGame {
  /** The feed as it leaves the server. */
  truth = new View();
  page = Object.assign(new EventTarget(), { baseURI: 'http://localhost/', hidden: false });
  up = new Lane(this);
  down = new Lane(this);
  forecasts = { count: 0, bytes: 0 };
  /** How far the browser's clock has fallen behind. */
  sleptMs = 0;
  #server;
  #socket = null;

  constructor(server, { tripMs, jitterMs = 20, ...room }) {
    const { rules = 'solo', seed = 1, level = 1, cave = 1, rivals = '-', file = '-' } = room;
    Object.assign(this, { tripMs, jitterMs, clock: server.clock, random: seededRandom(seed) });
    this.#server = server;
    server.onOutput = () => {};
    server.run(`open ${rules} ${seed} ${level} ${cave} ${rivals} ${file}`);
    server.onOutput = (kind, rest) => this.#fromServer(kind, rest);

    const { page, random } = this;
    const clock = {
      now: () => this.clock.now() - this.sleptMs,
      after: (...timer) => this.clock.after(...timer),
    };
    const options = { clock, page, random, openSocket: () => this.#openSocket() };
    this.connection = new AheadConnection('r', { token: 't'.repeat(32), name: 'Far' }, options);
    this.view = this.connection.view;
    this.connection.inputs = this.inputs = new KeyInputs(() => clock.now());
    this.keys = createKeys(this.inputs, () => TAP_MS);
  }

  get isOver() {
    return this.view.documents.get('room')?.phase === 'over';
  }

  runUntil(condition, limitMs = 3600_000) {
    for (const endMs = this.clock.now() + limitMs; !condition(); this.clock.advance(5)) {
      if (this.clock.now() > endMs) throw new Error(`timed out waiting for ${condition}`);
    }
  }

  /** Holds a key for that long, and lets the time pass. */
  press(key, durationMs) {
    this.keys.set(key, key);
    this.clock.advance(durationMs);
    this.keys.set(key, null);
  }

  /** Nothing gets through those lanes for that long. */
  stall(durationMs, lanes = [this.up, this.down]) {
    for (const lane of lanes) lane.stalledUntilMs = this.clock.now() + durationMs;
  }

  /** Ends the socket, and loses whatever is on its way. */
  cut() {
    const socket = this.#socket;
    this.#socket = null;
    this.#server.run('drop');
    socket?.onclose?.({ code: 1006 });
  }

  close() {
    this.connection.close();
    this.cut();
  }

  #openSocket() {
    const socket = { OPEN: 1, readyState: 0, close() {} };
    socket.send = (text) => this.up.carry(() => this.#socket === socket && this.#fromClient(text));
    this.#socket = socket;
    this.clock.after(this.tripMs, () => Object.assign(socket, { readyState: 1 }).onopen?.());
    return socket;
  }

  #fromClient(text) {
    const { type, id } = JSON.parse(text);
    if (type === 'ping') this.#fromServer('text', JSON.stringify({ type: 'pong', id }));
    else this.#server.run(`say ${text}`);
  }

  #fromServer(kind, rest) {
    if (kind === 'closed') throw new Error(`the server closed the socket: ${rest}`);
    const data = kind === 'text' ? rest : new Uint8Array(Buffer.from(rest, 'hex'));
    if (kind === 'binary' && (data[0] & 15) === FORECAST_KIND) {
      this.forecasts.count++;
      this.forecasts.bytes += data.length;
    } else if (kind === 'binary') {
      this.truth.applyMessage(data);
    }
    const socket = this.#socket;
    this.down.carry(() => this.#socket === socket && socket?.onmessage?.({ data }));
  }
}

/** Everything of a board that can be seen, as text. */
export const pictureOf = ({ cells, details = [], actors, counters, extras, nextTickMs }) =>
  Buffer.from(cells).toString('latin1') +
  Buffer.from(details).toString('latin1') +
  JSON.stringify([actors, counters, extras, nextTickMs]);

/** Calls `listener` with each tick of the board, or replacement of it, that a View shows. */
export function onTicks(view, listener, index = 0) {
  for (const name of ['delta', 'keyframe']) {
    view.on(name, (tick) => tick.board.index === index && listener(tick));
  }
}
