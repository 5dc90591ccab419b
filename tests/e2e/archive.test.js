// Browsing an archive on a phone, a cave's page, and the host's name for the site.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { newPlayer, playSolo, POCKETS, Route } from '../support/pockets.js';
import { adminToken } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, heading, useSite } from './support/game.js';
import { startNginx } from './support/proxies.js';

const LOOSE_BOULDER = '652d6671bfce626499792d4fb81a2cd4';

const pockets = readFileSync(POCKETS, 'utf8').replace('Name=Pockets', 'Name=Pockets\nDate=1987');
const withWin = (name, wait) =>
  pockets.replace(
    '[/cave]',
    `[replay]\nPlayer=${name}\nDate=2009-06-21\nSuccess=true\nScore=10\nMovements=.${wait} r4\n[/replay]\n[/cave]`,
  );

const archive = mkdtempSync(path.join(os.tmpdir(), 'cavecast-archive-'));
mkdirSync(path.join(archive, 'Zoë'));
writeFileSync(path.join(archive, 'Zoë/pockets.bd'), withWin('Old Hand', 20));
const site = useSite(['--trust-proxy', '--caves', archive]);
after(() => rmSync(archive, { recursive: true }));

async function assertFitsAndIsAccessible(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390, page.url());
  await assertAccessible(page);
}

test('a phone finds a cave by its author, likes it, uploads a replay, and comes back to its search', async (t) => {
  await playSolo(t, site.server, newPlayer('Ada'), Route.ONE_DIAMOND);
  const page = await site.open(t, '#/caves/authors', { device: PHONE, expected: /422/ });
  const cards = page.locator('.cave-card');
  await page.getByRole('link', { name: 'Zoë 2 caves' }).click();
  await click(page, /^Filters/);
  await page.getByLabel('Year').selectOption('1987');
  await page.getByLabel('Cleared').selectOption('anyone');
  await page.getByText('1 cave', { exact: true }).waitFor();
  await assertFitsAndIsAccessible(page);
  const search = page.url();

  await click(page, 'Random');
  await heading(page, 'Loose Boulder');
  await page.locator('.cave-plaque').getByText('Ada').waitFor();
  await page.getByText('Old Hand Imported').waitFor();
  await page.locator('.medal-ladder').waitFor();
  await click(page, 'Like');
  await page.getByRole('button', { name: 'Like 1', pressed: true }).waitFor();
  const upload = (text) =>
    page.setInputFiles('[type=file]', { name: 'a.bd', mimeType: '', buffer: Buffer.from(text) });
  await upload(pockets);
  await page.getByText('a.bd was not added: that file has no [replay]').waitFor();
  await upload(withWin('<i>Me</i>', 12));
  await page.getByText('<i>Me</i> Imported').waitFor();
  await assertFitsAndIsAccessible(page);

  await page.goBack();
  await cards.getByRole('img', { name: '1 like' }).waitFor();
  assert.deepEqual([page.url(), await cards.count()], [search, 1]);
  await page.goto(`${site.server.url}#/caves/uncleared?author=zoe`);
  await cards.getByText('Short Way Out').waitFor();
  assert.equal(await cards.count(), 1);
  await assertFitsAndIsAccessible(page);
});

test('the host names the site and features a set, and a short link works under a sub-path', async (t) => {
  const base = await startNginx(t, site.server);
  const page = await site.open(t, `c/${LOOSE_BOULDER}?level=2`, { base });
  await heading(page, 'Loose Boulder');
  assert.equal(page.url(), `${base}?link=c/${LOOSE_BOULDER}#/cave/${LOOSE_BOULDER}?level=2`);
  const unfurled = await (await fetch(page.url())).text();
  assert.ok(unfurled.includes(`"og:image" content="${base}c/${LOOSE_BOULDER}/card.png`), unfurled);

  await page.goto(`${base}#/admin?tab=Site`);
  await page.getByLabel('Admin token').fill(await adminToken(site.server));
  await click(page, 'Sign in');
  await page.getByLabel(/^Name/).fill('The <Pit>');
  await page.getByLabel('Contact').fill('Write to host@example.org.');
  await click(page, 'Choose a set');
  await click(page, /^Pockets/);
  await click(page, 'Save');
  await page.getByRole('banner').getByRole('link', { name: 'The <Pit>' }).click();
  await page.getByRole('link', { name: 'About The <Pit>' }).click();
  await page.locator('a[href="mailto:host@example.org"]').waitFor();
  assert.equal(await page.title(), 'About · The <Pit>');
  await page.goBack();
  await click(page, 'Play');
  await heading(page, 'Loose Boulder');
  await page.close(); // nginx stops first, and the game would try to reconnect
});
