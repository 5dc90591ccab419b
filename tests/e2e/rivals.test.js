// Your own row on a long board, and playing on while in the quick-match queue.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { sql } from '../support/database.js';
import { POCKETS, Route, newPlayer, playSolo, sit } from '../support/pockets.js';
import { assertAccessible } from './support/browser.js';
import { click, heading, useSite } from './support/game.js';

const site = useSite(['--caves', POCKETS]);
const [ada, bob] = ['Ada', 'Bob'].map(newPlayer);

/** The queue makes its offer after 10 s alone. */
async function skipToOffer(page) {
  await page.getByText('Looking for a rival').waitFor();
  await page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 10_000;
    dispatchEvent(new Event('hashchange'));
  });
}

test('the queue offers recordings, and calls you after a reload', async (t) => {
  await playSolo(t, site.server, ada, Route.ONE_DIAMOND);
  const page = await site.open(t, '#/leaderboards');
  await page.locator('.record-card', { hasText: 'Ada' }).waitFor();
  await click(page, 'Find a race');
  await skipToOffer(page);
  await click(page, 'Race now');
  await page.locator('.rank', { hasText: 'Ada' }).getByText('Recording').waitFor();

  await page.reload();
  await page.getByRole('link', { name: 'Race queue' }).waitFor();
  const { id } = await apiOf(site.server, bob.token).post('api/quick-match');
  await sit(t, site.server, id, bob);
  await page.getByText('Bob is here to play').waitFor();
  await page.getByRole('link', { name: 'Join' }).click();
  await heading(page, 'Race: get ready');
  assert.ok(page.url().endsWith(id));
  assert.equal(await page.locator('.call-banners').count(), 0);
});

test('a challenge can be answered in a game that is played from the queue', async (t) => {
  const [cy, di] = ['Cy', 'Di'].map(newPlayer);
  for (const { token, name } of [cy, di]) await apiOf(site.server, token).post('api/me', { name });
  const { player } = await apiOf(site.server, cy.token).get('api/me');
  const page = await site.open(t, '#/', {
    prepare: (page) =>
      page.addInitScript((token) => (localStorage['cavecast.v1.token'] = token), cy.token),
  });
  await page.getByRole('button', { name: 'Quick match' }).last().click();
  await skipToOffer(page);
  await click(page, 'Play solo');
  const queue = page.getByRole('link', { name: 'Versus queue' });
  await queue.waitFor();
  await apiOf(site.server, di.token).post(`api/players/${player}/challenge`, { mode: 'race' });
  const note = await page.locator('.challenge-banners .queue-note').boundingBox();
  assert.ok(note.y + note.height <= (await queue.boundingBox()).y, 'neither covers the other');
  await click(page, 'Answer');
  await click(page, 'Decline');
});

test('a board shows your row wherever you rank, and keeps its page on Back', async (t) => {
  const { id } = await playSolo(t, site.server, ada, Route.SECOND_CAVE, { cave: 2 });
  sql(
    site.server,
    `INSERT INTO players (id, token_hash, name) SELECT printf('%016x', value), value, 'Quick ' || value FROM generate_series(1, 60);
     INSERT INTO bests SELECT cave_key, 1, 'time', printf('%016x', value), value, 0, id FROM generate_series(1, 60), matches WHERE id = ${id}`,
  );
  const page = await site.open(t, '#/leaderboards/cave/pockets/2?by=time', {
    prepare: (page) =>
      page.addInitScript((token) => (localStorage['cavecast.v1.token'] = token), ada.token),
  });
  const ranks = () =>
    page.locator('tbody tr').evaluateAll((rows) => rows.map((row) => +row.dataset.rank));
  await page.locator('tr.mine').waitFor();
  assert.deepEqual((await ranks()).slice(-3), [25, 60, 61]);
  await assertAccessible(page);

  await click(page, 'Next');
  await page.getByText('26–50 of 61').waitFor();
  await page.getByRole('link', { name: 'Whole set' }).click();
  await heading(page, 'High scores of Pockets');
  await page.goBack();
  await page.getByText('26–50 of 61').waitFor();
});
