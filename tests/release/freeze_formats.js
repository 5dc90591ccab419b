// Usage: node tests/release/freeze_formats.js VERSION
// Plays a little of everything on the built server, and keeps what it stored and sent in
// tests/fixtures/VERSION, which released.test.js then holds every later version to.
import assert from 'node:assert/strict';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import WebSocket from 'ws';
import { launchBrowser } from '../e2e/support/browser.js';
import { PASSWORD, appoint, claim } from '../support/accounts.js';
import { caveTree } from '../support/cave_tree.js';
import { apiOf, playAhead } from '../support/client.js';
import { draftOf, solveDraft } from '../support/drafts.js';
import * as pockets from '../support/pockets.js';
import { ROOT, startServer } from '../support/server.js';
import { adminToken, createTournament, until } from '../support/tournament.js';
import { boardsOf, forecastsIn } from './captures.js';
import { caveFlags, fixtureOf, serveFixture } from './fixtures.js';

const { POCKETS, Route, cavecast, finish, hatched, openRoom, playSolo, sit, tap } = pockets;
const LATER = path.join(ROOT, 'tests/server/later.bd');
const LATER_ROUTE = 'r r r r r';
const DAY_MS = 24 * 60 * 60 * 1000;

const [version] = process.argv.slice(2);
assert.match(version ?? '', /^\d+\.\d+$/, 'give the version, such as 2.0');
const fixture = (name) => fixtureOf(version, name);

/** Gives a function that returns every record that the next socket it opens has received. */
function recorder() {
  const messages = [];
  const { emit } = WebSocket.prototype;
  let chosen;
  WebSocket.prototype.emit = function (name, data, isBinary) {
    if (name === 'open') chosen ??= this;
    if (this === chosen && name === 'message' && isBinary) messages.push(Buffer.from(data));
    return emit.call(this, name, data, isBinary);
  };
  return () => {
    WebSocket.prototype.emit = emit;
    return Buffer.concat(messages);
  };
}

/** Gives what the first player was sent. */
async function playTogether(t, server, people, fields, route) {
  const { id } = await openRoom(server, people[0], fields);
  const recorded = recorder();
  const clients = [];
  for (const who of people) clients.push(await sit(t, server, id, who));
  for (const client of clients) client.send({ type: 'ready', ready: true });
  clients[0].send({ type: 'start' });
  await Promise.all(clients.map((client) => finish(client, route)));
  for (const client of clients) client.leave();
  return recorded();
}

async function recordForecasts(server, who) {
  const { id } = await openRoom(server, who, { set: 'later' });
  const recorded = recorder();
  const client = await playAhead(server, id, who);
  await client.waitFor(() => client.ahead.turns > 12);
  client.leave();
  return recorded();
}

/** A run that is paused after one step, and that the database must bring back. */
async function leavePaused(t, server, who) {
  const { id } = await openRoom(server, who);
  const client = await sit(t, server, id, who);
  await hatched(client);
  tap(client, 'r');
  await client.waitFor(({ view }) => view.boards[0].actors[0].x === 3);
  client.send({ type: 'pause', paused: true });
  await client.waitFor(({ room }) => room.paused);
  return { id, tick: client.view.boards[0].tick };
}

async function runCup(server) {
  const running = cavecast(
    ...['bots', '--url', server.url, '--mode', 'cup', '--players', 3, '--set', 'pockets'],
    ...['--admin-token-file', path.join(server.dataDir, 'admin-token')],
  );
  const { status, stdout } = await running;
  assert.equal(status, 0, stdout);
  return stdout.match(/tournament (\w+) is open/)[1];
}

/** A signed-in browser with a changed setting and a draft. */
async function browserStorage(server, { name }) {
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.goto(`${server.url}#/profile`);
  await page.getByRole('button', { name: 'I have a password' }).click();
  await page.getByLabel('Name', { exact: true }).fill(name);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByLabel('Password', { exact: true }).press('Enter');
  await page.locator('h1', { hasText: name }).waitFor();
  await page.goto(`${server.url}#/settings`);
  await page.getByRole('button', { name: 'Glacier' }).click();
  await page.goto(`${server.url}#/editor`);
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('Name', { exact: true }).fill('Kept Draft');
  await page.keyboard.press('Tab');
  const api = apiOf(server, await page.evaluate(() => localStorage['cavecast.v1.token']));
  await until(async () => (await api.get('api/me/synced')).items.length >= 2);
  const items = await page.evaluate(() => ({ ...localStorage }));
  await browser.close();
  return { items, name, theme: 'Glacier', draft: 'Kept Draft' };
}

