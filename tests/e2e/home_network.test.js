// Loopback counts as a secure context, so the other tests have APIs that http://192.168.x.x lacks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as game from './support/game.js';
import { INSECURE_HOST, blockStorage } from './support/browser.js';

const { click } = game;
const site = game.useSite();

test('over plain HTTP and with storage blocked, a game is shared and won', async (t) => {
  const page = await site.open(t, `http://${INSECURE_HOST}:${site.server.port}/`, {
    prepare: blockStorage,
  });
  assert.equal(await page.evaluate(() => window.isSecureContext), false);
  await game.exposeView(page);
  await click(page, 'Play');
  await game.hatched(page);

  await click(page, 'Share a link to watch');
  const link = await page.getByRole('textbox', { name: 'Watch this game live' }).inputValue();
  await page.evaluate(() =>
    document.addEventListener('copy', () => (window.copied = String(window.getSelection()))),
  );
  await click(page, 'Copy link');
  assert.equal(await page.evaluate(() => window.copied), link);
  await click(page, 'Close');
  await click(page, 'Resume');
  await game.hatched(page);
  await game.ticks(page, 1);

  await game.keepResult(page);
  await game.walk(page, game.SHORT_WALK_ROUTE);
  assert.equal((await game.keptResult(page)).standings[0].status, 'exited');
});
