// A server with the test caves and a browser, and ways to read and play a room's page.
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { startServer } from '../../support/server.js';
import { launchBrowser, openPage } from './browser.js';

export const TEST_CAVES = fileURLToPath(new URL('caves.bd', import.meta.url));

/** The numbers of the caves in caves.bd. */
export const Cave = { SHORT_WALK: 1, LONG_GALLERY: 2, TWO_SHAFTS: 3, UNPLAYABLE: 4 };
export const SHORT_WALK_ROUTE = 'right right right right down down left left'.split(' ');

const ARROWS = { up: 'ArrowUp', down: 'ArrowDown', left: 'ArrowLeft', right: 'ArrowRight' };

/** Drawing without a GPU is nearly all that these tests cost, so their pages draw less often. */
function drawSlowly() {
  const FRAME_MS = 120;
  const { requestAnimationFrame, setTimeout } = window;
  window.requestAnimationFrame = (run) => setTimeout(() => requestAnimationFrame(run), FRAME_MS);
}

/**
 * Starts a server and a browser for the test file that calls it. `site.open(t, fragment, options)`
 * is openPage on that server, or on a proxy for it at `options.base`.
 */
export function useSite(args = ['--caves', TEST_CAVES]) {
  const site = {
    open: (t, fragment, options) =>
      openPage(t, site.browser, new URL(fragment, options?.base ?? site.server.url).href, {
        ...options,
        async prepare(page) {
          await page.addInitScript(drawSlowly);
          await options?.prepare?.(page);
        },
      }),
  };
  before(async () => {
    site.server = await startServer({ args });
    site.browser = await launchBrowser();
  });
  after(async () => {
    await site.browser?.close();
    await site.server?.stop();
  });
  return site;
}

/** Makes `window.view` the View that last got a record. Call it before going to a room. */
export const exposeView = (page) =>
  page.evaluate(async () => {
    const { View } = await importModule('wire/view.js');
    const { Kind } = await importModule('wire/records.js');
    const { apply } = View.prototype;
    View.prototype.apply = function (record) {
      // A View without documents is a private one, which holds a board that is shown ahead.
      if (record.kind === Kind.RESET || this.documents.size > 0) window.view = this;
      apply.call(this, record);
    };
  });

/** Opens a visitor's page at `fragment`, with its View exposed. */
export async function visit(t, site, fragment, options) {
  const page = await site.open(t, '#/settings', options);
  await exposeView(page);
  await page.evaluate((to) => (location.hash = to), fragment);
  return page;
}

/** Opens a room in the first set and takes a seat. `page.roomId` is its id. */
export async function openRoom(page, fields) {
  await page.evaluate(async (given) => {
    const { api } = await importModule('session/player.js');
    const rooms = await importModule('session/rooms.js');
    await rooms.openRoom({ set: (await api.get('api/sets')).items[0].id, ...given });
  }, fields);
  await page.locator('.room[data-connection=live]').waitFor();
  page.roomId = page.url().split('/').at(-1);
}

/** A new visitor does openRoom. */
export async function host(t, site, fields, options) {
  const page = await visit(t, site, '#/settings', options);
  await openRoom(page, fields);
  return page;
}

/** Waits until the game is on and every miner has appeared. */
export const hatched = (page) =>
  page.waitForFunction(
    () =>
      window.view?.documents.get('room')?.phase === 'playing' &&
      window.view.boards.every((board) => board?.actors.every(({ pose }) => pose > 0)),
  );

export const minerAt = (page, x, y) =>
  page.waitForFunction(
    (at) =>
      window.view.boards[0].actors[0].x === at.x && window.view.boards[0].actors[0].y === at.y,
    { x, y },
  );

/** Waits for that many more ticks of board 0. */
export async function ticks(page, count) {
  const from = await page.evaluate(() => window.view.boards[0].tick);
  await page.waitForFunction((to) => window.view.boards[0].tick >= to, from + count);
}

/** A player's picture runs ahead of the server. This waits until the server has played what it shows. */
export async function confirmed(page) {
  const MOST_AHEAD_MS = 400;
  const from = await page.evaluate(() => window.view.boards[0].timeMs);
  await page.waitForFunction((to) => window.view.boards[0].timeMs > to, from + MOST_AHEAD_MS);
}

/** No press turns into a hold during `tap`, however late a busy machine delivers its release. */
export async function whileTapping(page, tap) {
  await page.evaluate(async () => {
    const { prototype } = (await importModule('games/caves/key_inputs.js')).KeyInputs;
    const { key } = prototype;
    window.thaw = () => (prototype.key = key);
    prototype.key = function (name, state) {
      key.call(this, name, state, Infinity);
    };
  });
  await tap();
  await page.evaluate(() => void window.thaw());
}

export const walk = (page, directions) =>
  whileTapping(page, async () => {
    for (const direction of directions) await page.keyboard.press(ARROWS[direction]);
  });

/** The text of one of the scoreline's numbers. */
export const stat = (page, name) => page.locator(`[data-stat=${name}] dd`);

export const heading = (page, name) => page.getByRole('heading', { name }).waitFor();
export const click = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Has the page keep its boards and standings as they are when the next game ends. */
export const keepResult = (page) =>
  page.evaluate(() => {
    const { view } = window;
    const keep = () => {
      if (window.result || view.documents.get('room')?.phase !== 'result') return;
      const boards = view.boards.map(({ cells, counters, actors, tick }) => ({
        cells: [...cells],
        counters: [...counters],
        actors,
        tick,
      }));
      window.result = { boards, standings: view.documents.get('standings').items };
    };
    view.on('document', () => queueMicrotask(keep));
  });

export const keptResult = async (page) =>
  (await page.waitForFunction(() => window.result)).jsonValue();
