// The editor, from a blank cave to a race on it.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { PHONE, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';

const { click, hatched, heading, visit, walk } = game;
const site = game.useSite();

const text = (page, words) => page.getByText(words).first().waitFor();

/** The latest edited draft, as the browser has stored it. */
const stored = (page) =>
  page.evaluate(
    async () => (await importModule('screens/editor/project.js')).draftStore.list()[0].draft,
  );

/** Where a cell is in the window. */
const pointOf = (page, x, y) =>
  page.locator('.editor-sheet canvas').evaluate(
    (canvas, cell) => {
      const { left, top, width } = canvas.getBoundingClientRect();
      const tile = (16 * width) / canvas.width;
      return [left + (cell.x + 0.5) * tile, top + (cell.y + 0.5) * tile];
    },
    { x, y },
  );

async function drag(page, from, to = from) {
  await page.mouse.move(...(await pointOf(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, ...to)));
  await page.mouse.up();
}

test('draw a cave, win it, publish it, and race on it from a second page', async (t) => {
  const author = await visit(t, site, '#/editor');
  await click(author, 'Settings');
  await author.getByLabel('Name', { exact: true }).fill('<b>Two gems');
  await author.getByLabel('Width').fill('8');
  await author.getByLabel('Height').fill('5');
  await click(author, 'Resize');
  await text(author, 'The cells that go hold 1 exit.');
  await click(author, 'Shrink');
  await text(author, 'There is no exit.');
  await assertAccessible(author);
  await click(author, 'Elements');
  await author.keyboard.press('l');
  await drag(author, [3, 2], [4, 2]);
  await click(author, 'Exit');
  await drag(author, [5, 2]);
  await text(author, 'No problems found');
  assert.equal((await stored(author)).grid.slice(16, 24), '31J;;O13');

  await click(author, 'Publish');
  await text(author, 'A cave needs a win first');
  await click(author, 'Close');
  await author.keyboard.press('t');
  await hatched(author);
  await walk(author, ['right', 'right', 'right']);
  await text(author, 'The cave can now be published.');
  await author.keyboard.press('t');
  await text(author, 'Ready to publish.');
  await click(author, 'Publish');
  await author.getByLabel('Name of the cave').press('Enter');
  const link = await author.getByRole('textbox', { name: 'Link to the cave' }).inputValue();
  await assertAccessible(author);

  const rival = await visit(t, site, `#/cave/${link.split('/c/')[1]}`);
  await heading(rival, '<b>Two gems');
  await click(rival, 'Race');
  const invitation = await rival.getByRole('textbox', { name: 'Invite a friend' }).inputValue();
  await author.evaluate((to) => (location.hash = to), new URL(invitation).hash);
  for (const page of [author, rival]) await click(page, 'Ready');
  for (const page of [rival, author]) {
    await hatched(page);
    await walk(page, ['right', 'right', 'right']);
  }
  await text(rival, 'Rematch');
  const standings = await rival.evaluate(() => window.view.documents.get('standings').items);
  assert.deepEqual(
    standings.map(({ status, diamonds }) => `${status} ${diamonds}`),
    ['exited 2', 'exited 2'],
  );
});

test('import, solve, watch, publish twice, withdraw and export', async (t) => {
  const page = await site.open(t, '#/editor');
  await click(page, 'Import');
  const cave = 'Name=Pasted\nCaveTme=9\nSize=6 3\nDiamondsRequired=1\nShortExplosions=false';
  const map = '[map]\nWWWWWW\nWP.dXW\nWWWWWW\n[/map]';
  await page
    .getByLabel('Or paste its text')
    .fill(`[BDCFF]\n[game]\n[cave]\n${cave}\n${map}\n[/cave]\n[/game]\n[/BDCFF]\n`);
  await click(page, 'Read the text');
  await text(page, 'Line 5:');
  await click(page, 'Open as a new draft');
  await heading(page, 'Pasted');

  await click(page, 'Ask the solver');
  await page.getByRole('link', { name: 'Watch the solution' }).click();
  await page.locator('.replay-controls').waitFor();
  await click(page, 'Back to the editor (T)');
  for (const label of ['Publish as a new cave', 'Publish version 2']) {
    await click(page, 'Publish');
    await click(page, label);
    await text(page, 'Anyone can now play it');
    await click(page, 'Close');
  }
  await click(page, 'Publish');
  await click(page, 'Withdraw');
  await page.locator('.button.danger').click();
  await page.getByText('Your published caves').waitFor({ state: 'detached' });

  await page.reload();
  const [file] = await Promise.all([page.waitForEvent('download'), click(page, 'Export')]);
  assert.match(await readFile(await file.path(), 'utf8'), /ShortExplosions=false[^]*WP\.dXW/);
  await click(page, 'Drafts');
  assert.deepEqual(await page.locator('.editor-item a').allTextContents(), [
    'Pasted',
    'Untitled cave',
  ]);
});

