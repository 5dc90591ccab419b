// What makes an overlay fit for a stream: its sound, the event's look, and loading unattended.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { CaveEvent } from '../../web_client/games/caves/numbers.js';
import { ROOT, startServer } from '../support/server.js';
import { adminToken, createTournament } from '../support/tournament.js';
import { launchBrowser, openPage } from './support/browser.js';
import { offerRenderer } from './support/offline_sound.js';

const device = { viewport: { width: 800, height: 450 }, reducedMotion: 'reduce' };

let server, browser;
before(async () => {
  const args = ['--caves', path.join(ROOT, 'tests/server/tournament.bd')];
  [server, browser] = await Promise.all([startServer({ args }), launchBrowser()]);
});
after(async () => {
  await browser?.close();
  await server?.stop();
});

/** In a page: 4 s of a heat of eight. `kinds` of event happen on `boards` until it ends at `endAt`. */
function renderHeat({ kind = 'game', boards = [], kinds = [], endAt = 9, podiumAt = 9 }) {
  const seats = [0, 1, 2, 3, 4, 5, 6, 7].map((seat) => ({ seat, board: seat, actor: 0 }));
  const items = seats.map(({ seat }) => ({ seat, status: 'playing' }));
  return window.renderSound(kind, 4, (time, { event, stream: { view } }) => {
    const state = time < podiumAt ? 'running' : 'finished';
    event.view.documents.set('tournament', { state, podium: [{}] });
    view.documents.set('shot', { shot: time < podiumAt ? 'game' : 'bracket' });
    view.documents.set('room', { id: 'a', seats, phase: time < endAt ? 'playing' : 'result' });
    view.documents.set('standings', { items });
    for (const index of boards) {
      const board = { index, counters: new Array(32).fill(0), width: 9, tick: 1, actors: [] };
      const events = kinds.map((kind) => ({ kind, x: 0, y: 0 }));
      view.emit('delta', { board, changes: [], events });
    }
  });
}

test('sound is only there if asked for, follows one board, and cannot clip', async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      window.AudioContext = class extends AudioContext {
        made = (window.hasSound = true);
      };
    });
  const page = await openPage(t, browser, `${server.url}#/overlay/none`, { device, prepare });
  await page.getByText('Stand by').waitFor();
  assert.equal(await page.evaluate(() => window.hasSound), undefined);
  await page.goto(`${server.url}#/overlay/none/bracket?sound=all`);
  await page.waitForFunction(() => window.hasSound);
  await page.goto(`${server.url}#/overlay/none/bracket`);

  await page.evaluate(offerRenderer);
  const render = (heat) => page.evaluate(renderHeat, heat);
  const { DIAMOND, DEATH, EXPLOSION, LANDING } = CaveEvent;
  const others = [1, 2, 3, 4, 5, 6, 7];
  assert.equal((await render({ boards: others, kinds: [DIAMOND, EXPLOSION] })).loudness, -100);
  assert.ok((await render({ boards: others, kinds: [DEATH] })).loudness > -40);
  const kinds = [DIAMOND, DEATH, EXPLOSION, LANDING];
  const din = await render({ kind: 'all', boards: [0, ...others], kinds, endAt: 1, podiumAt: 2 });
  assert.ok(din.peak < -1 && din.peak > -9, `${din.peak} dBFS`);

  const { tenths } = await render({ endAt: 0.5, podiumAt: 3.5 });
  const heard = [3, 6, 34, 37].map((tenth) => tenths[tenth] > -40);
  assert.deepEqual(heard, [false, true, false, true], 'the finish, and then the podium');
  assert.equal((await render({ endAt: 0, podiumAt: 0 })).loudness, -100, 'both were over already');
});

test('a look goes from the preview to a running overlay, which explains its game', async (t) => {
  const caves = [{ set: 'tournament' }];
  const event = await createTournament(server, { caves, no_show_s: 3600, delay_s: 0 });
  await event.post('/entrants', { names: 'Ada\nBo' });
  const { token } = await event.post('/casters', { name: 'Caster' });
  await event.post('/start');
  await event.post('/director', { shot: 'game', game: 1 }, token);
  const overlay = await openPage(t, browser, `${server.url}#/overlay/${event.id}`, { device });
  await overlay.locator('.explainer').getByText('First through the exit wins').waitFor();

  const desk = await openPage(t, browser, `${server.url}#/organise/${event.id}?tab=Stream`, {
    device,
    expected: /40[13]/,
  });
  await desk.locator('input[type=password]').fill(adminToken(server));
  await desk.keyboard.press('Enter');
  await desk.getByRole('button', { name: 'Game and music' }).click();
  assert.match(await desk.locator('.copy input').first().inputValue(), /\?sound=all$/);
  const upload = (name, mimeType, text) =>
    desk.locator('input[type=file]').setInputFiles({ name, mimeType, buffer: Buffer.from(text) });
  await upload('logo.png', 'image/png', '<html>');
  await desk.getByText('logo.png is not a picture').waitFor();
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><script>throw 1</script>';
  await upload('logo.svg', 'image/svg+xml', `${svg}<circle r="2" fill="red"/></svg>`);
  await desk.getByLabel('Accent').fill('#00ff00');
  await desk.getByLabel('Names on air').fill('Cy, Di');
  await desk.locator('textarea').fill('<b>Hello</b>\r\n\r\n');
  await desk.locator('.brand-preview .cast-mark img').waitFor();
  await desk.locator('.brand-preview').getByText('Cy · Di').waitFor();
  assert.equal(await overlay.getByText('Cy · Di').count(), 0);

  await desk.getByRole('button', { name: 'Put on air' }).click();
  await overlay.getByText('Cy · Di').waitFor();
  await overlay.getByText('<b>Hello</b>').first().waitFor();
  await overlay.locator('.cast-mark img[src^="data:image/png"]').waitFor();
  const color = await overlay.$eval('.cast-round', (round) => getComputedStyle(round).color);
  assert.equal(color, 'rgb(0, 255, 0)');
});

test('an overlay is clear while it loads, and tries again whichever file fails', async (t) => {
  const event = await createTournament(server, { name: 'Patient Cup' });
  const url = `${server.url}#/overlay/${event.id}`;
  const files = ['**/style.css', '**/main.js', '**/screens/overlay/index.js'];
  const recovers = files.map(async (file) => {
    let isServed = true;
    const prepare = async (page) => {
      await page.route(file, (route) => route.abort(), { times: 1 });
      await page.route(server.url, (route) => (isServed ? route.continue() : route.abort()));
    };
    const page = await openPage(t, browser, 'about:blank', { device, prepare, expected: /./ });
    const clear = await page.screenshot({ omitBackground: true });
    const failed = page.waitForEvent('requestfailed');
    await page.goto(url);
    await failed;
    isServed = false;
    const asked = page.waitForEvent(
      'requestfailed',
      (sent) => sent.url().startsWith(`${server.url}`) && !sent.url().includes('/app/'),
    );
    assert.equal((await asked).isNavigationRequest(), false, 'no reload while the server is away');
    assert.ok(clear.equals(await page.screenshot({ omitBackground: true })), file);
    isServed = true;
    await page.getByText('Patient Cup').waitFor();
  });
  await Promise.all(recovers);
});
