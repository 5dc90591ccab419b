// The pages around the game: what they cost, whether everyone can use them, and hosting.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { claim } from '../support/accounts.js';
import { apiOf } from '../support/client.js';
import { createTournament } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';
import { startCountingProxy, visitLobby } from './support/lobby_visits.js';
import { startNginx } from './support/proxies.js';

const { click, heading } = game;
const site = game.useSite();

const FIRST_VISIT_BYTES = 100_000;

/** Each screen, and something that appears once it has all it needs. */
const SCREENS = [
  ['#/', '.tv .stat'],
  ['#/caves', '.cave-card canvas:not([width="1"])'],
  ['#/help', '.help-scene canvas'],
  ['#/settings', '.key-table'],
  ['#/leaderboards', 'h1:text("Leaderboards")'],
  ['#/leaderboards/speedruns/campaign', 'h1:text("Speedruns of")'],
  ['#/matches', 'h1:text("Replays")'],
  ['#/profile', '.name-form'],
  ['#/watch/tv', '.room[data-connection=live] .stat'],
];

test('a first visit to the lobby is at most 100 KB, all from its own origin', async (t) => {
  const requests = [];
  const prepare = (page) => page.on('request', (request) => requests.push(request));
  const page = await site.open(t, '', { prepare });
  await page.locator('.tv').getByText('Demo', { exact: true }).first().waitFor();
  await page.waitForLoadState('networkidle');
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce(
    (sum, size) => sum + size.responseHeadersSize + size.responseBodySize,
    0,
  );
  t.diagnostic(`${bytes} bytes in ${requests.length} requests, with headers`);
  assert.ok(bytes > 0 && bytes <= FIRST_VISIT_BYTES, `${bytes} bytes`);
  const urls = requests.map((request) => request.url());
  assert.deepEqual(
    urls.filter((url) => !url.startsWith(site.server.url)),
    [],
  );
});

test('a first visit takes at most 16 requests, and a return with an account at most 8', async (t) => {
  const proxy = await startCountingProxy(site.server);
  t.after(proxy.close);
  const page = await site.open(t, 'about:blank');
  const first = await visitLobby(page, proxy);
  assert.ok(first.requests.length <= 16, first.requests.join('\n'));

  const { token } = await claim(site.server, 'Regular');
  await page.evaluate((own) => localStorage.setItem('cavecast.v1.token', own), token);
  await createTournament(site.server, { sign_up: true });
  await visitLobby(page, proxy);
  await page.getByText('Sign-up open').waitFor();
  const { requests } = await visitLobby(page, proxy);
  t.diagnostic(`${first.requests.length} requests, then ${requests.length}`);
  assert.ok(requests.includes('GET /') && requests.length <= 8, requests.join('\n'));
});

test('the address bar names what it shows, and Back and Forward still work', async (t) => {
  const { key, name } = await apiOf(site.server).get('api/sets/campaign/caves/1');
  const page = await site.open(t, `#/cave/${key}`);
  await heading(page, name);
  assert.equal(page.url(), `${site.server.url}?link=c/${key}#/cave/${key}`);
  await click(page, 'Share');
  assert.equal(
    await page.getByRole('textbox', { name: 'This cave' }).inputValue(),
    `${site.server.url}c/${key}`,
  );
  await page.keyboard.press('Escape');
  await page.evaluate(() => (location.hash = '#/settings'));
  await page.locator('.key-table').waitFor();
  assert.equal(page.url(), `${site.server.url}#/settings`);
  await page.goBack();
  await heading(page, name);
  await page.goForward();
  await page.locator('.key-table').waitFor();
});

test('a page from before an upgrade reloads when it needs another script', async (t) => {
  const page = await site.open(t, '#/settings');
  await page.locator('.key-table').waitFor();
  for (const stale of ['app/000000000000/screens/help/index.js', 'screens/help/index.js']) {
    const reloaded = page.waitForEvent('load');
    await page.evaluate((url) => void import(url), site.server.url + stale);
    await reloaded;
    await page.locator('.key-table').waitFor();
  }
});

