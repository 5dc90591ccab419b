import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/server.js';
import { createTournament } from '../support/tournament.js';
import { DASH, beginTry, endTry, reachPhase, signUp } from '../support/tries.js';
import { assertAccessible } from './support/browser.js';
import { click, heading, useSite } from './support/game.js';

const site = useSite(['--caves', path.join(ROOT, 'tests/server/tournament.bd')]);

async function runToExit(page) {
  await page.getByRole('button', { name: 'Give up this life' }).waitFor();
  await page.keyboard.down('ArrowRight');
  await page.getByText('Your best try counts.').waitFor();
  await page.keyboard.up('ArrowRight');
}

test('a visitor enters an open qualifier, and uses two tries across a reload', async (t) => {
  const event = await createTournament(site.server, {
    ...DASH,
    qualifier_s: 600,
    qualifier_tries: 2,
  });
  await event.post('/start');
  const page = await site.open(t, `#/tournament/${event.id}`);
  await page.getByText('Closes in', { exact: true }).waitFor();
  await page.getByLabel('Your name').fill('Ada');
  await click(page, 'Sign up');
  await click(page, 'Play: Dash');
  await page.waitForURL(/tournament-play/);
  await page.reload();
  await runToExit(page);
  assert.equal(await page.getByRole('button', { name: 'Share a link to watch' }).count(), 0);
  await click(page, 'Try again');
  await runToExit(page);
  assert.equal(await page.getByRole('button', { name: 'Try again' }).count(), 0);
  await page.getByRole('link', { name: 'Back to the tournament' }).click();
  await heading(page, 'You are 1st');
  await page.getByText('0 tries left').waitFor();
  await assertAccessible(page);
});

test("a premiere's embed shows that it is sealed, and then its times", async (t) => {
  const settings = { ...DASH, format: 'premiere', qualifier_s: 600, air_after_s: 600 };
  const event = await createTournament(site.server, settings);
  const tokens = [await signUp(event, 'Ada'), await signUp(event, 'Grace')];
  await event.post('/start');
  await reachPhase(event, 'open');
  for (const token of tokens) await endTry(await beginTry(site.server, event, token), 'clear');
  await event.post('/window', { seconds: 0 });
  const page = await site.open(t, `?embed#/bracket/${event.id}`);
  await page.getByText('The runs of 2 players are sealed.').waitFor();
  await event.post('/window', { seconds: 0 });
  await page.getByRole('table', { name: 'Times' }).getByText('Grace').waitFor();
});
