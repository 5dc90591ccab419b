// A page whose server goes away and comes back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play } from '../support/client.js';
import { sql } from '../support/database.js';
import { assertAccessible } from './support/browser.js';
import * as game from './support/game.js';

const { SHORT_WALK_ROUTE, click, hatched, heading, minerAt, walk } = game;
const site = game.useSite();
const OUTAGE = { expected: /WebSocket|ERR_CONNECTION/ };

const running = (page) =>
  page.waitForFunction(() => window.view.documents.get('room')?.paused === false);

async function startWalk(t) {
  const page = await game.host(t, site, { cave: game.Cave.SHORT_WALK }, OUTAGE);
  await hatched(page);
  await walk(page, SHORT_WALK_ROUTE.slice(0, 2));
  await minerAt(page, 3, 1);
  await game.confirmed(page);
  return page;
}

async function finishWalk(page) {
  await game.ticks(page, 1);
  await game.keepResult(page);
  await walk(page, SHORT_WALK_ROUTE.slice(2));
  assert.equal((await game.keptResult(page)).standings[0].status, 'exited');
}

/** Leaves the server as it is a minute after its players went away. */
async function parkRuns() {
  await site.server.terminate();
  sql(site.server, 'UPDATE rooms SET expires_at = unixepoch() + 3600 WHERE summary NOT NULL');
  await site.server.restart();
}

test('a race waits for its players after a restart, counts down and goes on', async (t) => {
  const page = await game.host(t, site, { mode: 'race', cave: game.Cave.SHORT_WALK }, OUTAGE);
  const who = { name: 'Rival', token: 'r'.repeat(32) };
  const rival = await play(site.server, page.roomId, who);
  rival.send({ type: 'ready' });
  await click(page, 'Ready');
  await hatched(page);
  await walk(page, SHORT_WALK_ROUTE.slice(0, 2));
  await rival.waitFor(({ view }) => view.boards[0].actors[0].x === 3);

  await site.server.terminate();
  rival.close();
  await heading(page, 'Reconnecting');
  await site.server.restart();
  await page.getByText('Waiting for Rival').waitFor();
  await assertAccessible(page);
  const back = await play(site.server, page.roomId, who);
  t.after(() => back.close());
  await heading(page, 'Get ready');
  await running(page);
  await walk(page, SHORT_WALK_ROUTE.slice(2));
  await back.waitFor(({ view }) => view.documents.get('standings').items[0].status === 'exited');
});

test('a key that is held through a restart walks on after the countdown', async (t) => {
  const page = await game.host(t, site, { cave: game.Cave.LONG_GALLERY }, OUTAGE);
  await hatched(page);
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => window.view.boards[0].actors[0].x > 1);
  await site.server.terminate();
  await heading(page, 'Reconnecting');
  await site.server.restart();
  await heading(page, 'Get ready');
  await page.keyboard.down('ArrowRight'); // the keyboard's repeat
  await minerAt(page, 38, 2);
});

test('a run that waits on disk is offered by its page, and played to its end', async (t) => {
  const page = await startWalk(t);
  await page.keyboard.press('p');
  await heading(page, 'Paused');
  await parkRuns();
  await heading(page, 'Your run is waiting');
  await click(page, 'Continue');
  await click(page, 'Resume');
  await finishWalk(page);
});

test('the lobby offers to continue a run or to give it up', async (t) => {
  const page = await startWalk(t);
  await page.evaluate(() => (location.hash = '#/settings'));
  await parkRuns();
  await page.evaluate(() => (location.hash = '#/'));
  const runs = page.getByRole('list', { name: 'Your unfinished runs' });
  await runs.getByRole('button', { name: 'Continue' }).waitFor();
  await assertAccessible(page);
  await runs.getByRole('button', { name: 'Continue' }).click();
  await page.locator('.room[data-connection=live]').waitFor();
  await minerAt(page, 3, 1);

  await page.evaluate(() => (location.hash = '#/'));
  await runs.getByRole('button', { name: /^Give up/ }).click();
  await click(page, 'Give up');
  await runs.waitFor({ state: 'hidden' });
  await page.evaluate((id) => (location.hash = `#/play/${id}`), page.roomId);
  await heading(page, 'This room is gone');
});