test('a cave of a set gains later elements, is published after its author, and goes back', async (t) => {
  const page = await site.open(t, '#/editor');
  await click(page, 'Import');
  const map = '[map]\nWWWWWWWWW\nW....dXWW\nWWWWWWWWW\n[/map]';
  const cave = `[cave]\n; a note\nName=Locked\nSize=9 3 0 0 7 2\nDiamondsRequired=1\n${map}\n[/cave]`;
  const set = `[BDCFF]\n[game]\nName=Old set\nAuthor=Bo\n${cave}\n[cave]\nName=Other\n[/cave]\n[/game]\n[/BDCFF]\n`;
  await page.getByLabel('Choose a file').setInputFiles({
    name: 'old.bd',
    mimeType: 'text/plain',
    buffer: Buffer.from(set),
  });
  await text(page, 'Export gives back the whole file');
  await click(page, 'Open as a new draft');
  await heading(page, 'Locked');

  await page.getByRole('link', { name: 'Play' }).last().click();
  await text(page, 'this cave has none');
  await click(page, 'Draw an entrance');
  await drag(page, [1, 1]);
  await page.getByText('Things to take and open').click();
  for (const [x, name] of ['Key, red', 'Door, red'].entries()) {
    await click(page, name);
    await drag(page, [2 + x, 1]);
  }
  await click(page, 'Settings');
  await page.getByLabel('Width').fill('30');
  await page.getByText('Clocks and tools').click();
  await page.getByLabel('A bomb leaves').selectOption({ label: 'Nut' });
  assert.equal(await page.getByLabel('Width').inputValue(), '30');
  await assertAccessible(page);
  await page.reload();

  await click(page, 'Ask the solver');
  await page.getByRole('dialog').getByRole('button', { name: 'Publish' }).click();
  await text(page, ', after Bo.');
  await click(page, 'Publish as a new cave');
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await text(page, 'Ready to publish.');

  await click(page, 'Export');
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    click(page, 'The whole set, with this edit'),
  ]);
  assert.equal(file.suggestedFilename(), 'Old set.bd');
  const whole = /=KEY1[^]*Author=Bo[^]*Size=9 3 0 0 7 2[^]*BOMBEXPLOSIONeffect NUT[^]*Name=Other/;
  assert.match(await readFile(await file.path(), 'utf8'), whole);
  await click(page, 'Export');
  const [one] = await Promise.all([page.waitForEvent('download'), click(page, 'This cave alone')]);
  assert.match(await readFile(await one.path(), 'utf8'), /Author=Bo[^]*; a note(?![^]*Other)/);

  // Editing it made no further draft. Without that one, it needs no new win either.
  await click(page, 'Drafts');
  assert.equal(await page.locator('.editor-item').count(), 2);
  await page.locator('.editor-item', { hasText: 'Locked' }).getByRole('button').click();
  await page.locator('.button.danger').click();
  await heading(page, 'Untitled cave');
  await click(page, 'Publish');
  await page.getByRole('link', { name: 'Edit', exact: true }).click();
  await text(page, 'Ready to publish.');
  await click(page, 'Publish');
  assert.equal(await page.getByLabel('Based on a cave by').inputValue(), 'Bo');
  await click(page, 'Publish version 2');
  await text(page, 'as version 2');
});

test('a phone edits a copy by touch and by keys, and hears of a full storage', async (t) => {
  const page = await site.open(t, '#/caves', { device: PHONE });
  await page.locator('.card').first().click();
  await click(page, 'Edit a copy');
  await click(page, 'Slime');
  const { width, grid } = await stored(page);
  await page.touchscreen.tap(...(await pointOf(page, 1, 2)));
  await page.locator('.editor-board').focus();
  for (const key of ['ArrowRight', 'Space']) await page.keyboard.press(key);
  assert.equal((await stored(page)).grid.substr(2 * width + 1, 2), 'FF');
  await assertAccessible(page);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await click(page, 'Undo');
  await page.keyboard.press('Control+z');
  await text(page, 'storage is full');
  assert.equal((await stored(page)).grid, grid);
});

test('the largest draft fills the height of the board', async (t) => {
  const page = await site.open(t, '#/editor');
  await click(page, 'Settings');
  for (const side of ['Width', 'Height']) await page.getByLabel(side).fill('256');
  await click(page, 'Resize');
  const board = await page.locator('.editor-board').boundingBox();
  const cave = await page.locator('.editor-sheet canvas').boundingBox();
  assert.equal(cave.width, cave.height);
  assert.ok(cave.height > 0.9 * board.height && cave.height <= board.height, `${cave.height}`);
});
