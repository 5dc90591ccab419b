import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { BINARY, startServer } from '../support/server.js';

const run = (...args) => spawnSync(BINARY, args, { encoding: 'utf8', timeout: 30000 });

test('--version and --help work, for every command', () => {
  assert.match(run('--version').stdout, /^cavecast \d+\.\d+\.\d+\n$/);
  const commands = [...run('--help').stdout.matchAll(/^ {2}(\w+) /gm)].map((found) => found[1]);
  assert.ok(commands.includes('serve'));
  for (const command of commands) {
    const { status, stdout } = run(command, '--help');
    assert.equal(status, 0);
    assert.ok(stdout.startsWith(`Usage: cavecast ${command}`));
  }
});

test('a bad command line gives one clear line', () => {
  for (const [args, status, expected] of [
    [['fly'], 2, /unknown command "fly"/],
    [['serve', '--prot', '1'], 2, /unknown flag --prot/],
    [['serve', '--port'], 2, /--port needs a value/],
    [['serve', '--port=70000'], 2, /from 0 to 65535, not "70000"/],
    [['serve', '--no-chat=1'], 2, /takes no value/],
    [['serve', 'extra'], 2, /unexpected argument "extra"/],
    [['verify'], 2, /verify needs FILE/],
    [['serve', '--port', '0', '--caves', 'no-such-folder'], 1, /no-such-folder: No such file/],
  ]) {
    const result = run(...args);
    assert.equal(result.status, status);
    assert.match(result.stderr, /^cavecast: .*\n$/);
    assert.match(result.stderr, expected);
  }
});

test('--port 0 takes a free port, and prints it', async (t) => {
  const server = await startServer({ args: ['--port', 0] });
  t.after(() => server.stop());
  assert.notEqual(Number(new URL(server.url).port), server.port);
  assert.equal((await fetch(server.url)).status, 200);
});
