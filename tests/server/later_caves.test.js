// A cave with later elements, through everything that a server does with a cave.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { Element as E } from '../../web_client/games/caves/later/numbers.js';
import { View } from '../../web_client/wire/view.js';
import { apiOf, newToken, watch } from '../support/client.js';
import { solveDraft, winRoom } from '../support/drafts.js';
import { Nats, linked, startRelay } from '../support/nats.js';
import {
  cavecast,
  finish,
  hatched,
  newPlayer,
  openRoom,
  playSolo,
  servePockets,
  sit,
  tap,
} from '../support/pockets.js';
import { createTournament, until } from '../support/tournament.js';

const FILE = new URL('later.bd', import.meta.url).pathname;
const ROUTE = 'r r r r r';
const [KEY, DOOR, EATABLE] = [10, 11, 13];
const KEYS_HELD = 3;

const serve = (t, ...args) => servePockets(t, ['--caves', FILE, ...args]);
const cellsOf = (text) => [...text].map((character) => character.charCodeAt(0) - 48);

async function assertVerifies(server, route, name) {
  const file = path.join(server.dataDir, name);
  await writeFile(file, await apiOf(server).bytes(route));
  const { status, stdout, stderr } = await cavecast('verify', file);
  assert.equal(status, 0, stdout + stderr);
}

test('a cave object gives look-alikes as its grid, and gives no disguise away', async (t) => {
  const cave = await apiOf(await serve(t)).get('api/sets/later/caves/1');
  const at = (text) => [KEY, DOOR, EATABLE].map((cell) => cellsOf(text)[cell]);
  assert.deepEqual(at(cave.grid), [E.DIAMOND, E.GRAVESTONE, E.WALL]);
  assert.deepEqual(at(cave.details), [E.KEY_1, E.DOOR_1, E.WALL]);
  assert.deepEqual(cave.unusual, [
    E.FLYING_DIAMOND,
    E.COW_LEFT,
    E.KEY_1,
    E.DOOR_1,
    E.SKELETON,
    E.TELEPORTER,
  ]);
  assert.match(cave.bot_warning, /teleporters/);
});

test('a game is stored, verified, replayed and taken over with the key in hand', async (t) => {
  const server = await serve(t);
  const ada = newPlayer('Ada');
  const { id } = await playSolo(t, server, ada, ROUTE, { set: 'later' });
  await assertVerifies(server, `api/matches/${id}/replay`, 'match.json');
  await assertVerifies(server, `api/matches/${id}/replay.bd`, 'match.bd');

  const replay = new View();
  let keyHeldMs;
  replay.on('delta', ({ board }) => {
    if (board.extras[KEYS_HELD] === 1) keyHeldMs ??= board.timeMs;
  });
  replay.applyMessage(new Uint8Array(await apiOf(server).bytes(`api/matches/${id}/feed`)));
  const room = await openRoom(server, ada, {
    set: 'later',
    take_over: { match: id, time_ms: keyHeldMs },
  });
  const heir = await sit(t, server, room.id, ada);
  await heir.waitFor(({ view }) => view.boards[0]?.extras[KEYS_HELD] === 1);
  heir.send({ type: 'pause', paused: false });
  await finish(heir, 'r r r r');
  assert.equal(heir.view.documents.get('standings').items[0].status, 'exited');
});

test('a tournament race reaches a late viewer of a relay with its details', async (t) => {
  const nats = await new Nats().start();
  t.after(() => nats.kill());
  const origin = await serve(t, '--nats', nats.url);
  const relay = await startRelay(['--nats', nats.url]);
  t.after(() => relay.stop());
  await linked(relay);

  const event = await createTournament(origin, { caves: [{ set: 'later' }] });
  const { added } = await event.post('/entrants', { names: 'Ada\nGrace' });
  await event.post('/start');
  const { room } = await until(async () => (await event.get('/me', added[0].token)).game);
  const players = await Promise.all(added.map(({ token }) => sit(t, origin, room, { token })));
  await Promise.all(players.map(hatched));
  const hasKey = ({ view }) => view.boards.some((board) => board?.extras[KEYS_HELD] === 1);
  tap(players[0], 'r');
  await players[0].waitFor(hasKey);

  const viewer = await watch(relay, `t-${event.id}-g1`);
  t.after(() => viewer.close());
  await viewer.waitFor(hasKey);
  assert.deepEqual(
    viewer.view.boards.map(({ details }) => details[DOOR]),
    [E.DOOR_1, E.DOOR_1],
  );
  tap(players[0], 'r r r r');
  tap(players[1], ROUTE);
  const { id } = await until(async () => (await apiOf(origin).get('api/matches')).items[0]);
  await assertVerifies(origin, `api/matches/${id}/replay`, 'race.json');
  assert.deepEqual(viewer.desyncs, []);
});

test('it is imported, solved, published, and the same cave after a restart', async (t) => {
  const server = await serve(t);
  const token = newToken();
  const api = apiOf(server, token);
  const { stdout: body } = await cavecast('convert', FILE, '-');
  const headers = { authorization: `Bearer ${token}` };
  const imported = await fetch(`${server.url}api/editor/import`, { method: 'POST', body, headers });
  const { draft } = await imported.json();
  assert.equal(cellsOf(draft.grid)[EATABLE], E.EATABLE_WALL);
  assert.deepEqual((await api.post('api/editor/check', { draft })).problems, []);

  const solve = await solveDraft(api, draft);
  const { set, number } = await api.post('api/published', { draft, name: 'Ada', solve });
  await server.kill();
  await server.restart();
  const published = await api.get(`api/sets/${set}/caves/${number}`);
  assert.equal(published.key, (await api.get('api/sets/later/caves/1')).key);
  const match = await winRoom(server, await api.post('api/rooms', { set, cave: number }), token);
  assert.equal((await api.get(`api/matches/${match}`)).seats[0].status, 'exited');
});
