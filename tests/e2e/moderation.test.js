import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appoint, claim } from '../support/accounts.js';
import { apiOf } from '../support/client.js';
import { POCKETS, Route, newPlayer, openRoom, playSolo, sit } from '../support/pockets.js';
import { adminToken, createTournament } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, heading, useSite } from './support/game.js';

const site = useSite(['--caves', POCKETS]);
const hostApi = () => apiOf(site.server, adminToken(site.server));

/** Opens a page in a browser that is signed in to `account`. */
const openAs = (t, account, fragment, options) =>
  site.open(t, fragment, {
    ...options,
    prepare: (page) =>
      page.addInitScript(
        ({ token, player, name }) => {
          for (const [key, value] of Object.entries({ token, account: player, name })) {
            localStorage.setItem(`cavecast.v1.${key}`, value);
          }
        },
        { ...account, api: null },
      ),
  });

const tabsOf = (page) =>
  page.getByRole('group', { name: 'Section' }).getByRole('button').allTextContents();

test('reports reach a moderator, who works through them on a phone', async (t) => {
  const cheat = newPlayer('<b>Cheat');
  const match = await playSolo(t, site.server, cheat, Route.ONE_DIAMOND);
  const room = await openRoom(site.server, cheat, { mode: 'race' });
  const seated = await sit(t, site.server, room.id, cheat);
  const moderator = await appoint(site.server, hostApi(), 'Mona', 'moderator');
  const page = await openAs(t, moderator, `#/watch/${room.id}`, { expected: /401/ });
  await page.locator('.room[data-connection=live]').waitFor();
  seated.send({ type: 'chat', text: 'something rude' });
  await page.getByRole('log').getByRole('button', { name: 'Report <b>Cheat' }).click();
  await click(page, 'Send report');
  await page.getByText('Thank you').waitFor();
  await page.evaluate((id) => (location.hash = `#/replay/${id}`), match.id);
  await click(page, 'Report');
  await page.getByLabel('What is wrong?').fill('too fast');
  await click(page, 'Send report');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await page.setViewportSize(PHONE.viewport);
  await page.evaluate(() => (location.hash = '#/admin'));
  await page.getByText('something rude').waitFor();
  await page.getByRole('button', { name: 'Reports 2' }).waitFor();
  assert.deepEqual(await tabsOf(page), ['Now', 'Reports 2', 'Players', 'Log']);
  await assertAccessible(page);
  await click(page, 'Mute a day');
  await page.getByText('something rude').waitFor({ state: 'detached' });
  await click(page, 'Void');
  await heading(page, 'All quiet in the mine');
  assert.equal((await hostApi().get(`api/matches/${match.id}`)).voided, true);
  await click(page, 'Undo');
  await page.getByText('too fast').waitFor();
  assert.equal((await hostApi().get(`api/matches/${match.id}`)).voided, false);

  await hostApi().post('api/admin/roles/revoke', { player: moderator.player, role: 'moderator' });
  await page.getByText('Mona has no role for this page').waitFor();
});

test('an organiser invites a player, and a referee sees only a referee’s tools', async (t) => {
  const event = await createTournament(site.server, { name: 'Friday Cup' });
  const olga = await appoint(site.server, hostApi(), 'Olga', 'organiser', event.id);
  const grace = await claim(site.server, 'Grace');
  const page = await openAs(t, olga, `#/organise/${event.id}`);
  await page.getByLabel('Find a player').fill('gra');
  await click(page, 'Invite Grace');
  await page.getByRole('button', { name: 'Remove Grace' }).waitFor();
  assert.equal((await event.live()).entrants[0].player, grace.player);

  const grant = { player: olga.player, tournament: event.id };
  await hostApi().post('api/admin/roles', { ...grant, role: 'referee' });
  await hostApi().post('api/admin/roles/revoke', { ...grant, role: 'organiser' });
  await page.getByRole('button', { name: 'Start' }).waitFor({ state: 'detached' });
  await click(page, 'Log');
  await page.getByText('Entered Grace · by Olga, organiser').waitFor();
  assert.deepEqual(await tabsOf(page), ['Players', 'Referee', 'Log']);
});
