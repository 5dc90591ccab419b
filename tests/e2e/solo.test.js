// Playing alone, and watching someone who is.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PHONE_SIDEWAYS, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';

const { Cave, SHORT_WALK_ROUTE, click, hatched, heading, host, minerAt, stat, visit, walk } = game;
const site = game.useSite();

const shown = (page) =>
  page.evaluate(() => {
    const { cells, counters, actors, tick } = window.view.boards[0];
    return { cells: [...cells], counters, actors, tick };
  });

/** Waits until one of the scoreline's numbers reads `text`. */
const reads = (page, name, text) => stat(page, name).getByText(text, { exact: true }).waitFor();

test('Play is one click, keys win the cave, and a late spectator ends with the same board and score', async (t) => {
  const player = await visit(t, site, '#/');
  await click(player, 'Play');
  await heading(player, 'Short Walk');
  await hatched(player);
  await walk(player, SHORT_WALK_ROUTE.slice(0, 2));
  await reads(player, 'diamonds', '1/2');

  await click(player, 'Share a link to watch');
  const link = await player.getByRole('textbox', { name: 'Watch this game live' }).inputValue();
  await click(player, 'Close');
  await click(player, 'Resume');
  assert.ok(link.startsWith(`${site.server.url}#/watch/`), link);
  const spectator = await visit(t, site, new URL(link).hash);
  await reads(spectator, 'diamonds', '1/2');
  await player.locator('.room-viewers').getByText('1', { exact: true }).waitFor();

  for (const page of [player, spectator]) await game.keepResult(page);
  await walk(player, SHORT_WALK_ROUTE.slice(2));
  const [played, watched] = await Promise.all([player, spectator].map(game.keptResult));
  assert.deepEqual(watched, played);
  assert.equal(played.standings[0].status, 'exited');
  assert.ok(played.standings[0].score > 20, 'two diamonds and a time bonus');

  await player.getByRole('link', { name: 'the first ever to clear it' }).waitFor();
  await click(player, 'Next cave');
  const score = played.standings[0].score.toLocaleString('en');
  for (const page of [player, spectator]) {
    await heading(page, 'Long Gallery');
    await reads(page, 'score', score);
  }
});

test('losing the focus pauses, retry costs a life, and the last life ends in a saved game over', async (t) => {
  const page = await host(t, site, { cave: Cave.LONG_GALLERY });
  await hatched(page);
  await walk(page, ['right']);
  await minerAt(page, 2, 2);
  await game.confirmed(page);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await heading(page, 'Paused');
  const paused = await shown(page);
  await assertAccessible(page);
  assert.deepEqual(await shown(page), paused);

  await page.keyboard.press('Enter');
  await game.ticks(page, 1);
  await page.keyboard.press('KeyR');
  await minerAt(page, 1, 2);
  await reads(page, 'lives', '2');

  for (const lives of ['1', '0']) {
    await hatched(page);
    await page.keyboard.press('KeyK');
    await reads(page, 'lives', lives);
  }
  await heading(page, 'Game over');
  const replay = page.locator('.room-panel').getByRole('link', { name: 'Watch the replay' });
  assert.match(await replay.getAttribute('href'), /^#\/replay\/\w+$/);

  await page.evaluate(() => {
    const state = window.view.save();
    const match = { id: null, saved: 'no', error: 'the disk is full' };
    state.documents.set('room', { ...state.documents.get('room'), match });
    window.view.restore(state);
  });
  await page.getByText('Game not saved: the disk is full').waitFor();
  await click(page, 'Play again');
  await reads(page, 'lives', '3');
});

test('a win shows in the picker with a warp, and its ghost replays it beside a new run', async (t) => {
  const page = await host(t, site, { cave: Cave.SHORT_WALK });
  await hatched(page);
  await walk(page, SHORT_WALK_ROUTE);
  const replay = await page.getByRole('link', { name: 'Watch the replay' }).getAttribute('href');
  await page.goto(`${site.server.url}#/caves`);
  await page.getByRole('button', { name: /Short Walk Best [\d,]+/ }).waitFor();
  await page.getByRole('button', { name: 'Warp to cave 2' }).waitFor();
  await page.locator('.medal-progress').getByText('1 of 3 cleared').waitFor();

  await page.evaluate(async (ghost) => {
    const { BoardView } = await importModule('engine/render/board_view.js');
    const { set } = BoardView.prototype;
    BoardView.prototype.set = function (options) {
      window.ghosts = options.ghosts;
      set.call(this, options);
    };
    await (await importModule('session/rooms.js')).openRoom({ ghost });
  }, replay.split('/').at(-1));
  await page.waitForFunction(() => {
    const ghost = window.ghosts?.[0]?.view.boards[0].actors[0];
    return ghost?.x === 3 && ghost.y === 3;
  });
  await reads(page, 'diamonds', '0/2');
});

test('a room that never was, or is full, says so', async (t) => {
  const { roomId } = await host(t, site, { cave: Cave.LONG_GALLERY });
  const page = await site.open(t, '#/watch/nowhere');
  await heading(page, 'This room is gone');
  await page.goto(`${site.server.url}#/play/${roomId}`);
  await page.getByText('Every seat is taken.').waitFor();
  await page.getByRole('link', { name: 'Watch instead' }).click();
  await heading(page, 'Long Gallery');
});

test('a phone on its side shows all of a cave’s dialog', async (t) => {
  const page = await site.open(t, '#/caves', { device: PHONE_SIDEWAYS });
  await page.locator('.card').first().tap();
  await page.getByText('Not cleared yet').waitFor();
  const dialog = page.locator('.cave-dialog');
  assert.equal(await dialog.evaluate((box) => box.scrollHeight - box.clientHeight), 0);
});

test('a win says where it ranks, and one key starts a try against its ghost', async (t) => {
  const page = await host(t, site, { cave: Cave.SHORT_WALK, level: 2 });
  await hatched(page);
  await walk(page, SHORT_WALK_ROUTE);
  await page.getByText('Your first clear').waitFor();
  await page.locator('.run-facts').getByText('1st').waitFor();
  const time = await page.locator('.run-time').textContent();
  assert.match(time, /^\d:\d\d\.\d\d$/);
  await assertAccessible(page);

  await page.keyboard.press('KeyR');
  const gap = page.locator('.run-ghosts .run-gap');
  await gap.getByText(time).waitFor();
  await hatched(page);
  await walk(page, SHORT_WALK_ROUTE.slice(0, 2));
  await gap.getByText(/^[+–]?\d+\.\d\d$/).waitFor();
  await page.keyboard.press('KeyK');
  await page.locator('.run-death').getByText('gave up').waitFor({ state: 'attached' });
  await reads(page, 'lives', '2');
});

test('practice gives a hint, and a rewind takes a death back', async (t) => {
  const page = await visit(t, site, `#/practice/caves/${Cave.SHORT_WALK}`);
  await hatched(page);
  await page.keyboard.press('KeyH');
  await page.getByText('Follow the arrows: right').waitFor();
  await walk(page, ['right']);
  await minerAt(page, 2, 1);
  await page.keyboard.press('KeyK');
  await page.getByText('Rewind to take that back.').waitFor();
  await assertAccessible(page);
  await page.keyboard.press('KeyZ');
  await page.getByText('Move to go on.').waitFor();
});
