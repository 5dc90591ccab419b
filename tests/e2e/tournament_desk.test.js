// What organisers, referees and players meet beside a tournament's straight path.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/server.js';
import { adminToken, createTournament, until } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, heading, useSite } from './support/game.js';

const site = useSite(['--caves', path.join(ROOT, 'tests/server/tournament.bd')]);

const QUICK = { caves: [{ set: 'tournament' }], no_show_s: 3600 };
const seatLink = ({ id }, { token }) => `#/tournament/${id}?seat=${token}`;
const go = (page, fragment) => page.evaluate((to) => (location.hash = to), fragment);
const see = (page, text) => page.getByText(text).first().waitFor();

const organise = (t, { id }, options) =>
  site.open(t, `#/organise/${id}`, {
    ...options,
    prepare: (page) =>
      page.addInitScript(
        (token) => sessionStorage.setItem('cavecast.v1.admin', token),
        adminToken(site.server),
      ),
  });

/** Counts the locks that the page holds, in `window.locks`. */
const countWakeLocks = (page) =>
  page.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      window.locks++;
      return Object.assign(new EventTarget(), { release: () => window.locks-- });
    };
  });

test('a player is called on any page, with two seats in one browser', async (t) => {
  const event = await createTournament(site.server, QUICK);
  const [ada, bo] = (await event.post('/entrants', { names: 'Ada\nBo' })).added;
  const first = await site.open(t, seatLink(event, ada), {
    device: PHONE,
    prepare: countWakeLocks,
  });
  await heading(first, 'You are in, Ada');
  const second = await first.context().newPage();
  await second.goto(site.server.url + seatLink(event, bo));
  await heading(second, 'You are in, Bo');
  await second.close();
  await first.reload();
  await heading(first, 'You are in, Ada');
  await first.getByRole('button', { name: 'Switch to Bo' }).waitFor();

  await go(first, '#/matches');
  await first.reload();
  await first.waitForFunction(() => window.locks === 1);
  await event.post('/start');
  await see(first, 'Bo, your game is ready');
  await heading(first, 'Waiting for Bo');
  await event.post('/forfeit', { match: 1, entrant: 2 });
  await heading(first, 'You are the champion!');
  await first.waitForFunction(() => window.locks === 0);
});

test('behind a delay, everyone is told where they stand and the referee sees the present', async (t) => {
  const event = await createTournament(site.server, { ...QUICK, delay_s: 300, check_in: true });
  const { added } = await event.post('/entrants', { names: 'Ada\nBo\nLate' });
  for (const entrant of [1, 2]) await event.post('/check-in', { entrant });
  // Version 1.0 kept a seat link under these keys.
  const prepare = (page) =>
    page.addInitScript(
      ({ id, token }) => {
        localStorage.setItem(`cavecast.v1.token.${id}`, token);
        localStorage.setItem(`cavecast.v1.name.${id}`, 'Late');
      },
      { id: event.id, token: added[2].token },
    );
  const late = await site.open(t, `#/tournament/${event.id}`, { device: PHONE, prepare });
  await heading(late, 'Are you here, Late?');
  await event.post('/start');
  await heading(late, 'You missed the check-in');
  await click(late, 'Dismiss');
  await heading(late, 'It has started');
  assert.equal(await late.getByText(/Sign-up open|Bring a friend/).count(), 0);
  await late.close();

  const host = await organise(t, event);
  await click(host, 'Watch');
  await host.locator('dialog .cast-name', { hasText: 'Ada' }).waitFor();
  await host.keyboard.press('Escape');
  await event.post('/forfeit', { match: 1, entrant: 2 });
  const [file] = await Promise.all([host.waitForEvent('download'), click(host, 'Archive')]);
  assert.equal(JSON.parse(await readFile(await file.path(), 'utf8')).log.at(-1).type, 'forfeit');
});

