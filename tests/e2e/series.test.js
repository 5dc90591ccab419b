// From a template to a link, and what a visitor in another time zone sees of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf } from '../support/client.js';
import { adminToken } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import { click, heading, useSite } from './support/game.js';

const site = useSite([]);

test('a weekly cup is made from a template, entered, and called off for too few', async (t) => {
  const token = adminToken(site.server);
  const host = await site.open(t, '#/organise', {
    device: { timezoneId: 'Europe/Berlin' },
    expected: /401.*admin\/session/,
  });
  await host.getByLabel('Admin token').fill(token);
  await click(host, 'Sign in');
  await host.getByLabel('Name', { exact: true }).fill('Friday Club');
  await host.getByRole('button', { name: /Club night/ }).click();
  await host.getByLabel('Starts').fill('2099-01-02T20:00');
  await host.getByLabel('Repeats').selectOption('weekly');
  await host.getByLabel('Description').fill('Bring a <b>pick</b>.');
  await host.getByText('Every Friday at 20:00, Europe/Berlin time.').waitFor();
  await assertAccessible(host);
  await click(host, 'Create tournament');
  await heading(host, 'Friday Club #1');
  const id = /organise\/(\w+)/.exec(host.url())[1];

  const device = { ...PHONE, timezoneId: 'America/New_York', locale: 'en-US' };
  const ada = await site.open(t, '#/', { device });
  const offer = ada.getByRole('list', { name: 'Tournaments' });
  await offer.getByText(/Jan 2, 2099.*2:00\sPM EST/).waitFor();
  await offer.getByRole('link', { name: 'Enter' }).click();
  await ada.getByText('Bring a <b>pick</b>.').waitFor();
  await ada.getByLabel('Your name').fill('Ada');
  await click(ada, 'Sign up');
  await ada.getByText(/Come back to check in from.*1:45/).waitFor();
  await assertAccessible(ada);
  await ada.getByRole('link', { name: 'Season and dates' }).click();
  await heading(ada, 'Q1 2099: the table so far');
  await assertAccessible(ada);
  await ada.getByRole('link', { name: 'Enter' }).click();

  const moveTo = (at) =>
    apiOf(site.server, token).patch(`api/tournaments/${id}`, { starts_at: at });
  await moveTo(Date.now() + 300000);
  await click(ada, 'Check in');
  await heading(ada, 'You are in, Ada');
  await moveTo(Date.now());
  await heading(ada, 'Called off');
  assert.match(await ada.locator('.event-timetable').innerText(), /needed 2, and 1 had checked in/);
});
