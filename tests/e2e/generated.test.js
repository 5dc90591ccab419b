// The daily cave's page, and fresh caves in a race.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './support/browser.js';
import { click, hatched, host, useSite, visit } from './support/game.js';

const site = useSite();

/** All that the page has been told of its room's cave. */
const seen = (page) =>
  page.evaluate(() => ({
    cave: window.view.documents.get('room').cave,
    cells: window.view.boards.flatMap((board) => [...(board?.cells ?? [])]),
  }));

test('the daily cave has a leaderboard and can be played', async (t) => {
  const page = await visit(t, site, '#/daily');
  await page.getByText('Nobody has cleared it yet').waitFor();
  await assertAccessible(page);
  await click(page, 'Play this cave');
  await hatched(page);
  const daily = await (await fetch(`${site.server.url}api/daily`)).json();
  assert.equal((await seen(page)).cave.key, daily.key);
});

test('a fresh cave stays unseen until the countdown', async (t) => {
  const page = await host(t, site, { mode: 'race' });
  await page.waitForFunction(() => window.view.boards[0]); // an ordinary cave is on show
  await click(page, 'Choose a cave');
  await click(page, 'A fresh, unseen cave');
  await page.getByText('Revealed at the countdown').waitFor();
  await click(page, 'Add a bot: Easy');
  await page.getByText('Players 2/').waitFor();
  const before = await seen(page);
  assert.deepEqual(before.cells, []);
  for (const rest of ['', '/draft']) {
    const path = `api/sets/fresh/caves/${before.cave.number}${rest}`;
    assert.equal((await fetch(site.server.url + path)).status, 404, path);
  }
  await click(page, 'Ready');
  await hatched(page);
  const { cave, cells } = await seen(page);
  assert.equal(cave.set, 'fresh');
  assert.equal(cells.length, 2 * cave.width * cave.height);
});
