// Permanent pages and their cards, the front page, and what the lobby reads in one request.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { cavePalette } from '../../web_client/games/caves/art/palette.js';
import { PASSWORD, claim } from '../support/accounts.js';
import { apiOf, newToken } from '../support/client.js';
import { draftOf, winRoom } from '../support/drafts.js';
import { readPng } from '../support/png.js';
import * as pockets from '../support/pockets.js';
import { startServer } from '../support/server.js';
import { adminToken, createTournament, request, until } from '../support/tournament.js';

const MARKUP = '"><b>&Ada';

let server, host;
before(async () => {
  server = await startServer({ args: ['--caves', pockets.POCKETS, '--trust-proxy'] });
  host = apiOf(server, adminToken(server));
});
after(() => server.stop());

const get = (path, headers, from = server) => fetch(new URL(path, from.url), { headers });

async function tagsOf(path, headers, from) {
  const answer = await get(path, headers, from);
  assert.equal(answer.status, 200, path);
  const html = await answer.text();
  assert.ok(!html.includes('<b>'), html);
  const tags = [...html.matchAll(/<meta (?:name|property)="([^"]+)" content="([^"]*)"/g)];
  const plain = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  return Object.fromEntries(tags.map(([, name, content]) => [name, plain(content)]));
}

async function cardOf(path) {
  const answer = await get((await tagsOf(path))['og:image']);
  assert.equal(answer.headers.get('content-type'), 'image/png');
  const file = Buffer.from(await answer.arrayBuffer());
  assert.deepEqual([file.readUInt32BE(16), file.readUInt32BE(20)], [1200, 630]);
  return file;
}

async function assertHidden(path) {
  const page = await get(path);
  assert.equal(page.status, 404, path);
  assert.match(await page.text(), /^<!doctype html>(?![^]*og:)[^]*There is no such/);
  assert.equal((await get(`${path}/card.png`)).status, 404, path);
  assert.equal((await tagsOf(`?link=${path}`))['og:url'], server.url);
}

const drawnCount = async () =>
  Number(/^cavecast_cards_drawn_total (\d+)/m.exec(await (await get('metrics')).text())[1]);

test("a cave's card is in the client's colours, and is drawn once", async () => {
  const { key, name, colors } = await host.get('api/sets/pockets/caves/1');
  const tags = await tagsOf(`c/${key.toUpperCase()}`);
  assert.deepEqual(
    [tags['og:title'], tags['og:url'], tags['twitter:card']],
    [name, `${server.url}c/${key}`, 'summary_large_image'],
  );
  const { pixels } = readPng(await cardOf(`c/${key}`));
  for (const letter of '8no')
    assert.ok(pixels.includes(cavePalette(colors)[letter].slice(1), 'hex'));

  const drawn = await drawnCount();
  const cards = await Promise.all([cardOf(''), cardOf(''), cardOf('')]);
  assert.deepEqual([await drawnCount(), cards[2]], [drawn + 1, cards[0]]);
});

test('addresses are whole behind a proxy, and --public-url comes first', async (t) => {
  const proxied = {
    'X-Forwarded-Host': 'caves.test',
    'X-Forwarded-Proto': 'https',
    'X-Forwarded-Prefix': '/games/cave',
  };
  const { id } = await createTournament(server, { starts_at: Date.now() + 86_400_000 });
  const link = `https://caves.test/games/cave/t/${id}`;
  const tags = await tagsOf(`t/${id}`, proxied);
  assert.deepEqual([tags['og:url'], tags['og:image'].split('?')[0]], [link, `${link}/card.png`]);
  assert.equal((await tagsOf(`?link=t/${id}`, proxied))['og:url'], link);
  const calendar = await (await get(`api/tournaments/${id}/calendar.ics`, proxied)).text();
  assert.ok(calendar.includes(`\r\nURL:${link}\r\n`), calendar);
  assert.equal((await tagsOf('', { 'X-Forwarded-Host': '"><b>' }))['og:url'], server.url);

  const other = await startServer();
  t.after(() => other.stop());
  assert.equal((await tagsOf('', proxied, other))['og:url'], other.url);
  await other.terminate();
  await other.restart(['--public-url', 'https://public.test/sub']);
  assert.equal((await tagsOf('', proxied, other))['og:url'], 'https://public.test/sub/');
});

