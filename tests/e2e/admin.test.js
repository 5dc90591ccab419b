import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { Nats, linked, startRelay } from '../support/nats.js';
import { POCKETS, newPlayer, openRoom, servePockets, sit } from '../support/pockets.js';
import { adminToken, createTournament, until } from '../support/tournament.js';
import { serveWithHooks } from '../support/webhooks.js';
import { assertAccessible, openPage } from './support/browser.js';
import { useSite } from './support/game.js';

const site = useSite(['--caves', POCKETS]);

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();
const ended = (client) => client.waitFor(({ state }) => state === 'gone' && client.closeReason);

/** Publishes a copy of a test cave, with the solver's win. */
async function publishCave(author) {
  const api = apiOf(site.server, author.token);
  const { draft } = await api.get('api/sets/pockets/caves/1/draft');
  const { id } = await api.post('api/editor/solves', { draft });
  await until(async () => (await api.get(`api/editor/solves/${id}`)).state === 'solved');
  await api.post('api/published', { draft, name: author.name, solve: id });
}

test('the host kicks, bans, unbans, closes a room and removes a cave', async (t) => {
  await publishCave(newPlayer('Niklaus'));
  const players = ['Ada', '<b>Grace', 'Edsger'].map(newPlayer);
  const { id } = await openRoom(site.server, players[0], { mode: 'race' });
  const seated = [];
  for (const who of players) seated.push(await sit(t, site.server, id, who));
  const page = await site.open(t, '#/admin');
  await page.getByLabel('Admin token').fill(adminToken(site.server));
  await press(page, 'Sign in');
  const asking = page.getByRole('dialog');

  await press(page, 'Kick Edsger');
  await press(asking, 'Kick');
  assert.equal((await ended(seated[2])).code, 4003);
  await press(page, 'Ban <b>Grace');
  await press(asking, 'Ban this player');
  assert.match((await ended(seated[1])).message, /banned/);
  await page.getByRole('button', { name: 'Unban' }).waitFor();
  await assertAccessible(page);
  await press(page, 'Unban <b>Grace');
  await page.getByText('Nobody is banned.').waitFor();
  await press(page, `Close room ${id}`);
  await asking.locator('.danger').click();
  await page.getByText('No room is open.').waitFor();
  assert.equal((await ended(seated[0])).code, 4004);
  await page.getByRole('button', { name: 'Remove' }).click();
  await press(asking, 'Remove');
  await page.getByText('No player has published a cave.').waitFor();
});

test('a relay shows spectators’ pages, and sends players to the origin', async (t) => {
  const nats = await new Nats().start();
  t.after(() => nats.kill());
  const origin = await servePockets(t, ['--nats', nats.url]);
  const relay = await startRelay(['--nats', nats.url]);
  t.after(() => relay.stop());
  await linked(relay);
  const event = await createTournament(origin, { name: 'Relayed Cup' });

  const page = await openPage(t, site.browser, `${relay.url}#/watch/tv`);
  await page.locator('.room[data-connection=live]').waitFor();
  await page.goto(`${relay.url}#/tournament/${event.id}`);
  await page.getByRole('heading', { name: 'Relayed Cup' }).waitFor();
  await event.post('/entrants', { names: 'Barbara' });
  await page.getByText('Barbara').first().waitFor();
  const link = page.getByRole('link', { name: 'Go to the game server' });
  assert.equal(await link.getAttribute('href'), `${origin.url}#/tournament/${event.id}`);
  await page.goto(`${relay.url}#/overlay/${event.id}`);
  await page.getByText('Relayed Cup').first().waitFor();
  assert.ok(page.url().startsWith(relay.url));
  await page.evaluate(() => (location.hash = '#/caves'));
  await page.waitForURL(`${origin.url}#/caves`);
  await page.close();
});

test('the host tests the webhooks, and sees how each did', async (t) => {
  const answers = { '/gone': (response) => response.writeHead(404).end() };
  const { server } = await serveWithHooks(t, ['/api/webhooks/1/secret', '/gone'], answers);
  const page = await site.open(t, '#/admin?tab=Site', { base: server.url });
  await page.getByLabel('Admin token').fill(adminToken(server));
  await press(page, 'Sign in');
  await press(page, 'Send a test to line 1');
  await page.getByRole('listitem').filter({ hasText: 'Discord' }).getByText('Working').waitFor();
  await press(page, 'Send a test to line 2');
  await page.getByText('It answered 404').waitFor();
  await assertAccessible(page);
});
