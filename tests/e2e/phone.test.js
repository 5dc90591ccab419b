// What must stay in sight and in reach on a small screen.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createTournament } from '../support/tournament.js';
import { PHONE } from './support/browser.js';
import * as game from './support/game.js';

const site = game.useSite();

const SMALLEST = { width: 320, height: 568 };
const SIDEWAYS = { width: 568, height: 320 };
const device = { ...PHONE, viewport: SMALLEST };

test('the Paused panel keeps clear of the miner, either way up', async (t) => {
  const page = await game.visit(t, site, '#/settings', { device });
  await page.evaluate(async () => {
    const { BoardView } = await importModule('engine/render/board_view.js');
    const { focusPoint } = BoardView.prototype;
    BoardView.prototype.focusPoint = function () {
      return (window.miner = focusPoint.call(this));
    };
  });
  await game.openRoom(page, { cave: game.Cave.LONG_GALLERY });
  await game.hatched(page);
  await page.keyboard.press('KeyP');
  for (const viewport of [SMALLEST, SIDEWAYS]) {
    await page.setViewportSize(viewport);
    await page.evaluate(() => (window.miner = null));
    await page.waitForFunction(() => {
      const { top, bottom } = document.querySelector('.room-panel')?.getBoundingClientRect() ?? {};
      return window.miner && (window.miner.y + 12 < top || window.miner.y - 12 > bottom);
    });
  }
});

test('the minimap lies clear of the board, and is gone when the whole cave is shown', async (t) => {
  const page = await game.host(t, site, { cave: game.Cave.LONG_GALLERY }, { device });
  const map = page.getByRole('img', { name: 'Minimap' });
  await map.waitFor();
  const { y, height } = await map.boundingBox();
  assert.ok(y + height <= (await page.locator('.tile canvas').boundingBox()).y);
  await page.keyboard.press('KeyV');
  await map.waitFor({ state: 'hidden' });
});

test('a failed save is shown during the next game, even sideways', async (t) => {
  const page = await game.host(t, site, {}, { device: { ...PHONE, viewport: SIDEWAYS } });
  await game.hatched(page);
  await page.evaluate(() => {
    const state = window.view.save();
    const match = { id: null, saved: 'no', error: 'the disk is full' };
    state.documents.set('room', { ...state.documents.get('room'), match });
    window.view.restore(state);
  });
  await page.getByText('Last game not saved: the disk is full').waitFor();
});

test('the editor fits the narrowest phone, with cells that a finger can hit', async (t) => {
  const page = await site.open(t, '#/editor', { device });
  const canvas = page.locator('.editor-sheet canvas');
  await canvas.waitFor();
  const outside = await page.$$eval('.editor-header *, .editor-tools *', (all) =>
    all.filter((one) => one.getBoundingClientRect().right > innerWidth).map((one) => one.outerText),
  );
  assert.deepEqual(outside, []);
  await page.setViewportSize(SIDEWAYS);
  assert.ok((await canvas.boundingBox()).width >= 40 * 12);
});

test('standings keep their ranks and points in sight, and a podium breaks no word', async (t) => {
  const event = await createTournament(site.server, { format: 'round_robin', no_show_s: 3600 });
  await event.post('/entrants', { names: 'Wolfeschlegelstein\nBo' });
  await event.post('/start');
  const page = await site.open(t, `#/tournament/${event.id}`, { device });
  // In one step, as the page may redraw between two.
  const boxOf = async (selector) => {
    const measure = (of) => document.querySelector(of)?.getBoundingClientRect().toJSON();
    return (await page.waitForFunction(measure, selector)).jsonValue();
  };
  const { x, width } = await boxOf('.cast-card .standings');
  assert.ok(x >= 0 && x + width <= SMALLEST.width, `${width} px from ${x}`);

  await event.post('/correct', { match: 1, winner: 1 });
  const nameAt = (rank) => boxOf(`.panel .podium [data-rank="${rank}"] b`);
  assert.equal((await nameAt(1)).height, (await nameAt(2)).height);
});
