// Later caves in the browser: their art loads on demand, and the page says what is in them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createTournament } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';

const site = game.useSite([
  '--caves',
  fileURLToPath(new URL('../support/later.bd', import.meta.url)),
]);
const [FULL_POCKETS, EMPTY_POCKETS] = [1, 2];

const slot = (page, name) => page.getByRole('img', { name, exact: true }).waitFor();

const boxesOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((box) => box.getBoundingClientRect().toJSON()));

test('on a phone, a cave names its elements, counts what is taken and names the death', async (t) => {
  const page = await game.host(t, site, { cave: FULL_POCKETS }, { device: PHONE });
  const line = page.getByText('Swallows whatever enters it');
  await line.waitFor();
  await game.hatched(page);
  await assertAccessible(page);
  const boxes = await boxesOf(page, '.inventory .slot');
  assert.equal(boxes.length, 11);
  assert.ok(boxes.every(({ left, right }) => left >= 0 && right <= PHONE.viewport.width));

  await game.walk(page, ['right']);
  await slot(page, 'Red keys: 1');
  await line.waitFor({ state: 'hidden' });
  await game.walk(page, ['right', 'right']);
  await slot(page, 'Bomb: yes');
  await slot(page, 'Red keys: 0');
  assert.deepEqual(await boxesOf(page, '.inventory .slot'), boxes);
  await page.getByText('In this cave').click();
  await line.waitFor();
  await game.walk(page, ['right', 'right']);
  await page.getByText('swallowed by lava').first().waitFor();
});

test('on a phone, the guide keeps clear of the Paused panel', async (t) => {
  const page = await game.host(t, site, { cave: FULL_POCKETS }, { device: PHONE });
  await page.locator('.guide[open]').waitFor();
  await game.hatched(page);
  await page.keyboard.press('p');
  await page.locator('.guide.paused:not([open])').waitFor();
  await page.waitForFunction(() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [guide, panel] = [box('.guide'), box('.room-panel')];
    return guide.bottom <= panel.top || guide.top >= panel.bottom;
  });
  await game.click(page, 'Resume');
});

test('a classic cave loads none of it', async (t) => {
  const asked = [];
  const prepare = (page) => page.on('request', (request) => asked.push(request.url()));
  const page = await game.host(t, site, { cave: EMPTY_POCKETS }, { prepare });
  await game.hatched(page);
  await game.walk(page, ['right']);
  await game.minerAt(page, 2, 1);
  assert.deepEqual(
    asked.filter((url) => url.includes('/later/')),
    [],
  );
});

test('if the art cannot be had, the cave is played through its look-alikes', async (t) => {
  const prepare = (page) => page.route('**/later-*.js', (route) => route.abort());
  const page = await game.host(t, site, { cave: FULL_POCKETS }, { prepare, expected: /later/ });
  await game.hatched(page);
  await game.walk(page, ['right', 'right']);
  await game.minerAt(page, 3, 1);
  assert.equal(await page.locator('.inventory').count(), 0);
});

test('a board stays dark until its art has come', async (t) => {
  const host = await game.host(t, site, { cave: FULL_POCKETS, visibility: 'public' });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const prepare = (page) =>
    page.route('**/later-*.js', (route) => held.then(() => route.continue()));
  const page = await game.visit(t, site, `#/watch/${host.roomId}`, { prepare });
  await game.hatched(page);
  // 0 while there is no such canvas, or it has fewer than `least`.
  const colors = ({ selector, least = 0 }) => {
    const canvas = document.querySelector(selector);
    const image = canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const count = new Set(new Uint32Array(image?.data.buffer)).size;
    return count >= least ? count : 0;
  };
  const dark = '.tile canvas[aria-busy]';
  await page.locator(dark).waitFor();
  assert.equal(await page.evaluate(colors, { selector: dark }), 1);
  release();
  // The picture wipes in over the dark, so its first frames have few colours.
  await page.waitForFunction(colors, { selector: '.tile canvas:not([aria-busy])', least: 21 });
});

test('a thumbnail shows the true elements', async (t) => {
  const page = await site.open(t, '#/caves');
  // The key is red, and the diamond that stands in for it is blue.
  await page.waitForFunction(() => {
    const canvas = document.querySelector('.cave-card canvas:not([width="1"])');
    const cell = canvas?.getContext('2d').getImageData(16, 8, 8, 8).data ?? [];
    return cell.some((red, at) => at % 4 === 0 && red > cell[at + 2] + 100);
  });
});

test('an overlay shows the inventory inside boxes that stay where they were', async (t) => {
  const page = await site.open(t, '#/settings');
  const layouts = [];
  for (const cave of [EMPTY_POCKETS, FULL_POCKETS]) {
    const event = await createTournament(site.server, { caves: [{ set: 'later', cave }] });
    await event.post('/bots', { players: 2 });
    await event.post('/start');
    await page.goto(`${site.server.url}#/overlay/${event.id}/scoreboard`);
    await page
      .locator(cave === FULL_POCKETS ? '.inventory' : '.cast-name:not(:empty)')
      .first()
      .waitFor();
    layouts.push(await boxesOf(page, '.cast-plate, .cast-who, .cast-haul, .cast-clock'));
  }
  assert.deepEqual(layouts[1], layouts[0]);
  const [haul] = await boxesOf(page, '.cast-haul');
  for (const box of await boxesOf(page, '[data-seat="0"] .slot')) {
    assert.ok(box.left >= haul.left && box.right <= haul.right && box.bottom <= haul.bottom);
  }
});
