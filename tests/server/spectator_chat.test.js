// The spectators' chat and reactions, and a tournament on the TV.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { appoint } from '../support/accounts.js';
import { apiOf, newToken, watch } from '../support/client.js';
import { Nats, linked, startRelay } from '../support/nats.js';
import { hatched, newPlayer, openRoom, sit } from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { adminToken, createTournament, until } from '../support/tournament.js';

const DASHES = new URL('tournament.bd', import.meta.url).pathname;

let nats, origin, relay, host;
before(async () => {
  nats = await new Nats().start();
  const shared = ['--nats', nats.url, '--trust-proxy'];
  [origin, relay] = await Promise.all([
    startServer({ args: ['--caves', DASHES, ...shared] }),
    startRelay(shared),
  ]);
  host = apiOf(origin, adminToken(origin));
  await linked(relay);
});
after(async () => {
  await Promise.all([origin?.stop(), relay?.stop()]);
  await nats?.kill();
});

/** Gathers the chat's notes. */
function gather(client) {
  const notes = [];
  client.view.on('note', ({ topic, value }) => topic === 'spectators' && notes.push(value));
  const all = (key) => notes.flatMap((note) => note[key] ?? []);
  const texts = () => all('lines').map(({ text }) => text);
  const hears = (text) => until(() => texts().includes(text));
  return { client, notes, all, texts, hears };
}

async function listen(t, server, id) {
  const client = await watch(server, id);
  t.after(() => client.close());
  return gather(client);
}

async function post(server, path, body, { token = newToken(), address } = {}) {
  const headers = { authorization: `Bearer ${token}` };
  if (address) headers['x-forwarded-for'] = address;
  const options = { method: 'POST', headers, body: JSON.stringify(body) };
  const response = await fetch(`${server.url}api/${path}`, options);
  return { status: response.status, ...(await response.json()) };
}

const say = (server, id, text, who) =>
  post(server, `chats/${id}/lines`, { text, name: 'Fan' }, who);
const recent = async (id) =>
  (await apiOf(origin).get(`api/chats/${id}`)).lines.map(({ text }) => text);

async function startRoom(t, visibility = 'unlisted') {
  const who = newPlayer('Ada');
  const { id } = await openRoom(origin, who, { set: 'tournament', visibility });
  return { id, who, player: await sit(t, origin, id, who) };
}

async function startEvent(t, settings) {
  const event = await createTournament(origin, { caves: [{ set: 'tournament' }], ...settings });
  const { added } = await event.post('/entrants', { names: 'Ada\nGrace' });
  const { token: caster } = await event.post('/casters', { name: 'Caster' });
  await event.post('/start');
  t.after(() => host.delete(event.route).catch(() => {}));
  return { event, chat: `t-${event.id}`, caster, tokens: added.map(({ token }) => token) };
}

