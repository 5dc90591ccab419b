// The expedition in Chromium, from the lobby's card to its replay.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Counter, Event, State } from '../../web_client/games/expedition/numbers.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, heading, stat, ticks, useSite, visit } from './support/game.js';

const site = useSite();

/** Few pixels, since the picture never rests and is drawn without a GPU. */
const SMALL = { viewport: { width: 600, height: 540 } };

const miner = (page) => page.evaluate(() => window.view.boards[0].actors[0]);

const counterIs = (page, counter, value) =>
  page.waitForFunction(([at, is]) => window.view?.boards[0]?.counters[at] === is, [counter, value]);

/** From the lobby to the end of the opening scene. */
async function setOut(t, options) {
  const page = await visit(t, site, '#/', options);
  await click(page, 'Set out');
  // Until the room is there, the lobby's TV may be showing someone else's camp.
  await page.locator('.room[data-connection=live]').waitFor();
  await stat(page, 'floor').getByText('Camp').waitFor();
  await counterIs(page, Counter.STATE, State.PLAYING);
  return page;
}

/** Does `act`, and returns the board's actors as they were at the first event of that kind. */
async function until(page, kind, act) {
  await page.evaluate((wanted) => {
    window.seen = null;
    const stop = window.view.on('delta', ({ board, events }) => {
      if (!events.some((event) => event.kind === wanted)) return;
      window.seen = board.actors;
      stop();
    });
  }, kind);
  await act();
  return (await page.waitForFunction(() => window.seen)).jsonValue();
}

/** The way, across and down, in which `act` throws the boomerang. Waits for it to come back. */
async function thrown(page, act) {
  await counterIs(page, Counter.HELD, 1);
  const actors = await until(page, Event.THROW, act);
  return ['x', 'y'].map((axis) => Math.round((actors.at(-1)[axis] - actors[0][axis]) / 20) || 0);
}

test('by keyboard and mouse, with the TV, a spectator and a replay', async (t) => {
  const page = await setOut(t, { device: SMALL });
  assert.deepEqual(await thrown(page, () => page.keyboard.press('ArrowLeft')), [-1, 0]);
  const { x, y, width, height } = await page.locator('.tile canvas').boundingBox();
  const clickAbove = () => page.mouse.click(x + width / 2, y + height / 8);
  assert.deepEqual(await thrown(page, clickAbove), [0, -1]);

  const spectator = await visit(t, site, '#/', { device: { ...SMALL, reducedMotion: 'reduce' } });
  await spectator.locator('.tv [data-stat=floor]').getByText('Camp').waitFor();

  await page.keyboard.down('KeyW');
  await stat(page, 'floor').getByText('1/10').waitFor();
  await page.keyboard.up('KeyW');
  await until(page, Event.DASH, () => page.keyboard.press('Space'));
  await page.evaluate(() => dispatchEvent(new window.Event('blur')));
  await heading(page, 'Paused');
  await assertAccessible(page);

  await spectator.evaluate((id) => (location.hash = `#/watch/${id}`), page.url().split('/').at(-1));
  await heading(spectator, 'Paused');
  await stat(spectator, 'floor').getByText('1/10').waitFor();
  assert.deepEqual(await miner(spectator), await miner(page));

  await click(page, 'Back to camp');
  const replay = await page.getByRole('link', { name: 'Watch the replay' }).getAttribute('href');
  await spectator.evaluate((to) => (location.hash = `${to}?t=9999`), replay);
  await spectator.getByText('Expedition replay').waitFor();
  await stat(spectator, 'floor').getByText('1/10').waitFor();
});

test('by touch', async (t) => {
  const page = await setOut(t, { device: PHONE });
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  async function point(selector, dx = 0, dy = 0) {
    const { x, y, width } = await page.locator(selector).boundingBox();
    return { x: x + width * (0.5 + 0.4 * dx), y: y + width * (0.5 + 0.4 * dy) };
  }
  async function tap(...place) {
    const { x, y } = await point(...place);
    await page.touchscreen.tap(x, y);
  }
  assert.deepEqual(await thrown(page, () => tap('.touch-stick.aim', -1, 0)), [-1, 0]);

  await touch('touchStart', await point('.touch-stick.walk', 0, -1));
  await stat(page, 'floor').getByText('1/10').waitFor();
  await touch('touchCancel');
  await page.waitForFunction(() => (window.view.boards[0].actors[0].pose & 7) === 0);
  await ticks(page, 3);
  await until(page, Event.DASH, () => tap('.touch-button'));
  const disturbance = await page.evaluate(() => [visualViewport.scale, scrollX, scrollY]);
  assert.deepEqual(disturbance, [1, 0, 0]);
});
