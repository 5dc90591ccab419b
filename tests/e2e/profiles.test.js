// From a name to a profile, then following, watching and challenging.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { claim } from '../support/accounts.js';
import { POCKETS, Route, playSolo } from '../support/pockets.js';
import { PHONE, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';

const { click, heading } = game;
const site = game.useSite(['--caves', POCKETS]);

const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
/** Spares the wait for the page's next question. */
const comeBack = (page) =>
  page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

test('a player is found by name, followed and challenged', async (t) => {
  const account = await claim(site.server, 'Grace');
  await playSolo(t, site.server, account, Route.ONE_DIAMOND);
  const prepare = (page) =>
    page.addInitScript((token) => (localStorage['cavecast.v1.token'] = token), account.token);
  const grace = await site.open(t, '#/player', { device: PHONE, prepare });
  await heading(grace, 'Following');
  await assertAccessible(grace);

  const fan = await site.open(t, '#/matches');
  await follow(fan, 'Grace');
  await heading(fan, 'First clears');
  await click(fan, 'Follow');
  await fan.getByText('1 follower').waitFor();
  await click(fan, 'Challenge');
  await click(fan, 'Send the challenge');
  await fan.getByText('Waiting for Grace').waitFor();
  await comeBack(grace);
  await click(grace, 'Accept');
  const seated = fan.locator('.seat').getByRole('link', { name: 'Grace' });
  assert.equal(await seated.getAttribute('target'), '_blank');

  await fan.evaluate(() => (location.hash = '#/settings'));
  await grace.evaluate(async () => {
    await (await importModule('session/rooms.js')).openRoom({ mode: 'coop' });
  });
  await grace.getByRole('heading', { name: /co-op/i }).first().waitFor();
  await fan.evaluate(() => (location.hash = '#/'));
  await follow(fan, 'Watch Grace');
  await fan.waitForURL(/#\/watch\//);
});
