// Keeping an identity: by the server's cookie, and by a claimed name on a second device.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PASSWORD, signIn } from '../support/accounts.js';
import { until } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';
import { startNginx } from './support/proxies.js';

const { click, heading } = game;
const site = game.useSite(['--caves', game.TEST_CAVES, '--trust-proxy']);

const stored = (page, key) => page.evaluate((name) => localStorage[name], key);
const tokenOf = (page) => stored(page, 'cavecast.v1.token');
const draftsOf = (page) =>
  page.evaluate(() =>
    Object.keys(localStorage).filter((key) => key.startsWith('cavecast.v1.draft.')),
  );
const go = (page, fragment) => page.evaluate((to) => (location.hash = to), fragment);

async function submit(page, action, fields) {
  for (const [label, text] of Object.entries(fields)) {
    await page.getByLabel(label, { exact: true }).fill(text);
  }
  await click(page, action);
}

test('under a sub-path, a guest outlives the clearing of storage', async (t) => {
  const page = await site.open(t, '#/profile', { base: await startNginx(t, site.server) });
  await submit(page, 'Save', { Nickname: 'Away a week' });
  await heading(page, 'Away a week');
  const [cookie] = await until(async () => {
    const cookies = await page.context().cookies();
    return cookies.length > 0 && cookies;
  });
  assert.deepEqual([cookie.path, cookie.value], ['/games/cave/api/cookie', await tokenOf(page)]);

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await heading(page, 'Away a week');
  assert.equal(await tokenOf(page), cookie.value);
});

test('a claimed name brings drafts and settings to a phone, until it is signed out or deleted', async (t) => {
  const expected = /status of 401/;
  const laptop = await site.open(t, '#/editor', { expected });
  await heading(laptop, 'Untitled cave');
  await laptop.evaluate(() => (localStorage['cavecast.settings.1'] = '{"level":4}'));
  await go(laptop, '#/profile');
  const otherTab = await laptop.context().newPage();
  await otherTab.goto(laptop.url());
  await heading(otherTab, 'Stake your claim');
  await submit(laptop, 'Claim this name', { Name: 'Grace', 'Choose a password': PASSWORD });
  assert.match(await laptop.locator('.profile-code').textContent(), /^(\w{4}-){4}\w{4}$/);
  await click(laptop, 'I have kept it');
  await heading(laptop, 'Signed in on');
  await heading(otherTab, 'Signed in on');
  await otherTab.getByRole('link', { name: 'Grace' }).waitFor();
  await otherTab.close();

  const phone = await site.open(t, '#/profile?sign-in', { device: PHONE, expected });
  await submit(phone, 'Sign in', { Name: 'grace', Password: 'not this one' });
  await phone.getByRole('alert').getByText(/wrong/).waitFor();
  const guest = await tokenOf(phone);
  await submit(phone, 'Sign in', { Password: PASSWORD });
  await heading(phone, 'Grace');
  await until(async () => (await draftsOf(phone)).length > 0);
  assert.deepEqual(await draftsOf(phone), await draftsOf(laptop));
  await until(async () => /"level":4/.test(await stored(phone, 'cavecast.settings.1')));
  await assertAccessible(phone);

  await phone.getByRole('button', { name: /^Sign out \w/ }).click();
  await phone.locator('.profile-device').nth(1).waitFor({ state: 'detached' });
  await laptop.reload();
  await heading(laptop, 'Stake your claim');
  assert.equal((await draftsOf(laptop)).length, 1);

  await click(phone, 'Sign out');
  await heading(phone, 'Stake your claim');
  assert.deepEqual([await tokenOf(phone), await draftsOf(phone)], [guest, []]);

  await click(laptop, 'I have a password');
  await submit(laptop, 'Sign in', { Name: 'Grace', Password: PASSWORD });
  await click(laptop, 'Delete account');
  await submit(laptop, 'Delete for good', { Password: PASSWORD });
  await heading(laptop, 'Stake your claim');
  assert.equal((await draftsOf(laptop)).length, 1);
  await assert.rejects(signIn(site.server, 'Grace'), { status: 401 });
});
