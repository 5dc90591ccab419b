// "Could you have saved it?", from a tournament's page to its broadcast.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { POCKETS } from '../support/pockets.js';
import { playLostGame } from '../support/rescues.js';
import { assertAccessible } from './support/browser.js';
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
