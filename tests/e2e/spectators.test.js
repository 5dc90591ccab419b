// A tournament's page as its audience has it, and the spectators' chat on a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf, newToken } from '../support/client.js';
import { sit } from '../support/pockets.js';
import { adminToken, createTournament, until } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, useSite, visit } from './support/game.js';

const site = useSite(['--caves', new URL('../server/tournament.bd', import.meta.url).pathname]);

test('the TV leads to the broadcast, whose chat a player does not get', async (t) => {
  const { server } = site;
  const event = await createTournament(server, { name: 'Summer Cup' });
  const { added } = await event.post('/entrants', { names: 'Lin\nAda\nGrace' });
  // Lin has a bye, so her link does not lead straight into a game.
  const [lin, ...paired] = added;
  await event.post('/start');
  const { room } = await until(async () => (await event.get('/me', paired[0].token)).game);
  await Promise.all(paired.map(({ token }) => sit(t, server, room, { token })));
  const lines = `api/chats/t-${event.id}/lines`;
  const early = await apiOf(server, newToken()).post(lines, { name: 'Early', text: '<i>hi</i>' });

  const page = await visit(t, site, '', { device: PHONE });
  await page.locator('.tv-caption', { hasText: 'Summer Cup' }).getByRole('link').click();
  await page.locator('.event-picture .cast[data-shot=game]').waitFor();
  const goal = page.locator('.cast .explainer-goal', { hasText: 'wins' });
  assert.ok(await goal.evaluate((line) => line.scrollWidth <= line.clientWidth));
  const log = page.getByRole('log');
  await log.getByText('<i>hi</i>').waitFor();
  await page.getByLabel('Say to the spectators').fill('Go Ada');
  await click(page, 'Send');
  await log.getByText('Go Ada').waitFor();
  await click(page, 'Brilliant');
  await page.locator('.crowd-reactions [data-count="1"]').waitFor({ state: 'attached' });
  await apiOf(server, adminToken(server)).post(`${event.route}/chat`, { remove: early.id });
  await log.getByText('<i>hi</i>').waitFor({ state: 'detached' });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await assertAccessible(page);

  await page.locator('.event-game').click();
  await page.locator('.room').getByText('Go Ada').waitFor();
  await page.setViewportSize({ width: 1000, height: 600 });
  await click(page, 'Share a link to watch');
  const shared = await page.getByRole('dialog').getByRole('textbox').first().inputValue();
  assert.ok(shared.endsWith(`/t-${event.id}-g1`), shared);
  await page.keyboard.press('Escape');

  const refused = page.waitForResponse(
    async (got) => /chats/.test(got.url()) && (await got.json()).access === 'withheld',
  );
  await page.goto(`${server.url}#/tournament/${event.id}?seat=${lin.token}`);
  await refused;
  assert.equal(await page.getByText('Go Ada').count(), 0);
});
