// The system's Firefox, driven over WebDriver BiDi: Playwright needs a patched build of its own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import WebSocket from 'ws';
import { findProgram } from './browser.js';

const PATIENCE_MS = 60000;

/** WebDriver's codes for keys that print nothing. */
export const KEYS = { left: '\uE012', up: '\uE013', right: '\uE014', down: '\uE015' };

/** Without DNS, Firefox still reaches loopback, and calls none of its maker's services. */
const PREFERENCES = 'user_pref("network.dns.disabled", true);\n';

async function launch(t) {
  const home = await mkdtemp(path.join(tmpdir(), 'cavecast-firefox-'));
  await writeFile(path.join(home, 'user.js'), PREFERENCES);
  const args = ['--headless', '--no-remote', '--profile', home, '--remote-debugging-port', '0'];
  const child = spawn(process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox'), args, {
    env: { ...process.env, HOME: home },
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true, // its own process group, so that its helpers end with it
  });
  const ended = once(child, 'exit');
  t.after(async () => {
    if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  });
  for await (const line of createInterface(child.stderr)) {
    const [, url] = /WebDriver BiDi listening on (\S+)/.exec(line) ?? [];
    if (!url) continue;
    child.stderr.resume();
    return url;
  }
  assert.fail('Firefox did not start');
}

/** Gives a function that sends a command and waits for its result. Console errors go to `errors`. */
async function connect(url, errors) {
  const socket = new WebSocket(`${url}/session`).on('error', () => {});
  const answers = new EventEmitter();
  let lastId = 0;
  socket.on('message', (text) => {
    const message = JSON.parse(text);
    if (message.id) answers.emit(String(message.id), message);
    else if (message.params.level === 'error') errors.push(message.params.text);
  });
  await once(socket, 'open');
  return async (method, params) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    const [answer] = await once(answers, String(id), { signal: AbortSignal.timeout(PATIENCE_MS) });
    assert.equal(answer.type, 'success', `${method}: ${answer.message}`);
    return answer.result;
  };
}

/** Opens `url` for the length of the test `t`. */
export async function openFirefox(t, url) {
  const errors = [];
  const send = await connect(await launch(t), errors);
  await send('session.new', { capabilities: {} });
  await send('session.subscribe', { events: ['log.entryAdded'] });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  await send('browsingContext.navigate', { context, url, wait: 'complete' });

  /** Arguments and the result travel as JSON. */
  async function evaluate(run, argument) {
    const expression = `(async () => JSON.stringify(await (${run})(${JSON.stringify(argument)}) ?? null))()`;
    const answer = await send('script.evaluate', {
      expression,
      target: { context },
      awaitPromise: true,
    });
    assert.equal(answer.type, 'success', answer.exceptionDetails?.text);
    return JSON.parse(answer.result.value);
  }

  const perform = (source) => send('input.performActions', { context, actions: [source] });

  return {
    errors,
    evaluate,
    /** Gives the first truthy result of `condition`. */
    waitFor: (condition) =>
      evaluate(`async () => {
        for (let result; ; await new Promise((later) => setTimeout(later, 50)))
          if ((result = (${condition})())) return result;
      }`),
    press: (value) =>
      perform({
        type: 'key',
        id: 'keys',
        actions: ['keyDown', 'keyUp'].map((type) => ({ type, value })),
      }),
    click: ({ x, y }) =>
      perform({
        type: 'pointer',
        id: 'mouse',
        actions: [
          { type: 'pointerMove', x: Math.round(x), y: Math.round(y) },
          ...['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })),
        ],
      }),
  };
}