describe('on one site', { concurrency: true }, () => {
  test('spectators talk through relays, and the players hear nothing', async (t) => {
    const { id, who, player } = await startRoom(t);
    const seated = gather(player);
    const plain = await listen(t, origin, id);
    const viewers = [await listen(t, origin, `${id}-chat`), await listen(t, relay, `${id}-chat`)];
    assert.equal((await say(origin, id, ' <b>near</b> ')).status, 200);
    const far = await say(relay, id, 'far');
    await post(relay, `chats/${id}/reactions`, { gem: 2, skull: 1 });
    for (const { client, texts, all, notes } of viewers) {
      await until(() => all('reactions').length > 0);
      assert.deepEqual(texts(), ['<b>near</b>', 'far']);
      assert.deepEqual(all('reactions'), [{ gem: 2, skull: 1 }]);
      assert.ok(notes.every(({ seq }, i) => seq === notes[0].seq + i));
      assert.deepEqual(client.desyncs, []);
    }
    await player.waitFor(({ view }) => view.documents.get('presence').viewers === 3);
    assert.deepEqual([seated.notes, plain.notes], [[], []]);
    assert.deepEqual(await recent(id), ['<b>near</b>', 'far']);
    const { access, lines } = await apiOf(origin, who.token).get(`api/chats/${id}`);
    assert.deepEqual([access, lines], ['withheld', undefined]);
    for (const server of [origin, relay])
      assert.equal((await say(server, id, 'me', who)).status, 403);

    assert.equal((await post(relay, 'reports', { kind: 'chat', line: far.id })).status, 200);
    const [{ evidence }] = (await host.get('api/admin/reports')).items;
    assert.deepEqual([evidence.before[0].text, evidence.line.text], ['<b>near</b>', 'far']);
    // With no body, since fetch repeats a request that gets 421, and Node 18 cannot repeat a body.
    assert.equal((await post(relay, `admin/chats/${id}`)).status, 421);
    player.leave();
    for (const { client } of viewers) await client.waitFor(({ state }) => state === 'gone');
    assert.equal((await say(origin, id, 'late')).status, 404);
  });

  test('bad lines and reactions are refused', async () => {
    for (const text of ['', ' ', 'x'.repeat(201), 'a\nb', 7, undefined]) {
      assert.equal((await say(origin, 'tv', text)).status, 400, String(text));
    }
    for (const taps of [{}, { gem: 6 }, { gem: 3, heart: 3 }, { gem: -1 }, { cake: 1 }]) {
      assert.equal((await post(origin, 'chats/tv/reactions', taps)).status, 400);
    }
    assert.equal((await say(relay, 'tv', 'hello', { token: 'short' })).status, 401);
    assert.deepEqual(await recent('tv'), []);
  });

  test('mutes and bans silence a viewer, and take their lines away', async (t) => {
    const { id } = await startRoom(t);
    const viewer = await listen(t, origin, `${id}-chat`);
    const sanctions = [
      (player) => host.post(`api/admin/players/${player}/mute`),
      (player) => host.post('api/admin/bans', { target: player }),
      (player) => host.post(`api/admin/chats/${id}`, { mute: player }),
    ];
    for (const impose of sanctions) {
      const who = { token: newToken() };
      const line = await say(relay, id, 'rude', who);
      await impose(line.you);
      await until(() => viewer.all('removed').includes(line.id));
      assert.equal((await say(relay, id, 'again', who)).status, 403);
      assert.equal((await post(origin, `chats/${id}/reactions`, { gem: 1 }, who)).status, 403);
    }
    assert.deepEqual(await recent(id), []);
  });

  test('the lines of those who see ahead wait out the delay', async (t) => {
    const { event, chat, caster, tokens } = await startEvent(t, { delay_s: 2, no_show_s: 3600 });
    const viewer = await listen(t, relay, `${chat}-stream-chat`);
    const booth = '203.0.113.9';
    const headers = { authorization: `Bearer ${caster}`, 'x-forwarded-for': booth };
    await (await fetch(`${origin.url}${event.route}/director`, { headers })).json();
    const referee = await appoint(origin, host, 'Rex', 'referee', event.id);
    const insiders = [{ token: caster }, { token: referee.token }, { address: booth }];
    for (const who of insiders) {
      const { held_ms, id } = await say(relay, chat, 'spoiler', who);
      assert.deepEqual([held_ms, id], [2000, undefined]);
      await post(origin, `chats/${chat}/reactions`, { skull: 1 }, who);
    }
    assert.equal((await say(origin, chat, 'me', { token: tokens[0] })).status, 403);
    assert.equal((await say(origin, chat, 'go on', { address: '203.0.113.10' })).held_ms, 0);
    await until(() => viewer.texts().length === 4);
    assert.deepEqual(viewer.texts(), ['go on', 'spoiler', 'spoiler', 'spoiler']);
    assert.deepEqual(viewer.all('reactions'), []);
    const ahead = await watch(origin, `${chat}-nothing-chat`);
    assert.equal(ahead.closeReason.code, 4004);
  });

  test('a tournament takes the TV once it has play to show, whatever is newer', async (t) => {
    const { player } = await startRoom(t, 'public');
    await hatched(player);
    const { client: tv } = await listen(t, relay, 'tv');
    const { event, tokens } = await startEvent(t, { name: 'Summer Cup', delay_s: 1 });
    await startEvent(t, { name: 'Nobody comes', no_show_s: 3600 });
    const labels = new Set();
    tv.view.on('document', () => labels.add(tv.view.documents.get('tv')?.tournament?.name));
    const { room } = await until(async () => (await event.get('/me', tokens[0])).game);
    const [ada] = await Promise.all(tokens.map((token) => sit(t, origin, room, { token })));
    await tv.waitFor(({ view }) => view.documents.get('tv')?.tournament?.id === event.id);
    assert.equal(tv.view.documents.get('room').tournament.id, event.id);
    assert.ok(tv.view.boards[0].tick < ada.view.boards[0].tick);
    assert.equal((await say(origin, 'tv', 'me', { token: tokens[0] })).status, 403);
    await host.delete(event.route);
    await tv.waitFor(({ view }) => view.documents.get('tv')?.tournament === undefined);
    assert.ok(!labels.has('Nobody comes'));
    assert.deepEqual(tv.desyncs, []);
  });
});

test('an organiser keeps order in their own chat, and it outlasts a restart', async (t) => {
  const [own, other] = [await createTournament(origin), await createTournament(origin)];
  const organiser = await appoint(origin, host, 'Olga', 'organiser', own.id);
  const chat = `t-${own.id}`;
  const viewer = await listen(t, origin, `${chat}-stream-chat`);
  const order = (body, path = `tournaments/${own.id}/chat`) => post(origin, path, body, organiser);
  assert.equal((await order({ closed: true }, `tournaments/${other.id}/chat`)).status, 403);
  assert.equal((await order({ closed: true }, `admin/chats/${chat}`)).status, 403);
  assert.equal((await order({ closed: true, slow_s: 301 })).status, 400);

  const [fan, pest] = [{ token: newToken() }, { token: newToken() }];
  const first = await say(origin, chat, 'first', pest);
  await viewer.hears('first');
  await order({ remove: first.id, slow_s: 60 });
  await until(() => viewer.all('removed').includes(first.id) && viewer.notes.at(-1).slow_s === 60);
  assert.equal((await say(origin, chat, 'one', fan)).status, 200);
  assert.match((await say(origin, chat, 'two', fan)).error, /slow mode is on; wait \d+ s/);
  await order({ mute: first.you, closed: true });
  assert.match((await say(origin, chat, 'hello')).error, /closed/);

  await origin.restart();
  const { closed, slow_s } = await apiOf(origin).get(`api/chats/${chat}`);
  assert.deepEqual([closed, slow_s], [true, 60]);
  await order({ closed: false });
  assert.match((await say(origin, chat, 'back', pest)).error, /muted/);
  await order({ unmute: first.you });
  assert.equal((await say(origin, chat, 'back', pest)).status, 200);
});
