// The stream's overlays and the caster's page.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Nats, linked, startRelay } from '../support/nats.js';
import { pngUrl } from '../support/png_url.js';
import { ROOT, startServer } from '../support/server.js';
import { adminToken, createTournament, request } from '../support/tournament.js';
import { blockStorage, launchBrowser, openPage } from './support/browser.js';

const SIZES = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
  { width: 800, height: 600 },
];
const BOXES = `.cast-header > *, .cast-plate, .cast-name, .cast-haul, .cast-clock, .cast-pane,
  .cast-card, .cast-strip`;
const device = { viewport: SIZES[2], reducedMotion: 'reduce' };
const SERVER_AWAY = /WebSocket|ERR_CONNECTION/;

let server, browser;
before(async () => {
  const args = ['--caves', path.join(ROOT, 'tests/server/tournament.bd')];
  [server, browser] = await Promise.all([startServer({ args }), launchBrowser()]);
});
after(async () => {
  await browser?.close();
  await server?.stop();
});

const overlayUrl = ({ id }, part = '') => `${server.url}#/overlay/${id}${part}`;
const shot = (page, name) => page.locator(`.cast[data-shot=${name}]`).waitFor();

/** Two players who never come, so that their game stays open, and a caster. */
async function openGame(names) {
  const event = await createTournament(server, { no_show_s: 3600 });
  await event.post('/entrants', { names });
  const { token } = await event.post('/casters', { name: 'Caster' });
  await event.post('/start');
  return { ...event, token };
}

async function measure(page) {
  const boxes = [];
  for (const size of SIZES) {
    await page.setViewportSize(size);
    const measured = await page.$$eval(BOXES, (all) =>
      all.map((box) => box.getBoundingClientRect().toJSON()),
    );
    for (const { right, bottom } of measured) {
      assert.ok(right <= size.width && bottom <= size.height, `a box leaves ${size.width}`);
    }
    boxes.push(measured.map(({ x, width, y, height }) => [x, width, y + height / 2]));
  }
  return boxes;
}

test('one address follows an event to its podium, on feeds and files alone', async (t) => {
  const caves = [{ set: 'tournament' }];
  const event = await createTournament(server, { caves, countdown_s: 4, rest_s: 600 });
  const asked = [];
  const prepare = (page) => {
    page.on('request', (sent) => asked.push(sent.url()));
    page.on('websocket', (socket) => asked.push(socket.url()));
  };
  const page = await openPage(t, browser, overlayUrl(event), { device, prepare });
  await event.post('/bots', { players: 2 });
  await page.locator('.cast-roster li:not(.vacant)').nth(1).waitFor();
  await page.evaluate(() => {
    const cast = document.querySelector('.cast');
    window.shots = new Set();
    const note = () => window.shots.add(cast.dataset.shot);
    new MutationObserver(note).observe(cast, { attributes: true });
  });
  const tv = await openPage(t, browser, `${server.url}?embed#/watch/tv`, { device });
  await event.post('/start');
  await tv.locator('.room-title .badge', { hasText: 'Replay' }).waitFor();
  assert.ok(await tv.locator('.room-viewers').isHidden());
  await tv.close();
  await page.waitForFunction(() => window.shots.has('replay'));
  // On so short a cave the bots may tie, so the referee settles it.
  await event.post('/correct', { match: 1, winner: 1 });
  await page.locator('.podium').waitFor();
  assert.deepEqual((await page.evaluate(() => [...window.shots])).sort(), [
    'bracket',
    'game',
    'replay',
  ]);
  assert.deepEqual(
    asked.filter((url) => /\/api\/(?!qr\?)|\/ws\/play|token|caster/.test(url)),
    [],
  );
});