test('what is voided, banned or deleted leaves its page and its card at once', async (t) => {
  const ada = await claim(server, MARKUP);
  const { player } = await ada.api.get('api/me');
  await pockets.playSolo(t, server, ada, pockets.Route.ONE_DIAMOND);
  const [{ id, cave }] = (await host.get('api/matches', { player })).items;
  const pages = [`m/${id}`, `c/${cave.key}`];
  const namesAda = async (path) => (await tagsOf(path))['og:description'].includes(MARKUP);
  assert.equal((await tagsOf(`p/${player}`))['og:title'], MARKUP);
  assert.deepEqual(await Promise.all(pages.map(namesAda)), [true, true]);
  const [named] = await Promise.all([cardOf(`m/${id}`), cardOf(`p/${player}`)]);

  await host.delete(`api/admin/matches/${id}`);
  await assertHidden(`m/${id}`);
  await host.post(`api/admin/matches/${id}/restore`);

  await host.post('api/admin/bans', { target: player });
  await assertHidden(`p/${player}`);
  assert.deepEqual(await Promise.all(pages.map(namesAda)), [false, false]);
  assert.ok(!named.equals(await cardOf(`m/${id}`)));
  await host.delete(`api/admin/bans/${player}`);

  await ada.api.post('api/me/delete', { password: PASSWORD });
  for (const path of [`p/${player}`, `m/${id}`]) await assertHidden(path);
});

test('a draft, a removed cave and nonsense have no page', async () => {
  const { api, token } = await claim(server, 'Автор 名前 اسم');
  const draft = draftOf('WP.dXW');
  const room = await api.post('api/editor/play', { draft });
  const match = await winRoom(server, room, token);
  for (const path of [`m/${match}`, `c/${room.cave.key}`]) await assertHidden(path);

  const { number } = await api.post('api/published', { draft, name: 'x', match });
  const { key } = await api.get(`api/sets/community/caves/${number}`);
  const played = await winRoom(
    server,
    await api.post('api/rooms', { set: 'community', cave: number }),
    token,
  );
  await Promise.all([cardOf(`c/${key}`), cardOf(`m/${played}`)]);
  await host.delete(`api/admin/published/${number}`);
  for (const path of [
    `c/${key}`,
    `m/${played}`,
    'c/random',
    'c/%22%3E',
    'm/0',
    't/abcdefgh',
    'p/x',
  ])
    await assertHidden(path);
});

test("a tournament's page shows its podium, but not before the delay is over", async () => {
  async function playOut(delay_s) {
    const event = await createTournament(server, { name: MARKUP, delay_s });
    for (const name of ['Wanda', 'Leo']) await event.post('/me', { name }, newToken());
    await event.post('/start');
    const leo = (await event.live()).entrants.find(({ name }) => name === 'Leo');
    await event.post('/forfeit', { match: 1, entrant: leo.id });
    const { podium } = await until(async () => (await event.live()).podium.length && event.live());
    return [`t/${event.id}`, podium[0].player];
  }
  const [page, winner] = await playOut(0);
  await until(async () => /Wanda: Winner/.test((await tagsOf(page))['og:description']));
  assert.equal((await tagsOf(page))['og:title'], MARKUP);
  await cardOf(page);
  await host.post('api/admin/bans', { target: winner });
  assert.match((await tagsOf(page))['og:description'], /A player: Winner/);

  const [delayed] = await playOut(300);
  const description = (await tagsOf(delayed))['og:description'];
  assert.equal(description, 'Tournament · under way · Single elimination · 2 players.');
});

test("the front page and the manifest have the site's name, and are revalidated", async () => {
  const tag = (await get('')).headers.get('etag');
  assert.equal((await get('', { 'If-None-Match': tag })).status, 304);
  await host.patch('api/admin/site', { name: MARKUP });
  const changed = await get('', { 'If-None-Match': tag });
  assert.deepEqual([changed.status, changed.headers.get('content-encoding')], [200, 'gzip']);
  const tags = await tagsOf('');
  assert.deepEqual([tags['og:title'], JSON.parse(tags.site).name], [MARKUP, MARKUP]);

  const { name, icons } = await apiOf(server).get('manifest.webmanifest');
  assert.equal(name, MARKUP);
  for (const { src, sizes } of icons) {
    const { width, height } = readPng(Buffer.from(await apiOf(server).bytes(src)));
    assert.equal(`${width}x${height}`, sizes);
  }
});

test('a batch answers as its routes do, within its limits', async () => {
  const token = newToken();
  const batch = (targets, as) =>
    request(
      server,
      'GET',
      `api/batch?${new URLSearchParams(targets.map((each) => ['get', each]))}`,
      { token: as },
    );
  const targets = [
    'api/me',
    'api/tournaments?state=finished&limit=1',
    'api/me/sets/none',
    'api/rooms?limit=x',
  ];
  for (const as of [token, undefined]) {
    const singly = await Promise.all(
      targets.map((each) => request(server, 'GET', each, { token: as })),
    );
    const items = singly.map(({ status, json }) => ({ status, body: json }));
    assert.deepEqual((await batch(targets, as)).json, { items });
  }
  for (const refused of [['api/batch'], ['api/matches'], ['nothing'], Array(3).fill('api/me')])
    assert.equal((await batch(refused, token)).status, 400, refused[0]);
});
