import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import WebSocket from 'ws';
import { newToken, watch } from '../support/client.js';
import { Nats, linked, metricsOf, startRelay } from '../support/nats.js';
import {
  POCKETS,
  hatched,
  newPlayer,
  openRoom,
  servePockets,
  sit,
  tap,
} from '../support/pockets.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';
import { DASH, beginTry, endTry, reachPhase, signUp } from '../support/tries.js';

const DASHES = new URL('tournament.bd', import.meta.url).pathname;
const PUBLIC_URL = 'https://play.example.org/cave';

async function addRelay(t, nats, ...args) {
  const relay = await startRelay(['--nats', nats.url, ...args]);
  t.after(() => relay.stop());
  return relay;
}

const addOrigin = (t, nats) =>
  servePockets(t, [
    ...['--caves', POCKETS, '--caves', DASHES],
    ...['--nats', nats.url, '--public-url', PUBLIC_URL],
  ]);

async function startNats(t) {
  const nats = await new Nats().start();
  t.after(() => nats.kill());
  return nats;
}

async function startSite(t) {
  const nats = await startNats(t);
  const [origin, relay] = await Promise.all([addOrigin(t, nats), addRelay(t, nats)]);
  await linked(relay);
  return { nats, origin, relay };
}

async function spectate(t, server, id) {
  const viewer = await watch(server, id);
  t.after(() => viewer.close());
  return viewer;
}

async function startSolo(t, origin) {
  const who = newPlayer('Ada');
  const { id } = await openRoom(origin, who, { set: 'tournament' });
  const player = await sit(t, origin, id, who);
  await hatched(player);
  return { id, player };
}

const boardOf = (client) => client.view.boards[0];

/** Digs one more cell. That the player sees it shows that the game is running. */
async function dig(player, way) {
  const place = () => `${boardOf(player).actors[0].x},${boardOf(player).actors[0].y}`;
  const before = place();
  tap(player, way);
  await player.waitFor(() => place() !== before);
}

/** The viewer has the player's cells, and goes on getting ticks. */
async function catchesUp(viewer, player) {
  const { tick } = boardOf(player);
  const cells = (client) => boardOf(client)?.cells.join();
  await viewer.waitFor(() => cells(viewer) === cells(player) && boardOf(viewer).tick > tick + 2);
}

async function seatBoth(t, origin, event, tokens) {
  const { room } = await until(async () => (await event.get('/me', tokens[0])).game);
  const [player] = await Promise.all(tokens.map((token) => sit(t, origin, room, { token })));
  await hatched(player);
  return player;
}

async function startMatch(t, origin, settings) {
  const event = await createTournament(origin, { caves: [{ set: 'tournament' }], ...settings });
  const { added } = await event.post('/entrants', { names: 'Ada\nGrace' });
  const tokens = added.map(({ token }) => token);
  await event.post('/start');
  return { event, tokens, player: await seatBoth(t, origin, event, tokens) };
}

test('relays show a game, and their viewers add up', async (t) => {
  const { nats, origin, relay } = await startSite(t);
  const second = await addRelay(t, nats, '--workers', '2');
  const { id, player } = await startSolo(t, origin);
  const viewers = [];
  for (const server of [origin, relay, relay, second]) viewers.push(await spectate(t, server, id));
  await dig(player, 'd');
  for (const viewer of viewers) {
    await catchesUp(viewer, player);
    await viewer.waitFor(({ view }) => view.documents.get('presence').viewers === 4);
    assert.deepEqual(viewer.desyncs, []);
  }
  assert.equal((await metricsOf(relay)).spectators, 2);
  assert.equal((await metricsOf(origin)).viewers, 4);
  await second.kill();
  await player.waitFor(({ view }) => view.documents.get('presence').viewers === 3);
  player.leave();
  await viewers[1].waitFor(({ closeReason }) => closeReason?.code === 4004);
  for (const missing of ['nosuchroom', '*', 'a.>']) {
    assert.equal((await spectate(t, relay, missing)).closeReason.code, 4004);
  }
});

test('a relay answers public requests, and refers everything else to the origin', async (t) => {
  const { origin, relay } = await startSite(t);
  for (const route of ['api/sets?limit=1', 'api/caves?limit=200', 'api/matches', 'api/rooms/no']) {
    assert.deepEqual(await request(relay, 'GET', route), await request(origin, 'GET', route));
  }
  assert.deepEqual(await ask(relay, 'GET', 'api/role'), { relay: true, origin: `${PUBLIC_URL}/` });
  assert.deepEqual(await ask(origin, 'GET', 'api/role'), { relay: false });
  const permalink = await fetch(new URL(`c/${'a'.repeat(32)}`, relay.url));
  assert.match(permalink.headers.get('content-type'), /^text\/html/);
  assert.match(await permalink.text(), /There is no such cave/);
  const card = Buffer.from(await (await fetch(new URL('card.png', relay.url))).arrayBuffer());
  assert.equal(card.toString('latin1', 1, 4), 'PNG');
  const token = adminToken(origin);
  assert.equal((await request(relay, 'GET', 'api/admin/status', { token })).status, 401);
  // With no body, since fetch repeats a request that gets 421, and Node 18 cannot repeat a body.
  const refused = await request(relay, 'POST', 'api/rooms', { token: newToken() });
  assert.equal(refused.status, 421);
  assert.ok(refused.json.error.includes(PUBLIC_URL));
  assert.ok((await sit(t, relay, 'any', {})).closeReason.message.includes(PUBLIC_URL));
});