/** Gives the routes that show what it stored. */
async function fillCommunity(server, ada, bo) {
  const host = apiOf(server, adminToken(server));
  const { key } = await host.get('api/sets/pockets/caves/1');
  const draft = draftOf('WPd.XW');
  const solve = await solveDraft(ada.api, draft);
  await ada.api.post('api/published', { draft, name: ada.name, solve });
  await ada.api.post(`api/caves/${key}/like`);
  await ada.api.post(`api/me/follows/${bo.player}`);
  await host.post('api/admin/bans', { target: '0123456789abcdef', note: 'Spam' });
  await host.post('api/admin/roles', { player: ada.player, role: 'organiser' });
  await appoint(server, host, 'Mo', 'moderator');
  const settings = { name: 'Weekly', starts_at: Date.now() + DAY_MS };
  const series = await ada.api.post('api/series', { repeat: 'weekly', settings });
  await until(async () => (await host.get(`api/series/${series.id}`)).next);
  const event = await createTournament(server, { name: 'Still Open' });
  await event.post('/entrants', { names: 'Cy\nDi' });
  return [
    ...['api/published', 'api/sets/community/caves/1', 'api/me/follows', 'api/me/roles'],
    ...[`api/caves/${key}/stats`, `api/leaderboards/caves/${key}`, `api/series/${series.id}`],
    ...[event.route, `api/players/${ada.player}`],
  ];
}

test(`freeze the formats of ${version}`, async (t) => {
  await mkdir(fixture('')); // fails if it is there, as fixtures never change
  // The database records where its caves are, which must not be somebody's checkout.
  const caves = caveTree(t, {});
  for (const file of [POCKETS, LATER]) {
    await copyFile(file, fixture(path.basename(file)));
    await copyFile(file, caves.at(path.basename(file)));
  }
  const server = await startServer({ args: caveFlags(caves.at()) });
  t.after(() => server.stop());
  const ada = await claim(server, 'Ada', 'fixture-token-of-ada-00000000000000');
  const bo = await claim(server, 'Bo');

  await playSolo(t, server, ada, Route.BOTH_DIAMONDS);
  const later = await playSolo(t, server, ada, LATER_ROUTE, { set: 'later' });
  const race = await playTogether(
    t,
    server,
    [ada, bo],
    { mode: 'race', set: 'later' },
    LATER_ROUTE,
  );
  const forecasts = await recordForecasts(server, bo);
  const cup = await runCup(server);
  const routes = await fillCommunity(server, ada, bo);
  const browser = await browserStorage(server, ada);
  const room = await leavePaused(t, server, ada);

  const now = new Date().toISOString().slice(0, 19).replace('T', ' ');
  await server.terminate();
  const { status } = await cavecast('backup', '--data', server.dataDir, fixture('cavecast.db'));
  assert.equal(status, 0);

  const reopened = await serveFixture(t, version, now);
  const api = apiOf(reopened, ada.token);
  const answers = {};
  routes.push('api/matches', 'api/me', 'api/me/sets/pockets', 'api/me/synced', 'api/tournaments');
  routes.push('api/leaderboards/ratings', `api/tournaments/${cup}`);
  for (const route of routes) answers[route] = await api.get(route);
  const expected = {
    ...{ now, token: ada.token, account: { name: ada.name, password: PASSWORD }, room, answers },
    bans: await apiOf(reopened, adminToken(reopened)).get('api/admin/bans'),
    boards: boardsOf(race),
    forecasts: forecastsIn(forecasts),
  };
  await writeFile(fixture('expected.json'), `${JSON.stringify(expected, null, 2)}\n`);
  await writeFile(fixture('browser.json'), `${JSON.stringify(browser, null, 2)}\n`);
  await writeFile(fixture('race.feed'), race);
  await writeFile(fixture('forecasts.feed'), forecasts);
  await writeFile(fixture('match.json'), await api.bytes(`api/matches/${later.id}/replay`));
  await writeFile(fixture('tournament.json'), await api.bytes(`api/tournaments/${cup}/archive`));
});
