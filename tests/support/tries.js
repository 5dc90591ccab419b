// Tries in a tournament's window, on the cave of tests/server/tournament.bd.
import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { newToken, play } from './client.js';
import { BINARY, ROOT, startServer } from './server.js';
import { until } from './tournament.js';

export const DASH = { caves: [{ set: 'tournament' }] };

export const serveDash = (args = []) =>
  startServer({ args: ['--caves', path.join(ROOT, 'tests/server/tournament.bd'), ...args] });

/** Resolves with the new entrant's token. */
export async function signUp(event, name, token = newToken()) {
  await event.post('/me', { name }, token);
  return token;
}

export const reachPhase = (event, phase) =>
  until(() => event.get().then((state) => state.qualifier?.phase === phase && state));

/** Asks for a try, and resolves with its player's connection once the cave is running. */
export async function beginTry(server, event, token, fields = {}) {
  const { game } = await event.post('/me/try', fields, token);
  const client = await play(server, game.room, { token });
  await client.waitFor(() => client.room.phase === 'playing' && !client.room.paused);
  return client;
}

/** Runs to the exit or gives up, and resolves with the standing. */
export async function endTry(client, how) {
  if (how === 'clear') for (const state of ['pressed', 'held']) client.key('right', state);
  else client.send({ type: 'retry' });
  await client.waitFor(() => client.room.phase === 'result');
  client.close();
  return client.view.documents.get('standings').items[0];
}

/** Resolves with what `cavecast verify` prints, whether it passes or not. */
export async function verifyArchive(server, archive) {
  const file = path.join(server.dataDir, 'archive.json');
  await writeFile(file, JSON.stringify(archive));
  const {
    stdout,
    stderr,
    code = 0,
  } = await promisify(execFile)(BINARY, ['verify', file]).catch((error) => error);
  return { code, text: stdout + stderr };
}