test('an answer is shared while it is fresh, and then renewed', async (t) => {
  const { origin, relay } = await startSite(t);
  const listed = async () => (await ask(relay, 'GET', 'api/tournaments')).total;
  // Each one is opened just before a question, which only a shared answer can fail to show.
  let opened = 0;
  await until(async () => {
    await createTournament(origin);
    return (await listed()) < ++opened;
  });
  await until(async () => (await listed()) === opened);
});

test('nothing on a relay is ahead of the delay, even with a caster’s token', async (t) => {
  const { origin, relay } = await startSite(t);
  const { event } = await startMatch(t, origin, { delay_s: 300 });
  const { token } = await event.post('/casters', { name: 'Cass' });
  const answerOf = async (server) => {
    const socket = new WebSocket(`${server.url}ws/watch/t-${event.id}-g1?caster=${token}`);
    const [, isBinary] = await once(socket, 'message');
    socket.terminate();
    return isBinary ? 'feed' : 'refusal';
  };
  assert.deepEqual([await answerOf(origin), await answerOf(relay)], ['feed', 'refusal']);
  assert.equal((await spectate(t, relay, `t-${event.id}-g1`)).state, 'gone');
  assert.equal((await request(relay, 'GET', `${event.route}/live`, { token })).status, 403);
  assert.deepEqual((await ask(relay, 'GET', event.route)).games, []);
  assert.ok(!(origin.output + relay.output).includes(token));
});

test('a relay keeps a premiere secret, and then airs it', async (t) => {
  const { origin, relay } = await startSite(t);
  const premiere = { format: 'premiere', qualifier_s: 3600, air_after_s: 3600, rest_s: 600 };
  const event = await createTournament(origin, { ...premiere, ...DASH });
  const [token] = [await signUp(event, 'Ada'), await signUp(event, 'Absent')];
  await event.post('/start');
  await reachPhase(event, 'open');
  const runner = await beginTry(origin, event, token);
  for (const id of [runner.room.id, `t-${event.id}-g1`])
    assert.equal((await spectate(t, relay, id)).state, 'gone');
  const run = await endTry(runner, 'clear');
  await event.post('/window', { seconds: 0 });
  await reachPhase(event, 'sealed');
  for (const rest of ['', '/log', '/standings', '/archive', '/games/1'])
    assert.doesNotMatch((await request(relay, 'GET', event.route + rest)).text, /time_ms/, rest);

  const viewer = await spectate(t, relay, `t-${event.id}-stream`);
  await event.post('/window', { seconds: 0 });
  const exited = ({ status }) => status === 'exited';
  const aired = await viewer.waitFor(({ view }) =>
    view.documents.get('standings')?.items.find(exited),
  );
  assert.deepEqual([aired.name, aired.time_ms, viewer.desyncs], ['Ada', run.time_ms, []]);
});

test('viewers outlast the relay, NATS and the origin, killed in turn in mid-match', async (t) => {
  const { nats, origin, relay } = await startSite(t);
  const { event, player } = await startMatch(t, origin);
  const viewer = await spectate(t, relay, `t-${event.id}-g1`);
  const bracket = await spectate(t, relay, `t-${event.id}`);
  const tv = await spectate(t, relay, 'tv');

  await relay.kill();
  await dig(player, 'd');
  await relay.restart();
  await catchesUp(viewer, player);

  await nats.kill();
  await dig(player, 'd');
  await until(async () => (await request(relay, 'GET', 'healthz')).status === 503);
  await nats.start();
  await catchesUp(viewer, player);

  nats.freeze();
  await dig(player, 'r');
  await nats.kill();
  await nats.start();
  await catchesUp(viewer, player);

  await origin.kill();
  await origin.restart();
  await player.waitFor(({ room }) => room?.resume);
  await player.waitFor(({ room }) => !room.paused);
  // The kill may have undone the hatching or any dig, and this way is open from wherever he is.
  await hatched(player);
  await dig(player, 'r');
  await catchesUp(viewer, player);
  assert.equal(bracket.view.documents.get('games').items[0].game, 1);
  await new Promise((resolve) => tv.view.on('delta', resolve));
});

test('play needs no NATS, and relays join in once it is there', async (t) => {
  const nats = await startNats(t);
  await nats.kill();
  const [origin, relay] = await Promise.all([addOrigin(t, nats), addRelay(t, nats)]);
  const { id, player } = await startSolo(t, origin);
  const viewer = spectate(t, relay, id);
  await dig(player, 'd');
  assert.equal((await metricsOf(origin)).nats_connected, 0);
  assert.equal((await request(relay, 'GET', 'api/rooms')).status, 503);
  await nats.start();
  await catchesUp(await viewer, player);
  assert.equal((await metricsOf(origin)).nats_connected, 1);
});
