// Leaderboards, the list of matches, the replay viewer and the profile.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { POCKETS, Route, newPlayer, playSolo } from '../support/pockets.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, hatched, heading, openRoom, useSite, visit } from './support/game.js';

const site = useSite(['--caves', POCKETS]);

const link = (page, name) => page.getByRole('link', { name }).click();
const clock = async (page) => (await page.locator('.replay-clock').innerText()).split(' / ');

test('from a leaderboard to its replay, a take-over and a ghost', async (t) => {
  const name = '<b>Ada</b>';
  const { id } = await playSolo(t, site.server, newPlayer(name), Route.BOTH_DIAMONDS);
  const page = await visit(t, site, '#/leaderboards');
  await heading(page, 'No race ratings yet');
  await click(page, 'Find a cave');
  await page.getByRole('dialog').getByText('Loose Boulder').click();
  await page.getByRole('rowheader', { name }).waitFor();
  await assertAccessible(page);

  await link(page, `Watch ${name}`);
  await page.locator('.replay-clock').waitFor();
  await page.keyboard.press('End');
  const [end, total] = await clock(page);
  assert.equal(end, total);
  assert.ok(await page.getByRole('button', { name: 'Take over from here' }).isDisabled());
  for (const key of ['Home', '.', '.', '.', ',', 'ArrowUp']) await page.keyboard.press(key);
  assert.equal((await clock(page))[0], '0:00.08');
  assert.equal(await page.getByLabel('Speed').inputValue(), '2');
  await assertAccessible(page);

  const mark = page.getByRole('button', { name: 'takes a diamond' }).last();
  const markedAt = (await mark.getAttribute('title')).split(' ')[0];
  await mark.click();
  assert.equal((await clock(page))[0], markedAt);
  for (const key of ['End', 'PageUp']) await page.keyboard.press(key);
  assert.equal((await clock(page))[0], markedAt);

  await click(page, 'Download');
  const [saved] = await Promise.all([page.waitForEvent('download'), link(page, 'BDCFF')]);
  assert.match(await readFile(await saved.path(), 'utf8'), /\[replay\]/);
  await click(page, 'Close');

  await page.keyboard.press('End');
  await click(page, 'Share this moment');
  assert.equal(await page.getByRole('textbox').inputValue(), `${site.server.url}m/${id}`);
  await click(page, 'Close');

  await page.getByRole('slider').fill('130');
  await click(page, 'Share this moment');
  const moment = await page.getByRole('textbox').inputValue();
  assert.equal(moment, `${site.server.url}m/${id}?t=0.13`);
  await page.evaluate((to) => (location.hash = to), `#/replay/${id}${new URL(moment).search}`);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.equal((await clock(page))[0], '0:00.13');

  await click(page, 'Take over from here');
  await page.locator('.room[data-phase=playing]').waitFor();
  const taken = await page.evaluate(() => {
    const { paused, ranked } = window.view.documents.get('room');
    return { paused, ranked, tick: window.view.boards[0].tick };
  });
  assert.deepEqual(taken, { paused: true, ranked: false, tick: 3 });

  await page.goto(`${site.server.url}#/matches?mode=solo`);
  await link(page, 'Cleared in');
  await page.locator('.replay-clock').waitFor();
  const ghostFeed = page.waitForResponse(`**/api/matches/${id}/feed`);
  await click(page, 'Race this ghost');
  await page.locator('.room[data-phase=playing]').waitFor();
  assert.ok((await ghostFeed).ok());
});

test('the secret link carries a player to a phone, after a warning', async (t) => {
  const desktop = await site.open(t, '#/profile');
  const requests = [];
  desktop.on('request', (request) => requests.push(request.url()));
  await desktop.getByLabel('Nickname').fill('Traveller');
  await click(desktop, 'Save');
  await click(desktop, 'Show my secret link');
  const secret = await desktop.getByRole('dialog').getByRole('textbox').inputValue();
  const token = secret.split('token=')[1];
  assert.ok(!requests.some((url) => url.startsWith('http') && url.includes(token)));
  await playSolo(t, site.server, { token, name: 'Traveller' }, Route.SECOND_CAVE, { cave: 2 });

  const phone = await site.open(t, secret, { device: PHONE });
  await heading(phone, 'Replace your player?');
  assert.ok(!phone.url().includes(token));
  await click(phone, 'Cancel');
  await heading(phone, 'No games yet');
  await phone.getByLabel('paste').fill(` ${secret} `);
  await click(phone, 'Use it');
  await click(phone, 'Replace');
  await heading(phone, 'Traveller');
  await phone.getByRole('link', { name: 'Short Way Out' }).waitFor();
  await assertAccessible(phone);
  await link(phone, 'All my games');
  await heading(phone, 'Replays');
  await phone.locator('.match-row').waitFor();
  assert.equal(await phone.locator('.match-row').count(), 1);
});

test('a chosen theme and miner reach the game', async (t) => {
  const page = await visit(t, site, '#/settings');
  await click(page, '8-bit');
  await click(page, 'Mole');
  await assertAccessible(page);
  await openRoom(page, {});
  await hatched(page);
  assert.equal(await page.evaluate(() => window.view.documents.get('room').seats[0].miner), 'mole');
  // In any other theme, most of a cave is shades that are mixed from its colours.
  await page.waitForFunction(() => {
    const canvas = document.querySelector('.tile canvas');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const dirt = parseInt(window.view.documents.get('room').cave.colors[2].slice(1), 16);
    const isDirt = (_, at) =>
      at % 4 === 0 && (data[at] << 16) + (data[at + 1] << 8) + data[at + 2] === dirt;
    return data.filter(isDirt).length > (canvas.width * canvas.height) / 50;
  });
});

test('trouble with storage is said plainly', async (t) => {
  const json = { storage: { ok: false, error: 'database or disk is full' } };
  const prepare = (page) => page.route('**/api/info', (request) => request.fulfill({ json }));
  const page = await site.open(t, '#/matches?mode=versus', { prepare });
  await heading(page, 'No such games yet');
  assert.match(await page.getByRole('alert').innerText(), /cannot save games.*disk is full/);
});
