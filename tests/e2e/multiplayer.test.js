// Two players and a spectator, each in a browser of their own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE, PHONE_SIDEWAYS, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';

const { Cave, SHORT_WALK_ROUTE, click, hatched, heading, host, visit, walk } = game;
const site = game.useSite();

const SMALL = { device: { viewport: { width: 900, height: 600 } } };

const named = (name) => ({
  ...SMALL,
  prepare: (page) =>
    page.addInitScript((given) => localStorage.setItem('cavecast.v1.name', given), name),
});

/** Ada opens a room, Bo follows her invitation, and someone watches. */
async function gather(t, fields) {
  const ada = await host(t, site, fields, named('Ada'));
  const invitation = await ada.getByRole('textbox', { name: 'Invite a friend' }).inputValue();
  const bo = await visit(t, site, new URL(invitation).hash, named('<b>Bo'));
  const spectator = await visit(t, site, `#/watch/${ada.roomId}`, SMALL);
  await spectator.locator('.seat', { hasText: '<b>Bo' }).waitFor();
  return [ada, bo, spectator];
}

async function start(pages) {
  for (const player of pages.slice(0, 2)) await click(player, 'Ready');
  for (const page of pages) await hatched(page);
  for (const page of pages) await game.keepResult(page);
}

/** The standings, which every page must have alike, with the same boards. */
async function agreedStandings(pages) {
  const [first, ...others] = await Promise.all(pages.map(game.keptResult));
  for (const other of others) assert.deepEqual(other, first);
  return first.standings.map(({ name, rank, status, diamonds }) => [name, rank, status, diamonds]);
}

test('a race: grid, leader, cause of death, results and a rematch', async (t) => {
  const pages = await gather(t, { mode: 'race', cave: Cave.SHORT_WALK });
  const [ada, bo, spectator] = pages;
  await assertAccessible(ada);
  await start(pages);
  assert.equal(await spectator.locator('.tile').count(), 2);
  assert.equal(await ada.locator('.tile').count(), 1);

  await Promise.all([
    spectator.locator('.ticker').getByText('Ada gave up').waitFor(),
    ada.keyboard.press('KeyK'),
  ]);
  await walk(bo, SHORT_WALK_ROUTE.slice(0, 6));
  await spectator.locator('.rank.leads', { hasText: '<b>Bo' }).click();
  await spectator.locator('.stage-boards:not(.grid)').waitFor();
  await ada.waitForFunction(() => window.view.boards[0].actors[0].pose === 1);
  await walk(bo, SHORT_WALK_ROUTE.slice(6));
  await spectator.locator('.rank.exited').waitFor();
  await ada.getByText(/^Ends in 0:[0-3]\d$/).waitFor();
  await spectator.keyboard.press('KeyV');
  await spectator.setViewportSize(PHONE.viewport);
  const deadline = await spectator.locator('.grid ~ .stage-closing').boundingBox();
  for (const label of await spectator.locator(':is(.tile-name, .tile-fate):not(:empty)').all()) {
    const { y, height } = await label.boundingBox();
    assert.ok(y + height <= deadline.y, 'the deadline covers no name or finish');
  }
  await spectator.setViewportSize(SMALL.device.viewport);
  await bo.setViewportSize(PHONE.viewport);
  const finish = await bo.locator('.rank.exited .rank-note').innerText();
  assert.match(finish, /^\d:\d\d\.\d\d$/, 'a strip of eight has room for the time alone');
  await bo.setViewportSize(SMALL.device.viewport);
  await walk(ada, SHORT_WALK_ROUTE);

  assert.deepEqual(await agreedStandings(pages), [
    ['<b>Bo', 1, 'exited', 2],
    ['Ada', 2, 'exited', 2],
  ]);
  await heading(bo, 'You win!');
  const offer = await ada.getByRole('link', { name: 'Could you have saved it?' }).boundingBox();
  const choices = await ada.locator('.room-choices').boundingBox();
  assert.ok(offer.y + offer.height <= choices.y, 'the second chance shows without scrolling');
  await spectator
    .locator('.explainer', { hasText: /exit wins.*<b>Bo wins by [\d.]+ s$/ })
    .waitFor();
  assert.ok(await ada.locator('.explainer').isHidden());
  await ada.getByText('Ends in').waitFor({ state: 'hidden' });
  await heading(spectator, '<b>Bo wins');
  await assertAccessible(spectator);
  const spill = await spectator.locator('.room-panel').evaluate((panel) => {
    panel.querySelector('.results b').textContent = 'W'.repeat(20);
    return panel.scrollWidth - panel.clientWidth;
  });
  assert.equal(spill, 0, 'the widest name fits the results');
  for (const player of [ada, bo]) await click(player, 'Rematch');
  await spectator.locator('.room:is([data-phase=countdown], [data-phase=playing])').waitFor();
});

