// --webhook-file, against a receiver on loopback.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { sql } from '../support/database.js';
import { Route, cavecast, finish, hatched, newPlayer } from '../support/pockets.js';
import { openRoom, playSolo, sit, tap } from '../support/pockets.js';
import { adminToken, createTournament, request, until } from '../support/tournament.js';
import { signUp } from '../support/tries.js';
import { serveWithHooks } from '../support/webhooks.js';

const [PLAIN, DISCORD, SLACK] = ['/secret', '/api/webhooks/1/secret', '/services/T1/B1/secret'];
const SITE = 'https://caves.example/club';
const types = (bodies) => bodies.map(({ type }) => type);

describe('webhooks', { concurrency: true }, () => {
  test('an event is told in each format, behind its delay, and once', async (t) => {
    const { server, heard, sendTest } = await serveWithHooks(t, [PLAIN, DISCORD, SLACK]);
    const settings = { name: '@here & co', delay_s: 1, starts_at: Date.now() + 300000 };
    const event = await createTournament(server, settings);
    const [announced, soon] = await heard(PLAIN, 2);
    assert.deepEqual(
      [announced.version, announced.type, announced.event.name, announced.url, soon.type],
      [1, 'event_announced', settings.name, `${SITE}/t/${event.id}`, 'event_starts_soon'],
    );
    const [[discord], [slack]] = [await heard(DISCORD, 2), await heard(SLACK, 2)];
    assert.deepEqual(discord.allowed_mentions, { parse: [] });
    assert.match(discord.content, /^New event: \*\*@\u200bhere & co\*\*, on <t:\d+:F>\.\nhttps/);
    assert.match(slack.text, /^New event: @\u200bhere &amp; co, on /);
    assert.equal(slack.mrkdwn, false);

    await signUp(event, 'Ada');
    await signUp(event, 'Bo');
    await event.post('/start');
    await event.post('/disqualify', { entrant: (await event.live()).entrants[1].id });
    const finished = (await heard(PLAIN, 3))[2];
    assert.equal((await event.get()).state, 'finished');
    assert.match(finished.text, /has finished, and Ada has won\./);
    assert.deepEqual([finished.type, finished.podium.length], ['event_finished', 1]);

    await server.restart();
    await event.get();
    const named = { token: adminToken(server), body: { name: 'The Pit' } };
    await request(server, 'PATCH', 'api/admin/site', named);
    await sendTest(1);
    const since = (await heard(PLAIN, 4)).slice(3);
    assert.deepEqual(types(since), ['test']);
    assert.match(since[0].text, /^A test from The Pit\./);
  });

  test('first clears and records are told, but for bots and unlisted rooms', async (t) => {
    const { server, heard, sendTest } = await serveWithHooks(t, [PLAIN]);
    const [ada, bo] = [newPlayer('Ada'), newPlayer('Bo')];
    await Promise.all([
      playSolo(t, server, { ...newPlayer('Program'), bot: true }, Route.ONE_DIAMOND),
      playSolo(t, server, bo, Route.SECOND_CAVE, { cave: 2, visibility: 'unlisted' }),
    ]);
    await playSolo(t, server, ada, Route.ONE_DIAMOND);
    const [first] = await heard(PLAIN, 1);
    assert.match(first.text, /^Ada is the first to clear Loose Boulder: 0:\d\d\.\d\d\.\n/);
    assert.deepEqual([first.type, first.url], ['first_clear', `${SITE}/c/${first.cave.key}`]);

    sql(server, `UPDATE bests SET cost = 1 WHERE measure = 'time'`);
    await playSolo(t, server, bo, Route.ONE_DIAMOND); // which only equals the score
    const richer = await playSolo(t, server, bo, Route.BOTH_DIAMONDS);
    const score = (await heard(PLAIN, 2))[1];
    assert.match(score.text, /^Bo set a new score record in .*: 20 points, beating 10 points\./);
    assert.equal(score.url, `${SITE}/m/${richer.id}`);

    sql(server, `UPDATE bests SET cost = 83450 WHERE measure = 'time'`);
    await playSolo(t, server, ada, Route.ONE_DIAMOND);
    const time = (await heard(PLAIN, 3))[2];
    assert.deepEqual([time.type, time.measure, time.previous], ['record', 'time', 83450]);
    assert.match(time.text, /beating 1:23\.45\./);

    await server.restart();
    assert.equal(sql(server, 'SELECT count(*) FROM feats'), '0');
    await sendTest(1);
    assert.deepEqual(types(await heard(PLAIN, 4)).slice(3), ['test']);
  });

  test('a speedrun is told by its set, and a race by its fastest', async (t) => {
    const { server, heard } = await serveWithHooks(t, [PLAIN]);
    const [ada, bo] = [newPlayer('Ada'), newPlayer('Bo')];
    const race = await openRoom(server, ada, { mode: 'race', cave: 1 });
    const racers = [await sit(t, server, race.id, ada), await sit(t, server, race.id, bo)];
    for (const racer of racers) racer.send({ type: 'ready', ready: true });
    await hatched(racers[1]);
    tap(racers[1], Route.ONE_DIAMOND);
    await racers[1].waitFor(({ view }) => view.boards[1].actors.every(({ x }) => x >= 6));
    await finish(racers[0], Route.BOTH_DIAMONDS);
    assert.match((await heard(PLAIN, 1))[0].text, /^Bo is the first to clear Loose Boulder/);

    const runner = await sit(t, server, (await openRoom(server, ada, { speedrun: true })).id, ada);
    await finish(runner, Route.ONE_DIAMOND);
    await runner.waitFor(({ room }) => room.cave.number === 2 && room.phase === 'playing');
    await finish(runner, Route.SECOND_CAVE);
    assert.match((await heard(PLAIN, 3))[2].text, /^Ada set a new speedrun record in Pockets: /);
  });

  test('a flood is cut short, and crowds out neither another player nor other news', async (t) => {
    const { server, heard } = await serveWithHooks(t, [PLAIN]);
    sql(
      server,
      `BEGIN IMMEDIATE;
       INSERT INTO players (id, token_hash, name) VALUES ('a', 'a', 'Ada'), ('f', 'f', 'Flood');
       INSERT INTO matches (id, mode, level, duration_ms, ranked, set_id, cave_name)
         SELECT value, 'solo', 1, 1, value != 999, 'pockets', 'Cave' FROM generate_series(1, 1000);
       INSERT INTO entrants SELECT id, 0, '', iif(id < 999, 'f', 'a'), NULL, 1, 'exited', 1, 1, 1, 0, 0
         FROM matches;
       INSERT INTO feats SELECT id, id, 'time', id, NULL FROM matches;
       COMMIT`,
    );
    const records = await heard(PLAIN, 10);
    assert.deepEqual([records[0].player.name, records[0].match], ['Ada', '1000']);
    assert.equal(records[9].untold, 989); // the unranked one is not even counted

    let event;
    for (let made = 0; made < 14; made++) event = await createTournament(server);
    await event.post('/call-off');
    const news = types(await heard(PLAIN, 21)).slice(10);
    assert.deepEqual(news, [...Array(10).fill('event_announced'), 'event_called_off']);
  });

  test('each URL fails and retries alone, and none is shown', async (t) => {
    const answers = {
      '/secret-silent': () => {},
      '/secret-busy': (response, number) =>
        number === 1 ? response.writeHead(429).end('{"retry_after": 0.3}') : response.end(),
      '/secret-down': (response, number) => response.writeHead(number === 1 ? 500 : 200).end(),
      '/secret-moved': (response) => response.writeHead(307, { Location: '/elsewhere' }).end(),
      '/secret-away': (response) => response.writeHead(503, { 'Retry-After': 600 }).end(),
    };
    const paths = Object.keys(answers);
    const { server, postsTo, status, sendTest } = await serveWithHooks(t, paths, answers);
    await createTournament(server);
    const states = async () => (await status()).items.map(({ state }) => state).join(' ');
    await until(async () => (await states()) === 'untried ok ok failed retrying');
    const [refused, repeated] = postsTo('/secret-busy');
    assert.deepEqual(repeated.body, refused.body);
    assert.ok(repeated.at - refused.at >= 290);
    assert.deepEqual(postsTo('/elsewhere'), []);

    for (let sent = 0; sent < 101; sent++) await sendTest(5);
    const { items } = await status();
    assert.deepEqual([items[4].queued, items[4].dropped, postsTo(paths[4]).length], [100, 2, 1]);
    assert.ok(items[4].retry_in_ms > 400000);
    assert.match(items[3].error, /307, and redirects are not followed/);
    assert.equal((await request(server, 'GET', 'api/admin/webhooks')).status, 401);
    const token = adminToken(server);
    assert.equal(
      (await request(server, 'POST', 'api/admin/webhooks/6/test', { token })).status,
      404,
    );
    await server.terminate();
    assert.doesNotMatch(server.output + JSON.stringify(items), /secret/);
  });

  test('a reload takes a new file, and keeps the old URLs if it is faulty', async (t) => {
    const { server, file, list, heard, status, sendTest } = await serveWithHooks(t, [PLAIN, SLACK]);
    await sendTest(1);
    await until(async () => (await status()).items[0].sent);
    list([DISCORD, '/new', PLAIN]);
    process.kill(server.pid, 'SIGHUP');
    await until(async () => (await status()).total === 3);
    assert.deepEqual(
      (await status()).items.map(({ line, format, sent }) => `${line} ${format} ${sent}`),
      ['1 discord 0', '2 json 0', '3 json 1'],
    );

    writeFileSync(file, 'My hooks\n');
    process.kill(server.pid, 'SIGHUP');
    assert.match(await until(async () => (await status()).error), /line 1: expected a URL/);
    await sendTest(2);
    await heard('/new', 1);
    const refused = await cavecast('serve', '--data', server.dataDir, '--webhook-file', file);
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /hooks\.txt: line 1: expected a URL/);
  });
});
