// One game in a second browser engine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { startServer } from '../support/server.js';
import { offerModules } from './support/browser.js';
import { KEYS, openFirefox } from './support/firefox.js';
import { SHORT_WALK_ROUTE, TEST_CAVES, exposeView, whileTapping } from './support/game.js';

function playButton() {
  const box = document.querySelector('.lobby-play .primary')?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function pictureHasColours() {
  const canvas = document.querySelector('.room canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size > 20;
}

test('Firefox goes from the lobby to a drawn, won and stored game', async (t) => {
  const server = await startServer({ args: ['--caves', TEST_CAVES] });
  t.after(() => server.stop());
  const page = await openFirefox(t, server.url);
  await page.evaluate(offerModules);
  await exposeView(page);
  await page.click(await page.waitFor(playButton));
  await page.waitFor(
    () =>
      document.querySelector('.room[data-phase=playing]') && window.view.boards[0].actors[0].pose,
  );
  await page.waitFor(pictureHasColours);
  await whileTapping(page, async () => {
    for (const direction of SHORT_WALK_ROUTE) await page.press(KEYS[direction]);
  });
  const id = await page.waitFor(() => window.view.documents.get('room').match?.id);
  const [{ status, diamonds }] = (await apiOf(server).get(`api/matches/${id}`)).seats;
  assert.deepEqual([status, diamonds, page.errors], ['exited', 2, []]);
});
