// "Could you have saved it?", from a tournament's page to its broadcast.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { POCKETS } from '../support/pockets.js';
import { playLostGame } from '../support/rescues.js';
import { DESKTOP, PHONE, assertAccessible } from './support/browser.js';
import { click, heading, useSite, visit } from './support/game.js';

const site = useSite(['--caves', POCKETS]);

test('a viewer saves a lost race, and the caster puts that on air', async (t) => {
  const event = await playLostGame(t, site.server, {}, { idleMs: 3000 });
  const page = await visit(t, site, `#/tournament/${event.id}`);
  await page.getByRole('link', { name: 'Take over from Grace' }).click();
  await page.getByText(/Get out before Ada does/).waitFor();
  await assertAccessible(page);
  await click(page, 'Take over from Grace');
  await page.getByText('Try 1').waitFor();
  await page.setViewportSize(PHONE.viewport);
  const goal = await page.locator('.run-status', { hasText: 'Get out before' }).boundingBox();
  const field = await page.locator('.stage-field').boundingBox();
  assert.ok(goal.y + goal.height <= field.y, 'the goal is above the cave, and covers nothing');
  const digitBottom = await page.locator('.stage-countdown').evaluate((countdown) => {
    countdown.textContent = '3';
    const range = new Range();
    range.selectNodeContents(countdown);
    return range.getBoundingClientRect().bottom;
  });
  assert.ok(digitBottom < field.y + field.height / 3, 'the countdown leaves the miner in sight');
  await page.setViewportSize(DESKTOP.viewport);
  await page.keyboard.press('r');
  await page.getByText('Try 2').waitFor();
  await page.keyboard.down('ArrowRight');
  await heading(page, 'You saved it!');
  await page.keyboard.up('ArrowRight');
  await page.getByRole('link', { name: /Saved/ }).click();
  await page.getByText(/saved Grace’s game/).waitFor();

  const { token } = await event.post('/casters', { name: 'Cleo' });
  await page.evaluate((to) => (location.hash = to), `#/caster/${event.id}?token=${token}`);
  const stream = page.frameLocator('iframe');
  await stream.locator('.cast-header').waitFor();
  await click(page, 'Put on air');
  assert.match(await stream.locator('.cast-rescue.saved').innerText(), /saved Grace’s game/);
});