test('the organiser reviews a sheet, replaces a link and starts with unsaved settings', async (t) => {
  const event = await createTournament(site.server, { ...QUICK, format: 'swiss' });
  const host = await organise(t, event);
  const sheet =
    'Vorname,Nachname,Verein\nAda,Lee,Nord\nBo,Ray,Süd\nCy,Orr,Ost\nDi,Fox,West\nEd,Ng,';
  await host.getByLabel('Names, one a line').fill(sheet);
  await click(host, 'Add players');
  await see(host, 'line 1 has more than one cell');
  await host.getByLabel('Header').selectOption('Line 1');
  await host.getByLabel('Name column').selectOption('Vorname');
  await host.getByRole('button', { name: 'Enter 5 players' }).waitFor();
  await host.getByLabel('Followed by').selectOption('Nachname');
  await see(host, 'Ed Ng');
  await host.getByLabel('Enter line 6').click();
  await see(host, 'left out');
  await assertAccessible(host);
  await click(host, 'Enter 4 players');

  const link = /^Ada Lee\t(.+)$/m.exec(await host.getByLabel('Seat links').inputValue())[1];
  const stranger = await site.open(t, link, { device: PHONE });
  await heading(stranger, 'You are in, Ada Lee');
  await go(stranger, '#/settings');
  await click(host, 'Seat link for Ada Lee');
  await click(host, 'Replace this link');
  await click(host, 'Make a new link');
  await click(stranger, 'See why');
  await see(stranger, 'this device no longer plays');
  await host.getByRole('dialog', { name: 'Seat link', exact: true }).getByLabel('Close').click();
  await event.post('/remove', { entrant: 4 });
  await stranger.getByRole('link', { name: 'Log' }).click();
  await see(stranger, 'Removed Di Fox');

  await click(host, 'Settings');
  await click(host, 'Remove Dash');
  await click(host, 'Save');
  await see(host, 'The cave pool is empty');
  await click(host, 'Add a fresh cave');
  await host.getByLabel('Rounds').fill('5');
  await click(host, 'Start');
  await click(host, 'Save and go on');
  await see(host, '3 players can play only 2 of the 5 rounds');
  await click(host, 'Start now');
  await until(async () => (await event.get()).state === 'running');
  assert.equal((await event.get()).settings.caves[0].set, 'fresh');
});

test('a ruling lists what it clears, and an earlier game can be replayed', async (t) => {
  const event = await createTournament(site.server, QUICK);
  await event.post('/entrants', { names: 'Ada\nBo\nCy\nDi' });
  await event.post('/start');
  await event.post('/disqualify', { entrant: 4 });
  for (const match of [2, 3]) await event.post('/correct', { match, winner: 2 });
  const host = await organise(t, event);
  await click(host, 'Players');
  await click(host, 'Reinstate Di');
  await see(host, 'Final, Ada v Bo: its result is cleared');
  await see(host, 'Bo is no longer the champion');
  await assertAccessible(host);

  const long = await createTournament(site.server, { ...QUICK, best_of: 3 });
  await long.post('/bots', { players: 2 });
  await long.post('/start');
  await until(async () => (await long.live()).games[0]?.game > 1);
  await long.post('/pause');
  await go(host, `#/organise/${long.id}`);
  await host.locator('.bracket [data-key="match 1"]').click();
  await click(host, 'Replay the 1st game');
  await see(host, 'Game 1 no longer counts');
  await click(host, 'Confirm');
  await until(async () => (await long.live()).matches[0].games.every(({ game }) => game !== 1));
});

test('the lobby keeps a running tournament, and a removed caster is told', async (t) => {
  const event = await createTournament(site.server, { ...QUICK, name: 'Old Cup' });
  await event.post('/entrants', { names: 'Ada\nBo' });
  const { token } = await event.post('/casters', { name: 'Cass' });
  await event.post('/start');
  for (let i = 0; i < 3; i++) await createTournament(site.server, QUICK);
  const page = await site.open(t, '', { expected: /403/ });
  await see(page, 'Old Cup');
  await go(page, `#/caster/${event.id}?token=${token}`);
  await heading(page, 'On air');
  await event.post('/casters/remove', { caster: 1 });
  await heading(page, 'You are not a caster here');
});