test('every screen passes axe-core and fits a phone', async (t) => {
  const page = await site.open(t, '', { device: PHONE });
  for (const [fragment, ready] of SCREENS) {
    await page.goto(site.server.url + fragment);
    await page.locator(ready).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, fragment);
    await assertAccessible(page);
  }

  await page.goto(site.server.url);
  const sizes = await page.locator('.lobby-player').evaluate((line) =>
    ['A', 'W'.repeat(20)].map((name) => {
      line.querySelector('b').textContent = name;
      return [line.offsetHeight, document.documentElement.scrollWidth];
    }),
  );
  assert.deepEqual(sizes[1], sizes[0], 'the widest name leaves Sign in on its line');
});

test('the picker searches, pages, says why a cave is not playable, and plays at the chosen difficulty', async (t) => {
  const page = await site.open(t, '#/caves');
  await page.getByRole('button', { name: /Not playable.*nut.*Nut House/i }).waitFor();
  const search = page.getByRole('searchbox', { name: /every cave/ });
  await search.fill('cavecast');
  await click(page, 'Next');
  await page.getByText(/25–\d+ of/).waitFor();
  assert.match(page.url(), /q=cavecast&offset=24/);
  await search.fill('proving gallery');
  await page.locator('.cave-card:only-child').click();
  await page.getByRole('dialog').getByRole('button', { name: '3', exact: true }).click();
  const leaderboard = page.getByRole('dialog').getByRole('link', { name: 'Leaderboard' });
  assert.match(await leaderboard.getAttribute('href'), /^#\/leaderboards\/cave\/.+\/2\?level=3$/);
  await assertAccessible(page);
  await click(page, 'Play');
  await page.getByText('cave 2 of 4 · difficulty 3').waitFor();
});

test('a link past the end of a list shows its last page', async (t) => {
  const page = await site.open(t, '#/caves?q=cavecast&offset=500');
  await page.getByText(/\d+–(\d+) of \1Next/).waitFor();
  await page.locator('.cave-card').first().waitFor();
  assert.doesNotMatch(page.url(), /offset=500/);
});

test('Play on the help page keeps the difficulty, and a retried game is listed as unfinished', async (t) => {
  const page = await game.visit(t, site, '#/caves');
  await click(page, '4');
  await page.goto(`${site.server.url}#/help`);
  await click(page, 'Play');
  await page.getByText('difficulty 4').waitFor();
  await game.hatched(page);
  await game.walk(page, ['right']);
  await game.minerAt(page, 2, 1);
  await game.confirmed(page);
  await page.keyboard.press('KeyR');
  await page.getByText('Last game saved').waitFor();
  await page.goto(`${site.server.url}#/profile`);
  await page.locator('.match-row').getByText('Unfinished · 0 points').waitFor();
});

test('leaving a screen closes its socket', async (t) => {
  let opened;
  const prepare = (page) => void (opened = page.waitForEvent('websocket'));
  const page = await site.open(t, '', { prepare });
  const socket = await opened;
  await page.locator('.tv .stat').first().waitFor();
  await Promise.all([socket.waitForEvent('close'), page.goto(`${site.server.url}#/help`)]);
  assert.ok(socket.isClosed());
});

test('every page works under /games/cave/ behind nginx', async (t) => {
  const url = await startNginx(t, site.server);
  const page = await site.open(t, url);
  for (const [fragment, ready] of SCREENS) {
    await page.goto(url + fragment);
    await page.locator(ready).first().waitFor();
  }
  await page.goto(`${url}#/`);
  await game.exposeView(page);
  await click(page, 'Play');
  await heading(page, 'Short Walk');
  await game.hatched(page);
  await game.walk(page, game.SHORT_WALK_ROUTE);
  const replay = await page.getByRole('link', { name: 'Watch the replay' }).getAttribute('href');
  await page.goto(url + replay);
  await page.getByRole('slider').waitFor();

  await page.goto(`${url}#/`);
  await page
    .getByRole('group', { name: 'Race' })
    .getByRole('button', { name: 'Quick match' })
    .click();
  await heading(page, 'Race: waiting for players');
  const invitation = await page.getByRole('textbox', { name: 'Invite a friend' }).inputValue();
  assert.ok(invitation.startsWith(`${url}#/play/`), invitation);
  await page.waitForFunction(() => document.querySelector('.share img').naturalWidth > 0);
});
