import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { appoint, claim } from '../support/accounts.js';
import { apiOf, watch } from '../support/client.js';
import { adminToken, ask, createTournament, request, until } from '../support/tournament.js';
import {
  DASH,
  beginTry,
  endTry,
  reachPhase,
  serveDash,
  signUp,
  verifyArchive,
} from '../support/tries.js';

const PREMIERE = { format: 'premiere', qualifier_s: 3600, air_after_s: 3600 };
/** These differ from one request to the next, or with the server's own work on caves. */
const RESTLESS = /^\/(metrics|api\/(admin\/status|info|caves\/random|daily.*))$/;

let server;
before(async () => (server = await serveDash()));
after(() => server.stop());

/** Every way to fill a path's stars with the values that are listed for the word before them. */
function fillIn(path, values) {
  const word = /(\w+)\/\*/.exec(path)?.[1];
  if (!word) return [path];
  return (values[word] ?? [1]).flatMap((value) => fillIn(path.replace('*', value), values));
}

/** What each of `tokens` is told by every GET route that the server has. */
async function askEverything(tokens, values, query) {
  const { items } = await ask(server, 'GET', 'api/admin/routes', { token: adminToken(server) });
  const answers = new Map();
  for (const { path: route } of items.filter(({ method }) => method === 'GET')) {
    if (RESTLESS.test(route)) continue;
    const asking = fillIn(route, values).flatMap((path) =>
      Object.entries(tokens).map(async ([who, token]) => {
        const { status, text } = await request(server, 'GET', `${path}?${query}`, { token });
        assert.notEqual(status, 429, path);
        answers.set(`${who} ${path}`, text.replace(/"(ends_in_ms|now|seen_at)":\d+/g, ''));
      }),
    );
    await Promise.all(asking);
  }
  return answers;
}

const changes = (one, other) =>
  [...one].filter(([key, text]) => other.get(key) !== text).map(([key]) => key);

const onAir = (event) => until(async () => (await event.get()).games[0]);

/** Resolves with the standings of the first heat on air, by seat, as a spectator sees it end. */
async function watchHeat(t, event) {
  const { feed } = await onAir(event);
  const viewer = await until(() =>
    watch(server, feed).then((each) => each.state === 'live' && each),
  );
  t.after(() => viewer.close());
  await viewer.waitFor(() => viewer.room.phase === 'result');
  return [...viewer.view.documents.get('standings').items].sort((a, b) => a.seat - b.seat);
}

test('no route or feed changes when a run ends, until the hour', async (t) => {
  const host = adminToken(server);
  const event = await createTournament(server, { ...PREMIERE, ...DASH, rest_s: 2 });
  const runner = await claim(server, 'Runner');
  const moderator = await appoint(server, apiOf(server, host), 'Moderator', 'moderator');
  const { token: caster } = await event.post('/casters', { name: 'Caster' });
  await signUp(event, 'Runner', runner.token);
  await event.post('/start');
  const { key } = (await reachPhase(event, 'open')).settings.caves[0];
  const client = await beginTry(server, event, runner.token);
  await moderator.api.post('api/reports', {
    kind: 'name',
    player: runner.player,
    reason: 'A test',
  });

  for (const feed of [client.room.id, `t-${event.id}-g1`])
    assert.equal((await watch(server, feed)).state, 'gone');
  const feeds = await Promise.all(
    [`t-${event.id}`, `t-${event.id}-stream`].map((id) => watch(server, id)),
  );
  const tv = await watch(server, 'tv');
  t.after(() => [...feeds, tv].forEach((each) => each.close()));
  const heard = [];
  for (const { view } of feeds) view.on('document', (what) => heard.push(what));

  const tokens = {
    runner: runner.token,
    moderator: moderator.token,
    caster,
    host,
  };
  const values = {
    tournaments: [event.id],
    caves: [key, 1],
    sets: ['tournament'],
    players: [runner.player],
    rooms: [client.room.id],
    c: [key],
  };
  const sweep = (askers = tokens) =>
    askEverything(askers, values, `player=${runner.player}&set=tournament`);
  await until(async () => (await ask(server, 'GET', `api/caves/${key}/pars`)).items.length);
  assert.match(
    (await request(server, 'GET', 'metrics', { token: host })).text,
    /^cavecast_games 0$/m,
  );
  await until(async () => !(await ask(server, 'GET', 'api/info')).catalog.indexing);
  const during = await sweep();
  const run = await endTry(client, 'clear');
  const afterwards = await sweep();
  assert.deepEqual(changes(during, afterwards), [`runner /${event.route}/me`]);
  assert.doesNotMatch(afterwards.get(`runner /${event.route}/me`), /time_ms/);
  assert.deepEqual(heard, []);
  assert.doesNotMatch(JSON.stringify(tv.room), /Runner/);
  await assert.rejects(event.post('/me/try', {}, runner.token), /no tries left/);
  const rivals = await runner.api.post('api/quick-match/rivals', {
    mode: 'race',
    set: 'tournament',
    cave: 1,
  });
  assert.equal((await runner.api.get(`api/rooms/${rivals.id}`)).rivals, 'bots');

  await event.post('/window', { seconds: 0 });
  await reachPhase(event, 'sealed');
  await event.post('/window', { seconds: 0 });
  const [aired] = await watchHeat(t, event);
  assert.deepEqual([aired.status, aired.time_ms], ['exited', run.time_ms]);
  assert.equal((await reachPhase(event, 'closed')).qualifying[0].time_ms, run.time_ms);
  await until(async () => (await event.get('/games/1')).match_id);
  const revealed = changes(await sweep({ runner: runner.token }), afterwards);
  for (const path of ['api/matches/1/splits', `api/leaderboards/caves/${key}`, 'api/me/data'])
    assert.ok(revealed.includes(`runner /${path}`), `the sweep would not notice ${path}`);
});

test('fresh caves stay unnamed, and crashes in the window and on air lose nothing', async (t) => {
  const event = await createTournament(server, {
    ...PREMIERE,
    air_after_s: 0,
    countdown_s: 1,
    rest_s: 1,
  });
  const tokens = [await signUp(event, 'Ada'), await signUp(event, 'Grace')];
  await signUp(event, 'Absent');
  await event.post('/start');
  await reachPhase(event, 'open');
  const clients = await Promise.all(tokens.map((token) => beginTry(server, event, token)));
  const { cave } = clients[0].room;
  assert.equal(clients[1].room.cave.key, cave.key);
  const runs = await Promise.all(clients.map((client) => endTry(client, 'give up')));
  await event.post('/pause');
  await event.post('/resume'); // a change is answered once all before it is on disk
  await server.kill();
  await server.restart();
  const values = { tournaments: [event.id], caves: [cave.key], sets: ['fresh'], c: [cave.key] };
  for (const [key, text] of await askEverything({ host: adminToken(server) }, values, '')) {
    if (key.includes(cave.key)) assert.ok(!text.includes(cave.name), key);
    else assert.ok(!text.includes(cave.key), key);
  }

  await event.post('/window', { seconds: 0 });
  await onAir(event);
  await server.kill();
  await server.restart();
  const aired = await watchHeat(t, event);
  assert.deepEqual(
    aired.map(({ name }) => name),
    ['Ada', 'Grace'],
  );
  assert.deepEqual(
    aired.map(({ time_ms }) => time_ms),
    runs.map(({ time_ms }) => time_ms),
  );

  const { state, podium, standings } = await reachPhase(event, 'closed');
  assert.deepEqual([state, podium.length, standings[2].name], ['finished', 2, 'Absent']);
  assert.equal((await verifyArchive(server, await event.get('/archive'))).code, 0);
});