test('co-op: a chosen cave, chat, one quota and a kick', async (t) => {
  const pages = await gather(t, { mode: 'coop', cave: Cave.LONG_GALLERY });
  const [ada, bo, spectator] = pages;
  await click(ada, 'Choose a cave');
  await ada.getByRole('button', { name: /Two Shafts/ }).click();
  await heading(bo, 'Two Shafts');

  const chat = bo.getByRole('textbox', { name: 'Chat message' });
  await chat.fill('<i>hello');
  await chat.press('Enter');
  await spectator.getByText(/^<b>Bo.* <i>hello$/).waitFor();
  await click(spectator, 'Mute <b>Bo');
  await spectator.getByText('<i>hello').waitFor({ state: 'hidden' });
  await ada.getByText('<i>hello').waitFor();

  await start(pages);
  await spectator.evaluate(() => {
    const { documents } = window.view;
    const stale = documents.get('standings');
    documents.get = (topic) =>
      topic === 'standings' ? stale : Map.prototype.get.call(documents, topic);
  });
  const starts = await ada.evaluate(() => window.view.boards[0].actors.map(({ x }) => x));
  await spectator.getByText('gather enough diamonds').waitFor();
  for (const player of [ada, bo]) await walk(player, ['down']);
  await game.stat(spectator, 'diamonds').getByText('2/2').waitFor();
  await spectator.getByText('the exit is open, so reach it').waitFor();
  // With its standings held back, only the board can have told the ranking.
  await spectator.locator('.rank-gems', { hasText: '1' }).nth(1).waitFor();
  await spectator.evaluate(() => delete window.view.documents.get);
  for (const [seat, x] of starts.entries()) {
    await walk(pages[seat], Array(2).fill(x === 1 ? 'right' : 'left'));
  }
  const standings = await agreedStandings(pages);
  assert.deepEqual(
    standings.map(([, , ...rest]) => rest),
    Array(2).fill(['exited', 1]),
  );
  await heading(spectator, 'Cleared together!');
  assert.equal(await spectator.locator('.rank-place:visible').count(), 0, 'a team has no places');
  assert.equal(await spectator.locator('.results th').first().textContent(), 'Player');

  await click(ada, 'Choose a cave');
  await ada.getByRole('button', { name: /Long Gallery/ }).click();
  await click(bo, 'Change your name');
  await bo.getByRole('textbox', { name: 'Nickname' }).fill('Bea');
  await click(bo, 'Save');
  await click(ada, 'Kick Bea');
  await heading(bo, 'Removed from the room');
  await ada.locator('[data-key=ready]:focus').waitFor();
  await click(ada, 'Add a bot: Easy');
  await spectator.locator('.seat', { hasText: 'easy bot' }).waitFor();
});

test('a phone on its side shows the results of all eight players', async (t) => {
  const fields = { mode: 'race', cave: Cave.SHORT_WALK, capacity: 8 };
  const page = await host(t, site, fields, { device: PHONE_SIDEWAYS });
  for (let seat = 1; seat < 8; seat++) {
    await click(page, 'Add a bot: Hard');
    await page.getByText(`Players ${seat + 1}/8`).waitFor();
  }
  await click(page, 'Ready');
  await hatched(page);
  await walk(page, SHORT_WALK_ROUTE);
  const last = await page.locator('.results tbody tr').nth(7).boundingBox();
  const buttons = await page.locator('.room-choices').boundingBox();
  assert.ok(last.y + last.height <= buttons.y + 1);
});

test('a spectator is told that the room closed, not that the link is wrong', async (t) => {
  const player = await host(t, site, { mode: 'solo', cave: Cave.LONG_GALLERY }, SMALL);
  const spectator = await visit(t, site, `#/watch/${player.roomId}`, SMALL);
  await hatched(spectator);
  await player.getByLabel('Leave').click();
  await heading(spectator, 'The room has closed');
});
