// An evening of eight players, run from the organiser's page and played from a seat link.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { ReplayPlayer } from '../../web_client/wire/replay.js';
import { play } from '../support/client.js';
import { ROOT } from '../support/server.js';
import { adminToken, ask, createTournament, until } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, heading, useSite } from './support/game.js';

const site = useSite(['--caves', path.join(ROOT, 'tests/server/tournament.bd')]);

/** Markup in a name must stay text. */
const RIVAL = '<b>Grace</b>';

const card = (page, match) => page.locator(`.bracket [data-key="match ${match}"]`);

async function signIn(page) {
  await page.getByLabel('Admin token').fill('not-the-token');
  await click(page, 'Sign in');
  await page.getByText('That is not the admin token.').waitFor();
  await page.getByLabel('Admin token').fill(` ${adminToken(site.server)} `);
  await click(page, 'Sign in');
}

async function create(page) {
  await page.getByLabel('Name', { exact: true }).fill('Friday Cup');
  await click(page, 'Remove All race caves');
  await click(page, 'Add a whole set');
  await click(page, /^Dashes 1 cave/);
  await page.getByLabel('Countdown').fill('0');
  await page.getByLabel('Rest after a game').fill('0');
  await page.getByLabel('Players must check in').check();
  await click(page, 'Create tournament');
  await heading(page, 'Friday Cup');
}

/** Ada is the first seed and her rival the eighth, among six bots. Resolves with Ada's link. */
async function enterField(page) {
  await page
    .getByLabel('Names, one a line')
    .fill(`Name\tEmail\r\n${RIVAL}\tg@x.test\r\nAda\ta@x.test`);
  await click(page, 'Add players');
  await click(page, 'Enter 2 players');
  const links = await page.getByLabel('Seat links').inputValue();
  await page.getByTitle(RIVAL, { exact: true }).click();
  await click(page, 'Rehearse');
  await click(page, 'Fill with bots');
  await heading(page, 'Players: 7 of 8 here');
  await page.getByLabel(`Seed of ${RIVAL}`).fill('8');
  await page.keyboard.press('Enter');
  await page.locator('.organise-row:first-child', { hasText: 'Ada' }).waitFor();
  return /^Ada\t(.+)$/m.exec(links)[1];
}

/** From now on the page walks right in every game, which is the way out of the test cave. */
const keepWalking = (page) =>
  page.evaluate(() =>
    setInterval(() => {
      if (!document.querySelector('.room[data-phase=playing]')) return;
      for (const type of ['keydown', 'keyup']) {
        document.body.dispatchEvent(new KeyboardEvent(type, { code: 'ArrowRight', bubbles: true }));
      }
    }, 50),
  );

/** How much of its first game there is to rewind. */
async function tapeMs({ route }) {
  const answer = await fetch(new URL(`${route}/games/1/feed`, site.server.url));
  const player = new ReplayPlayer(new Uint8Array(await answer.arrayBuffer()));
  return player.durationMs - player.timeMs;
}

test('an event of eight runs from its creation to the podium', async (t) => {
  const host = await site.open(t, '#/organise', { expected: /401.*admin\/session/ });
  await signIn(host);
  await create(host);
  const id = /organise\/(\w+)/.exec(host.url())[1];
  const link = await enterField(host);
  await assertAccessible(host);

  const ada = await site.open(t, link, { device: PHONE });
  await click(ada, 'Check in');
  await heading(ada, 'You are in, Ada');
  assert.ok(!ada.url().includes('seat='), 'the secret leaves the address bar');
  await heading(host, 'Players: 8 of 8 here');
  await click(host, 'Start');
  await click(host, 'Start now');

  await heading(ada, `Waiting for ${RIVAL}`);
  await card(host, 1).click();
  await click(host, `${RIVAL} forfeits`);
  await host.getByLabel('Reason').fill('Went home');
  await keepWalking(ada);
  await click(host, 'Confirm');

  // The broadcast above it may show a podium too.
  const ceremony = ada.locator('.event-ceremony');
  await ceremony.getByRole('list', { name: 'Podium' }).waitFor();
  const { podium, standings, matches } = await ask(site.server, 'GET', `api/tournaments/${id}`);
  const shown = await ceremony.locator('.podium b').allTextContents();
  assert.deepEqual(
    shown,
    podium.map(({ name }) => name),
  );
  assert.equal(matches[0].how, 'forfeit');
  assert.ok(matches[4].players.includes(matches[0].winner) && matches[4].games.length > 0);
  assert.equal(await ada.locator('.standings tbody tr').count(), 8);
  assert.ok(await ada.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await assertAccessible(ada);

  const [file] = await Promise.all([
    ada.waitForEvent('download'),
    ada.getByRole('link', { name: 'Standings JSON' }).click(),
  ]);
  assert.deepEqual(JSON.parse(await readFile(await file.path(), 'utf8')).items, standings);

  await ada.getByLabel('No spoilers').check();
  assert.equal(await ada.locator('.podium, .standings, .match-slot.won').count(), 0);
  assert.match(await card(ada, 7).textContent(), /Winner of 5.*Winner of 6/);
  await card(ada, 1).click();
  await click(ada, 'Reveal the result');
  assert.match(await card(ada, 5).textContent(), /Ada.*Winner of 2/);

  await click(host, 'Log');
  await host.getByText(`${RIVAL} forfeited match 1 (Went home)`).waitFor();
  await click(host, 'Stream');
  const overlay = await host.getByLabel('Broadcast', { exact: true }).inputValue();
  assert.equal(overlay, `${site.server.url}#/overlay/${id}`);
});

test('a visitor signs up, and a spectator rewinds their game and returns to live', async (t) => {
  const event = await createTournament(site.server, { caves: [{ set: 'tournament' }] });
  const { added } = await event.post('/entrants', { names: 'Grace' });
  const ada = await site.open(t, '#/tournaments', { device: PHONE });
  await ada.getByRole('link', { name: 'Tournament Sign-up open' }).click();
  await ada.getByLabel('Your name').fill('Ada');
  await click(ada, 'Sign up');
  await heading(ada, 'You are in, Ada');
  await event.post('/start');

  // Neither player moves, so the game runs for as long as the test needs it.
  const { room } = await until(async () => (await event.get('/me', added[0].token)).game);
  const grace = await play(site.server, room, { token: added[0].token });
  t.after(() => grace.close());
  await ada.locator('.room[data-phase=playing]').waitFor();
  await ada.close();

  const fan = await site.open(t, '', { device: PHONE });
  await fan.getByRole('list', { name: 'Tournaments' }).getByRole('link', { name: 'Watch' }).click();
  await fan.locator('.event-game').click();
  await fan.locator('.room[data-phase=playing]').waitFor();
  await until(async () => (await tapeMs(event)) > 4000);
  await click(fan, 'Rewind');
  await click(fan, 'Pause');
  await fan.getByRole('heading', { name: 'Grace v Ada' }).waitFor();
  await click(fan, 'Return to live');
  await fan.locator('.room[data-phase=playing][data-connection=live]').waitFor();
});
