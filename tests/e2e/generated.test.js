// The daily cave's page, and fresh caves in a race.
import { test } from 'node:test';
import { assertAccessible } from './support/browser.js';
import { click, hatched, host, useSite, visit } from './support/game.js';

const site = useSite();

test('the daily cave has a leaderboard and can be played', async (t) => {
  const page = await visit(t, site, '#/daily');
  await page.getByText('Nobody has cleared it yet').waitFor();
  await assertAccessible(page);
  await click(page, 'Play this cave');
  await page.getByText(/cave 1 of 1/).waitFor();
});

test('a fresh cave stays unseen until the countdown', async (t) => {
  const page = await host(t, site, { mode: 'race' });
  await click(page, 'Choose a cave');
  await click(page, 'A fresh, unseen cave');
  await page.getByText('Revealed at the countdown').waitFor();
  await click(page, 'Add a bot: Easy');
  await click(page, 'Ready');
  await hatched(page);
});
