// Usage: node [--test-name-pattern=NAME] tests/release/take_pictures.js
// Retakes docs/images from the built server. It needs ffmpeg. Look at each picture afterwards.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PHONE, openPage } from '../e2e/support/browser.js';
import { click, heading, useSite } from '../e2e/support/game.js';
import { apiOf, newToken } from '../support/client.js';
import { ROOT } from '../support/server.js';
import { adminToken, createTournament, until } from '../support/tournament.js';

/** The Windmill, from just before its boulders fall through the magic wall. */
const FILM = { cave: 13, fromMs: 2600, lengthMs: 8000, frameMs: 32 };
/** The whole cave at twice the art's size. A camera that stands still keeps the file small. */
const FILMED_BOARD = 'position: absolute; width: 1280px; height: 704px; left: -256px; top: -240px';
const FILM_BYTES = 1500000;
const STILL_BYTES = 100000;

const site = useSite([]);
const sized = (width, height) => ({ viewport: { width, height } });

/** Writes the picture, and returns its size. */
function encode(name, pngs, flags) {
  const file = path.join(ROOT, 'docs/images', `${name}.webp`);
  const input = ['-f', 'image2pipe', '-framerate', 1000 / FILM.frameMs, '-i', '-'];
  const args = ['-v', 'error', '-y', ...input, ...flags, file].map(String);
  execFileSync('ffmpeg', args, { input: Buffer.concat(pngs) });
  return statSync(file).size;
}

/** `subject` is a page or a part of one. */
async function still(name, subject, options) {
  await sleep(1000); // for the fonts, and the first frames of a canvas
  const png = await subject.screenshot({ animations: 'disabled', ...options });
  for (let quality = 90; quality > 0; quality -= 5) {
    if (encode(name, [png], ['-c:v', 'libwebp', '-quality', quality]) < STILL_BYTES) return;
  }
  assert.fail(`${name} is too large`);
}

const open = (t, fragment, device) =>
  site.open(t, fragment, {
    device,
    prepare: (page) =>
      page.addInitScript((token) => {
        sessionStorage.setItem('cavecast.v1.admin', token);
        localStorage.setItem('cavecast.v1.name', 'Guest 1');
      }, adminToken(site.server)),
  });

/** The match of the bot's win that the campaign's file holds for that cave. */
async function recordedWin(cave) {
  const api = apiOf(site.server, newToken());
  const { key } = await api.get(`api/sets/campaign/caves/${cave}`);
  const file = new Blob([readFileSync(path.join(ROOT, 'caves/campaign.bd'))]);
  return (await api.upload(`api/caves/${key}/replays`, file)).items[0].match;
}

test('lobby', async (t) => {
  const page = await open(t, '', sized(1280, 810));
  await page.locator('canvas').first().waitFor();
  await sleep(6000); // for the game on the TV to get going
  await still('lobby', page);
});

test('editor', async (t) => {
  const page = await open(t, '#/editor/copy/campaign/9', sized(1280, 720));
  await page.getByRole('dialog', { name: 'How this copy differs' }).waitFor();
  await page.keyboard.press('Escape');
  await still('editor', page);
});

test('players, call and referee', async (t) => {
  const settings = { name: 'Friday Cup', format: 'double', check_in: true, no_show_s: 600 };
  const event = await createTournament(site.server, settings);
  const desk = await open(t, `#/organise/${event.id}`, sized(1280, 900));
  const names = Array.from({ length: 8 }, (_, index) => `Guest ${index + 1}`);
  await desk.getByLabel('Names, one a line').fill(names.join('\n'));
  await click(desk, 'Add players');
  await click(desk, 'Enter 8 players');
  const links = await desk.getByLabel('Seat links').inputValue();
  const checkIn = (entrant) => event.post('/check-in', { entrant });
  for (const entrant of [1, 2, 4, 5, 7]) await checkIn(entrant);
  await desk.getByLabel('Names, one a line').fill('Guest 9\nGuest 10');
  await still('tournament-players', desk, { fullPage: true });

  for (const entrant of [3, 6, 8]) await checkIn(entrant);
  await event.post('/start');
  for (const { id, players } of (await event.live()).matches.slice(0, 4)) {
    await event.post('/correct', { match: id, winner: players[id % 2] });
  }
  await click(desk, 'Referee');
  await still('tournament-referee', desk, { fullPage: true });

  const phone = await open(t, links.match(/http\S+/)[0], { ...PHONE, deviceScaleFactor: 2 });
  // A page that knows it is seen goes on to the game by itself.
  await phone.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
  await heading(phone, 'Your game is ready');
  await phone.getByText('Losers’ round 1, against').waitFor();
  await still('tournament-call', phone, { clip: { x: 0, y: 0, width: 390, height: 480 } });
});

test('overlay, admin and podium', async (t) => {
  const event = await createTournament(site.server, { name: 'Friday Cup' });
  await event.post('/bots', { players: 8 });
  const page = await open(t, `#/overlay/${event.id}`, sized(1280, 720));
  await event.post('/start');
  await page.locator('.cast[data-shot=game]').waitFor();
  await sleep(8000); // for the race to get going
  await still('overlay', page);

  await page.goto(`${site.server.url}#/admin`);
  await page.locator('.admin-seats').first().waitFor();
  await still('admin', page);

  await until(async () => {
    const { state, matches } = await event.live();
    const next = matches.find((match) => ['ready', 'playing'].includes(match.state));
    if (next) await event.post('/correct', { match: next.id, winner: next.players[0] });
    return state === 'finished';
  });
  await page.goto(`${site.server.url}#/tournament/${event.id}`);
  await page.locator('.podium').waitFor();
  await still('tournament-podium', page.locator('.event-ceremony'));
});

test('game', async (t) => {
  const match = await recordedWin(FILM.cave);
  const url = `${site.server.url}?embed#/replay/${match}?t=${FILM.fromMs / 1000}`;
  const prepare = (page) => page.clock.install();
  const page = await openPage(t, site.browser, url, { device: sized(800, 680), prepare });
  await page.locator('.stage-boards').evaluate((boards, style) => {
    boards.style.cssText += style;
    boards.parentElement.style.overflow = 'hidden';
  }, FILMED_BOARD);
  await sleep(3000); // for the cave to be revealed
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 2000));
  await page.getByRole('button', { name: 'Play', exact: true }).dispatchEvent('click');
  const clip = await page.locator('.stage').boundingBox();
  const frames = [];
  while (frames.length < FILM.lengthMs / FILM.frameMs) {
    await page.clock.runFor(FILM.frameMs);
    frames.push(await page.screenshot({ clip }));
  }
  // Few colours and no dither: the lamp's glow then changes few pixels from frame to frame.
  const palette = 'split[a][b];[a]palettegen=max_colors=96[p];[b][p]paletteuse=dither=none';
  const webp = '-c:v libwebp_anim -lossless 1 -quality 60 -compression_level 3 -loop 0'.split(' ');
  assert.ok(encode('game', frames, ['-vf', `${palette},format=bgra`, ...webp]) < FILM_BYTES);
});
