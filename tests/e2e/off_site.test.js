// What leaves the site: videos, and embeds in another site's page.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { serveHttp } from '../support/loopback_http.js';
import { POCKETS, Route, newPlayer, playSolo } from '../support/pockets.js';
import { createTournament } from '../support/tournament.js';
import { INSECURE_HOST, assertAccessible, blockStorage } from './support/browser.js';
import { click, useSite } from './support/game.js';

const site = useSite(['--caves', POCKETS]);

let played;
const match = (t) => (played ??= playSolo(t, site.server, newPlayer('Ada'), Route.BOTH_DIAMONDS));

/** In the page: what the browser's own decoders make of the file. */
async function decode(bytes) {
  const video = document.querySelector('video');
  const next = (type) => new Promise((resolve) => video.addEventListener(type, resolve));
  if (video.readyState === 0) await next('loadedmetadata');
  video.currentTime = video.duration / 2;
  await next('seeked');
  const picture = new OffscreenCanvas(64, 36).getContext('2d');
  picture.drawImage(video, 0, 0, 64, 36);
  const sound = await new OfflineAudioContext(1, 1, 48000).decodeAudioData(
    Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0)).buffer,
  );
  return {
    seconds: [video.duration, sound.duration],
    width: video.videoWidth,
    colours: new Set(new Uint32Array(picture.getImageData(0, 0, 64, 36).data.buffer)).size,
    peak: sound.getChannelData(0).reduce((most, sample) => Math.max(most, sample), 0),
  };
}

test('a stretch of a replay becomes an MP4 with sound, with no animation frames', async (t) => {
  const { id } = await match(t);
  const page = await site.open(t, `#/replay/${id}`);
  await click(page, 'Save as a video');
  await assertAccessible(page);
  await click(page, 'Make video');
  await click(page, 'Cancel');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  const [from, to] = await page.locator('.clip-handles input').evaluateAll((ends) => {
    window.requestAnimationFrame = () => 0; // as in a hidden tab
    document.querySelector('.clip-bar .primary').click();
    return ends.map((end) => end.valueAsNumber);
  });
  const save = page.getByRole('link', { name: 'Save video' });
  const [saved] = await Promise.all([page.waitForEvent('download'), save.dispatchEvent('click')]);
  assert.equal(saved.suggestedFilename(), `replay-${id}.mp4`);
  const file = await readFile(await saved.path());
  assert.ok(file.indexOf('moov') < file.indexOf('mdat'));
  const { seconds, width, colours, peak } = await page.evaluate(decode, file.toString('base64'));
  for (const length of seconds)
    assert.ok(Math.abs(length - (to - from) / 1000 - 1.5) < 0.1, length);
  assert.equal(width, 1280);
  assert.ok(colours > 100 && peak > 0.05, `${colours} colours, a peak of ${peak}`);
});

test('where the browser has no encoder, the page says why', async (t) => {
  const { id } = await match(t);
  const base = site.server.url.replace('127.0.0.1', INSECURE_HOST);
  const page = await site.open(t, `#/replay/${id}`, { base });
  await click(page, 'Save as a video');
  await click(page, 'Make video');
  await page.getByRole('alert').getByText('only on an HTTPS site').waitFor();
});

/** Another site, whose page is whatever its query says. */
async function otherSite(t) {
  const port = await serveHttp(t, (request, response) => {
    response.setHeader('Content-Type', 'text/html; charset=utf-8');
    response.end(decodeURIComponent(request.url.slice(2)));
  });
  return (html) => `http://localhost:${port}/?${encodeURIComponent(html)}`;
}

test('embeds work in another site with storage blocked, and act for nobody; a plain frame still plays', async (t) => {
  const { id } = await match(t);
  const event = await createTournament(site.server, { caves: [{ set: 'pockets' }] });
  const pageWith = await otherSite(t);
  const page = await site.open(t, `#/replay/${id}`);
  await click(page, 'Share this moment');
  await click(page, 'Embed');
  const code = await page.getByLabel('Embed code').inputValue();

  await page.goto('about:blank');
  await blockStorage(page);
  const acts = [];
  page.on('request', (sent) => {
    if (sent.method() !== 'GET' || sent.headers().authorization) acts.push(sent.url());
  });
  const frame = page.frameLocator('iframe');
  await page.goto(pageWith(code));
  await frame.locator('.replay-clock').waitFor();
  assert.ok(await frame.locator('.site-header').isHidden());
  assert.match(page.frames()[1].url(), /\?embed#/, 'or a reload would not be an embed');
  const out = await frame.getByRole('link', { name: 'Open on cavecast' }).getAttribute('href');
  assert.equal(out, new URL(`#/replay/${id}`, site.server.url).href);

  // Many sites deny their frames every feature, in a Permissions-Policy.
  const attributes = `width="900" height="500" allow="gamepad 'none'"`;
  const showFramed = (link) =>
    page.goto(pageWith(`<iframe src="${site.server.url}${link}" ${attributes}></iframe>`));
  for (const [fragment, text] of [
    ['leaderboards/cave/pockets/1', 'Ada'],
    ['watch/tv', 'watching'],
    [`bracket/${event.id}`, 'No draw yet'],
    ['play/x', 'needs a tab of its own'],
  ]) {
    await showFramed(`?embed#/${fragment}`);
    await frame.getByText(text).first().waitFor();
  }
  assert.deepEqual(acts, []);

  for (const name of ['admin', 'organise', 'caster/x', 'profile']) {
    await showFramed(`#/${name}`);
    await frame.getByText('needs a tab of its own').waitFor();
  }
  await showFramed('#/'); // as 1.0 allowed
  await frame.locator('.lobby-play .large').click();
  await frame.locator('[data-stat=diamonds] dd').waitFor();
});
