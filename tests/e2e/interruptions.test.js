// What happens to a page while nobody touches it: it sleeps, its network changes, midnight comes.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { fakeCalendar } from '../support/calendar.js';
import { apiOf, play } from '../support/client.js';
import { startNetwork } from '../support/network.js';
import { startServer } from '../support/server.js';
import { PHONE, openPage } from './support/browser.js';
import * as game from './support/game.js';

const { SHORT_WALK_ROUTE, click, hatched, minerAt, walk } = game;
const site = game.useSite();

const roomOf = (page) => page.evaluate(() => window.view.documents.get('room'));

describe('a page', { concurrency: true }, () => {
  test('that is suspended in a race wakes to its seat and the present boards', async (t) => {
    const page = await game.host(t, site, { mode: 'race', cave: game.Cave.SHORT_WALK });
    const rival = await play(site.server, page.roomId, { name: 'Rival' });
    t.after(() => rival.close());
    rival.send({ type: 'ready' });
    await click(page, 'Ready');
    await hatched(page);

    // Stops its script and its timers, as a phone does to a tab behind another app.
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Debugger.enable');
    const stopped = new Promise((resolve) => devtools.once('Debugger.paused', resolve));
    await Promise.all([devtools.send('Debugger.pause'), stopped]);
    const wakeAt = rival.view.boards[1].tick + 30;
    for (const state of ['pressed', 'held']) rival.key('right', state);
    await rival.waitFor(
      ({ view }) => view.boards[1].tick >= wakeAt && view.boards[1].actors[0].x === 5,
    );
    await devtools.send('Debugger.disable');

    await page.waitForFunction((tick) => window.view.boards[1].tick >= tick, wakeAt);
    const cells = await page.evaluate(() => window.view.boards.map((board) => [...board.cells]));
    assert.deepEqual(
      cells,
      rival.view.boards.map((board) => [...board.cells]),
    );
    await walk(page, SHORT_WALK_ROUTE);
    await rival.waitFor(({ view }) =>
      view.documents
        .get('standings')
        .items.some(({ seat, status }) => seat === 0 && status === 'exited'),
    );
  });

  test('whose network changes takes its seat back from the dead socket', async (t) => {
    const network = await startNetwork(t, site.server);
    const page = await game.visit(t, site, '#/settings', {
      base: network.url,
      expected: /WebSocket/,
    });
    await game.openRoom(page, { cave: game.Cave.SHORT_WALK });
    await hatched(page);
    await walk(page, SHORT_WALK_ROUTE.slice(0, 2));
    await minerAt(page, 3, 1);
    await game.confirmed(page);

    const reconnected = page.waitForEvent('websocket');
    network.change();
    await reconnected;
    await page.locator('.room[data-connection=live]').waitFor();
    if ((await roomOf(page)).paused) await click(page, 'Resume');
    await game.ticks(page, 1);
    await game.keepResult(page);
    await walk(page, SHORT_WALK_ROUTE.slice(2));
    assert.equal((await game.keptResult(page)).standings[0].status, 'exited');
  });

  test('with the daily cave plays the one it shows, across midnight and a restart', async (t) => {
    const calendar = fakeCalendar(t, '2027-01-01 23:59:30');
    const server = await startServer({ env: calendar.env });
    const page = await openPage(t, site.browser, `${server.url}#/daily`, { device: PHONE });
    t.after(() => server.stop());
    await page.getByText('January 1, 2027').waitFor();
    const top = async (selector) => (await page.locator(selector).boundingBox()).y;
    assert.ok((await top('.board-cave .primary')) < (await top('.board-list')), 'Play comes first');
    await game.exposeView(page);

    calendar.set('2027-01-02 00:00:30');
    await click(page, 'Play this cave');
    await page.getByText('January 2, 2027').waitFor();
    await click(page, 'Play this cave');
    await page.locator('.room[data-connection=live]').waitFor();
    const daily = await apiOf(server).get('api/daily');
    assert.deepEqual([daily.date, daily.key], ['2027-01-02', (await roomOf(page)).cave.key]);

    await page.goto('about:blank');
    await server.restart();
    await page.goto(`${server.url}#/leaderboards/cave/daily/1`);
    await page.getByText('Nobody has cleared it yet').waitFor();
  });
});
