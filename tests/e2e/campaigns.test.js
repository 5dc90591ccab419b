// The server's own campaigns, and bringing in other people's sets.
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { pack, zipOf } from '../support/zip.js';
import { TEST_CAVES, click, heading, useSite, visit } from './support/game.js';

const site = useSite();

test("the lobby offers both campaigns, even where the host's own caves come first", async (t) => {
  const page = await visit(t, site, '#/');
  const card = (name) => page.getByRole('group', { name });
  await card('The Deep Seam').getByRole('link', { name: 'See the caves' }).click();
  await heading(page, 'The Deep Seam');
  await page.goBack();
  await card('The Old Workings').getByRole('button', { name: 'Begin' }).click();
  await heading(page, 'Three Locks');
});

test('the editor opens a set chosen from a zip, past one that cannot be read', async (t) => {
  const buffer = zipOf([
    { name: 'a.gds', ...pack('GDashPLC') },
    { name: 'b.bd', ...pack(readFileSync(TEST_CAVES)) },
    { name: 'photo.jpg', ...pack(randomBytes(2 << 20)) }, // real zips run to megabytes
  ]);
  const page = await visit(t, site, '#/editor');
  await page.getByRole('button', { name: 'Import' }).first().click();
  await page
    .getByLabel('Choose a file')
    .setInputFiles({ name: 'all.zip', mimeType: 'application/zip', buffer });
  await page.getByText('Not imported: the .gds set is cut short').waitFor();
  await page.getByLabel('Set (2 in the zip)').selectOption('b.bd');
  await page.getByLabel('Cave (4 in the file)').selectOption('2');
  await click(page, 'Open as a new draft');
  await page.getByText('Long Gallery').first().waitFor();
});

test('a cave that nobody has played shows its medal times', async (t) => {
  const page = await visit(t, site, '#/caves?set=campaign');
  await page.locator('.cave-card', { hasText: 'The Hourglass' }).click();
  await page.getByRole('list', { name: 'Medal times' }).getByText('0:16.8').waitFor();
});
