// docs/examples, which are written from the docs, against the browser's own client.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { Counter, Element, PlayerCounter } from '../../web_client/games/caves/numbers.js';
import { apiOf } from '../support/client.js';
import { newPlayer, hatched, openRoom, servePockets, sit, tap } from '../support/pockets.js';
import { ROOT } from '../support/server.js';

const EXAMPLE = path.join(ROOT, 'docs/examples/spectator.js');
const ENV = { ...process.env, NODE_PATH: path.join(ROOT, 'tests/node_modules') };
const GLYPHS = /GLYPHS = '(.*)'/.exec(readFileSync(EXAMPLE, 'utf8'))[1];

/** Runs the example. The result waits until a picture is the last that it has drawn. */
function spectate(t, server, roomId) {
  const child = spawn(
    process.execPath,
    [EXAMPLE, `ws://127.0.0.1:${server.port}/ws/watch/${roomId}`],
    {
      env: ENV,
      stdio: ['ignore', 'pipe', 'inherit'],
      timeout: 30000,
    },
  );
  t.after(() => child.kill());
  const chunks = child.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
  let printed = '';
  return async function shows(picture) {
    while (!printed.endsWith(picture)) {
      const { value, done } = await chunks.next();
      assert.ok(!done, `wanted:\n${picture}but the last was:\n${printed.slice(-picture.length)}`);
      printed += value;
    }
  };
}

const scoreOf = ({ view }) => view.boards[0].counters[Counter.PLAYERS + PlayerCounter.SCORE];

async function pausedPicture(client) {
  client.send({ type: 'pause', paused: true });
  await client.waitFor(({ room }) => room.paused);
  const { tick, width, cells } = client.view.boards[0];
  const glyphs = Array.from(cells, (cell) => GLYPHS[cell] ?? '*').join('');
  const rows = glyphs.match(new RegExp(`.{${width}}`, 'g')).join('\n');
  return `solo, playing  tick ${tick}  score ${scoreOf(client)}\n${rows}\n`;
}

test('the example draws elements with their map characters', () => {
  const { STEEL, BOULDER, DIAMOND, SLIME, PLAYER, EXIT } = Element;
  assert.equal(
    [STEEL, BOULDER, DIAMOND, SLIME, PLAYER, EXIT].map((e) => GLYPHS[e]).join(''),
    'Wrds@X',
  );
  assert.equal(GLYPHS.length, Element.EXPLOSION_1);
});

test('the example shows the board and score that the real client has', async (t) => {
  const server = await servePockets(t);
  const ada = newPlayer('Ada');
  const { id } = await openRoom(server, ada);
  const client = await sit(t, server, id, ada);
  await hatched(client);
  const shows = spectate(t, server, id);
  await shows(await pausedPicture(client));

  // From here on it has only deltas to go by.
  client.send({ type: 'pause', paused: false });
  await client.waitFor(({ room }) => !room.paused);
  tap(client, 'L r r');
  await client.waitFor(() => scoreOf(client) === 20);
  const picture = await pausedPicture(client);
  await shows(picture);
  await spectate(t, server, id)(picture);
});

test('the example bot clears a cave, and is ranked as a program', async (t) => {
  const server = await servePockets(t);
  const command = [path.join(ROOT, 'docs/examples/bot.js'), server.url, 'pockets', '1'];
  const { stdout } = await promisify(execFile)(process.execPath, command, {
    env: ENV,
    timeout: 30000,
  });
  assert.equal(stdout, 'exited with 20 points, match 1\n');
  const { items } = await apiOf(server).get('api/leaderboards/programs');
  assert.deepEqual(
    items.map(({ name, caves }) => [name, caves]),
    [['Example bot', 1]],
  );
});
