// Games in the two small caves of pockets.bd, played over real sockets.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { apiOf, newToken, play } from './client.js';
import { BINARY, startServer } from './server.js';

export const POCKETS = fileURLToPath(new URL('pockets.bd', import.meta.url));

/** Routes are words as in a replay: `r` steps right, and `L` grabs to the left. */
export const Route = { ONE_DIAMOND: 'r r r r', BOTH_DIAMONDS: 'L r r r r', SECOND_CAVE: 'r r r' };

const KEYS = { u: 'up', d: 'down', l: 'left', r: 'right' };

export const newPlayer = (name) => ({ name, token: newToken() });

/** A server with these caves, for the length of the test `t`. */
export async function servePockets(t, args = ['--caves', POCKETS]) {
  const server = await startServer({ args });
  t.after(() => server.stop());
  return server;
}

/** Runs the binary to its end, and gives `{status, stdout, stderr}`. */
export const cavecast = (...args) =>
  new Promise((resolve) => {
    execFile(BINARY, args.map(String), { timeout: 120000 }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });

export const openRoom = (server, who, fields) =>
  apiOf(server, who.token).post('api/rooms', { set: 'pockets', ...fields });

/** `who` takes a seat for the length of the test `t`. */
export async function sit(t, server, roomId, who) {
  const client = await play(server, roomId, who);
  t.after(() => client.close());
  return client;
}

export const hatched = (client) =>
  client.waitFor(
    ({ room, view }) =>
      room?.phase === 'playing' && view.boards.every((board) => board?.actors[0].pose > 0),
  );

export function tap(client, route) {
  for (const word of route.split(' ')) {
    const key = KEYS[word.toLowerCase()];
    if (word !== word.toLowerCase()) client.key('grab', 'pressed');
    client.key(key, 'pressed');
    client.key(key, 'released');
    client.key('grab', 'released');
  }
}

/** Waits for the `match` of a game that ends after this call, once it is saved or has failed. */
export async function nextResult(client) {
  await client.waitFor(({ room }) => room.phase !== 'playing');
  return client.waitFor(({ room }) => room.match?.saved !== 'pending' && room.match);
}

/** Plays the game that the client's room is about to begin, and gives its `match`. */
export async function finish(client, route) {
  await hatched(client);
  tap(client, route);
  return nextResult(client);
}

/** One whole solo game in a new room. */
export async function playSolo(t, server, who, route, fields) {
  const client = await sit(t, server, (await openRoom(server, who, fields)).id, who);
  const match = await finish(client, route);
  client.leave();
  return match;
}