/** Takes out the styles that Chromium 103, the browser in OBS 28 to 30, would not understand. */
function dropNewerStyles() {
  for (const sheet of document.styleSheets) {
    for (const [at, { cssText, style }] of [...sheet.cssRules].entries().toArray().reverse()) {
      if (/^@container|:has\(/.test(cssText)) sheet.deleteRule(at);
      for (const name of [...(style ?? [])]) {
        const newer = /^(container|translate|scale|rotate)|\d(cq|[dsl]v)[a-z]|color-mix/;
        if (newer.test(`${name} ${style.getPropertyValue(name)}`)) style.removeProperty(name);
      }
    }
  }
}

test('the bracket is the same, and as transparent, in an older OBS', async (t) => {
  const event = await createTournament(server, { format: 'double', no_show_s: 3600 });
  await event.post('/entrants', { names: [...'ABCDEFGH'].join('\n') });
  await event.post('/start');
  const page = await openPage(t, browser, overlayUrl(event, '/bracket'));
  await page.locator('.bracket').waitFor();
  const look = () =>
    page.evaluate(async () => {
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      const { width, height } = document.querySelector('.bracket').getBoundingClientRect();
      return [width > 1200 || height > 680, getComputedStyle(document.documentElement).colorScheme];
    });
  assert.deepEqual(await look(), [true, 'normal']);
  await page.evaluate(dropNewerStyles);
  assert.deepEqual(await look(), [true, 'normal']);
});

test('a caster takes over, and no box moves with its content', async (t) => {
  const short = await openGame('A\nB');
  const long = await openGame(`${'W'.repeat(20)}\n<b>${'M'.repeat(17)}`);
  const caster = await openPage(
    t,
    browser,
    `${server.url}#/caster/${long.id}?token=${long.token}`,
    { device, prepare: blockStorage },
  );
  await caster.getByRole('button', { name: 'Put on air' }).click();
  await caster.getByText('chosen by a caster').waitFor();
  assert.ok(!caster.url().includes(long.token));
  await caster.close();

  const page = await openPage(t, browser, overlayUrl(short), { device });
  await short.post('/director', { shot: 'game', game: 1 }, short.token);
  await page.locator('.cast-name', { hasText: 'A' }).waitFor();
  const boxes = await measure(page);
  await page.goto(overlayUrl(long));
  await page.locator('.cast-name', { hasText: '<b>M' }).waitFor();
  await page.$$eval('.cast-clock b, .cast-haul b', (all) =>
    all.forEach((figure) => figure.after('8888888')),
  );
  assert.deepEqual(await measure(page), boxes);

  for (const part of ['scoreboard', 'bracket']) {
    await page.goto(overlayUrl(long, `/${part}`));
    await page.locator(`[data-part=${part}]`).getByText('WWWW').waitFor();
    const backgrounds = await page.$$eval('html, body, main, .screen, .cast', (all) =>
      all.map((box) => getComputedStyle(box).background.split(' repeat')[0]),
    );
    assert.deepEqual([...new Set(backgrounds)], ['rgba(0, 0, 0, 0) none']);
  }
});

test("the director answers only to its own tournament's casters", async () => {
  const [event, other] = [await openGame('A\nB'), await openGame('A\nB')];
  const route = `${event.route}/director`;
  for (const token of [undefined, 'x'.repeat(32), other.token, adminToken(server)]) {
    assert.equal((await request(server, 'GET', route, { token })).status, 403);
    assert.equal((await request(server, 'POST', route, { token, body: {} })).status, 403);
  }
  for (const body of [{ shot: 'zoom' }, { shot: 'game' }, { shot: 'replay', game: 0 }]) {
    assert.equal((await request(server, 'POST', route, { token: event.token, body })).status, 400);
  }
});

test('the local page waits for the server, and its overlay survives a restart', async (t) => {
  const event = await createTournament(server, { name: 'Early Cup' });
  const page = await openPage(t, browser, overlayUrl(event), { device, expected: SERVER_AWAY });
  await shot(page, 'bracket');
  const saved = page.waitForEvent('download');
  await page.evaluate(async (url) => {
    (await importModule('widgets/broadcast/launcher.js')).downloadLauncher({
      label: 'Broadcast',
      url,
    });
  }, overlayUrl(event));
  const file = path.join(server.dataDir, 'overlay.html');
  await (await saved).saveAs(file);

  await server.terminate();
  const refused = page.waitForEvent('requestfailed', (sent) => sent.isNavigationRequest());
  await page.goto(pathToFileURL(file).href);
  await refused;
  await server.restart();
  await page.waitForFunction(() => document.querySelector('iframe').style.opacity === '1');
  const overlay = page.frameLocator('iframe');
  await overlay.getByText('Early Cup').waitFor();

  await server.kill();
  await overlay.getByText('Reconnecting').waitFor();
  await server.restart();
  await event.post('/entrants', { names: 'Latecomer' });
  await overlay.getByText('Latecomer').waitFor();
});

test('an overlay on a relay follows an event, also across a restart of the game server', async (t) => {
  const nats = await new Nats().start();
  t.after(() => nats.kill());
  const origin = await startServer({ args: ['--nats', nats.url] });
  t.after(() => origin.stop());
  const relay = await startRelay(['--nats', nats.url]);
  t.after(() => relay.stop());
  await linked(relay);
  const event = await createTournament(origin, { name: 'Far Cup', no_show_s: 3600, delay_s: 1 });
  const url = `${relay.url}#/overlay/${event.id}`;
  const page = await openPage(t, browser, url, { device, expected: SERVER_AWAY });
  await event.post('/entrants', { names: 'Ada\nBo' });
  await page.locator('.cast-roster li', { hasText: 'Bo' }).waitFor();
  const look = { token: adminToken(origin), body: { logo: pngUrl() } };
  await request(origin, 'PATCH', `${event.route}/brand`, look);
  await page.locator('.cast-mark img').waitFor();
  await page.waitForFunction(() => document.querySelector('.cast-card img')?.naturalWidth > 0);

  const { token } = await event.post('/casters', { name: 'Caster' });
  await event.post('/start');
  await event.post('/director', { shot: 'game', game: 1 }, token);
  await shot(page, 'game');
  await page.locator('.cast-name', { hasText: 'Ada' }).waitFor();

  await origin.restart();
  await event.post('/forfeit', { match: 1, entrant: 1 });
  await page.locator('.podium [data-rank="1"]', { hasText: 'Bo' }).waitFor();
  assert.equal(page.url(), url);
});
