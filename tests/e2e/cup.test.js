// A cup, for a player, the referee and the stream.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { ROOT, startServer } from '../support/server.js';
import { adminToken, createTournament, until } from '../support/tournament.js';
import { assertAccessible, launchBrowser, openPage } from './support/browser.js';

let server, browser;
before(async () => {
  const args = ['--caves', path.join(ROOT, 'tests/server/tournament.bd')];
  [server, browser] = await Promise.all([startServer({ args }), launchBrowser()]);
});
after(async () => {
  await browser?.close();
  await server?.stop();
});

test('a player is called to a heat, which is on air, and the referee corrects it', async (t) => {
  const caves = [{ set: 'tournament' }];
  const event = await createTournament(server, {
    format: 'cup',
    caves,
    final_games: 1,
    rest_s: 60,
  });
  const [{ token }] = (await event.post('/entrants', { names: 'Ada' })).added;
  await event.post('/bots', { players: 6 });
  await event.post('/start');

  const overlay = await openPage(t, browser, `${server.url}#/overlay/${event.id}`);
  const page = await openPage(t, browser, `${server.url}#/tournament/${event.id}?seat=${token}`);
  await page.getByText('The most points win the cup.').first().waitFor();
  await overlay.locator('.cast-racer', { hasText: 'Bot 5' }).waitFor();
  assert.equal(await overlay.locator('.cast-pane').count(), 6);
  await overlay.close();
  await page.waitForURL(/tournament-play/);
  await page.locator('[data-stat=diamonds]').waitFor();
  await until(async () => {
    await page.keyboard.press('ArrowRight', { delay: 100 });
    return page.getByText(/you have \d points?\./).isVisible();
  });

  const { order } = (await event.live()).matches[0];
  await page.evaluate(
    (admin) => sessionStorage.setItem('cavecast.v1.admin', admin),
    adminToken(server),
  );
  await page.goto(`${server.url}#/organise/${event.id}?tab=referee`);
  await page.reload();
  await page.locator('.heat-card').click();
  await page.getByRole('button', { name: 'Correct the order' }).click();
  await page.locator('.heat-order li').nth(1).getByLabel(/ up$/).click();
  await assertAccessible(page);
  await page.getByRole('button', { name: 'Preview' }).click();
  await page.getByText('wins the tournament.').waitFor();
  await page.getByRole('button', { name: 'Confirm' }).click();
  await until(async () => (await event.live()).podium[0].entrant === order[1]);
});
