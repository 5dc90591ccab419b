// People leaving and arriving, as the screens show it. Those who need no screen are plain sockets.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf, newToken, play } from '../support/client.js';
import { until } from '../support/tournament.js';
import { PHONE, assertAccessible } from './support/browser.js';
import * as game from './support/game.js';

const { Cave, SHORT_WALK_ROUTE, click, hatched, heading, host, visit, walk } = game;
const site = game.useSite();

const SMALL = { device: { viewport: { width: 900, height: 600 } } };
const RACE = { mode: 'race', cave: Cave.SHORT_WALK, capacity: 4 };

async function seat(t, roomId, name) {
  const friend = await play(site.server, roomId, { name });
  t.after(() => friend.close());
  return friend;
}

async function start(page, ...friends) {
  for (const friend of friends) friend.send({ type: 'ready', ready: true });
  await click(page, 'Ready');
  await hatched(page);
}

const shows = (page, text) => page.getByText(text).first().waitFor();
const chatField = (page) => page.getByRole('textbox', { name: 'Chat message' });

test('the last one left is told so, and can fill the room again from the results', async (t) => {
  const bob = await host(t, site, RACE, SMALL);
  const ada = await seat(t, bob.roomId, 'Ada');
  await start(bob, ada);
  await bob.getByLabel('Leave').click();
  await shows(bob, 'You forfeit this race, and your rating falls.');
  ada.leave();
  await heading(bob, 'You win!');
  await shows(bob, 'Ada left the game.');
  assert.equal(await bob.getByRole('dialog').count(), 0, 'there is nothing left to forfeit');
  await bob.getByRole('textbox', { name: 'Invite a friend' }).waitFor();

  await seat(t, bob.roomId, 'Idler');
  await assertAccessible(bob);
  await click(bob, 'Kick Idler');
  await click(bob, 'Add a bot: Easy');
  await click(bob, 'Rematch');
  await bob.locator('.room[data-phase=playing]').waitFor();
  await bob.getByLabel('Leave').click();
  await click(bob, 'Leave the game');
  await heading(bob, 'Play together');
});

test('a winner who leaves early keeps the lead and the board', async (t) => {
  const ada = await host(t, site, RACE, SMALL);
  const name = await ada.locator('.seat b').textContent();
  const [bob, cy] = [await seat(t, ada.roomId, 'Bob'), await seat(t, ada.roomId, 'Cy')];
  const stranger = await visit(t, site, `#/watch/${ada.roomId}`, SMALL);
  await start(ada, bob, cy);
  await walk(ada, SHORT_WALK_ROUTE);
  await ada.locator('.rank.exited').waitFor();
  await ada.getByLabel('Leave').click();
  await stranger.waitForFunction(() => window.view.documents.get('room').departed.length === 1);
  assert.equal(await stranger.locator('.tile').count(), 3);
  assert.equal(await stranger.locator('.tile.leader .tile-name').textContent(), `1st · ${name}`);
  assert.equal(await stranger.locator('.stat-player dd').textContent(), name);

  cy.leave();
  bob.leave();
  await heading(stranger, 'The room has closed');
});

test('results belong to players, not to seats', async (t) => {
  const { id } = await apiOf(site.server, newToken()).post('api/rooms', { ...RACE, set: 'caves' });
  const [ada, bob] = [await seat(t, id, 'Ada'), await seat(t, id, 'Bob')];
  const stranger = await visit(t, site, `#/watch/${id}`, SMALL);
  for (const player of [ada, bob]) player.send({ type: 'ready', ready: true });
  await hatched(stranger);
  for (const key of SHORT_WALK_ROUTE) {
    for (const state of ['pressed', 'released']) ada.key(key, state);
  }
  await stranger.locator('.rank.exited').waitFor();
  bob.leave();
  await heading(stranger, 'Ada wins');
  await stranger.evaluate(() => (location.hash = '#/'));
  await stranger.locator('.live-room', { hasText: 'Ada' }).getByText('Results').waitFor();

  await seat(t, id, 'Cy');
  ada.leave();
  await stranger.evaluate((room) => (location.hash = `#/play/${room}`), id);
  await stranger.locator('.seat', { hasText: 'you' }).waitFor();
  await heading(stranger, 'Ada wins');
  assert.equal(await stranger.locator('.results .mine').count(), 0);
  await stranger.getByRole('button', { name: 'Ready', exact: true }).waitFor();
});

test('chat loses nothing to a countdown, a limit, an outage or a new name', async (t) => {
  let link;
  let up = true;
  const prepare = (page) =>
    page.routeWebSocket(/ws\/play/, (socket) => {
      link = socket;
      if (up) socket.connectToServer();
      else socket.close({ code: 1001 });
    });
  const ada = await host(t, site, RACE, { ...SMALL, prepare });
  await ada.reload();
  await game.exposeView(ada);
  const bob = await seat(t, ada.roomId, 'Bob');
  const field = chatField(ada);
  await field.evaluate((input) => {
    for (const word of ['one', 'two', 'three', 'four', 'five']) {
      input.value = word;
      input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
    }
  });
  await shows(ada, 'chatting too fast');
  assert.equal(await field.inputValue(), 'five');

  await click(ada, 'Change your name');
  await ada.getByRole('textbox', { name: 'Nickname' }).fill('Adela');
  const oldLink = link;
  await click(ada, 'Save');
  await until(() => link !== oldLink); // a new name joins again
  await ada.locator('.seat', { hasText: 'Adela' }).waitFor();
  await ada.locator('.chat-line').nth(3).waitFor();

  up = false;
  await link.close({ code: 1001 });
  await heading(ada, 'Reconnecting');
  await field.press('Enter');
  assert.equal(await field.inputValue(), 'five');
  up = true;

  await click(ada, 'Ready');
  await field.fill('here I ');
  bob.send({ type: 'ready', ready: true });
  await shows(ada, 'Esc goes back to the game');
  await ada.keyboard.type('come, friend');
  assert.equal(await field.inputValue(), 'here I come, friend');
  assert.equal(await ada.getByLabel('Mute', { exact: true }).getAttribute('aria-pressed'), 'false');
  await ada.keyboard.press('Escape');
  assert.equal(await ada.locator('input:focus').count(), 0);
});

test('a link-only room says who sees its games, and shuts out the kicked', async (t) => {
  const ada = await visit(t, site, '#/', SMALL);
  await ada.getByRole('group', { name: 'Race' }).getByRole('button', { name: 'New room' }).click();
  await click(ada, 'Only with the link');
  await shows(ada, 'its games appear in everyone’s Replays');
  await ada.getByLabel('Keep its games off Replays').check();
  await click(ada, 'Open the room');
  await ada.locator('.room-panel').getByText('Its games are not saved or ranked').waitFor();
  assert.equal(await ada.locator('.room-privacy').textContent(), 'Link only');
  const id = ada.url().split('/').at(-1);

  const bo = await visit(t, site, `#/play/${id}`, { device: PHONE });
  await ada.getByRole('button', { name: /^Kick/ }).click();
  await shows(bo, "The room's owner removed you.");
  assert.equal(await bo.getByText('Watch instead').count(), 0);
  await bo.evaluate((room) => (location.hash = `#/watch/${room}`), id);
  await heading(bo, 'This room is gone');
  await assert.rejects(apiOf(site.server).get(`api/rooms/${id}`), { status: 404 });

  await click(ada, 'Share a link to watch');
  await bo.goto(await ada.getByRole('textbox', { name: 'Watch this game live' }).inputValue());
  await heading(bo, 'waiting for players');
  await click(ada, 'Close');

  const stored = () => apiOf(site.server).get('api/matches', { mode: 'race', limit: 1 });
  const cy = await seat(t, id, 'Cy');
  await start(ada, cy);
  const before = await stored();
  cy.leave();
  await heading(ada, 'You win!');
  const room = await ada.evaluate(() => window.view.documents.get('room'));
  assert.deepEqual([room.match, room.ranked, await stored()], [null, false, before]);
});

test('the paused panel warns before a game becomes unranked, which still unlocks', async (t) => {
  const page = await host(t, site, { cave: Cave.SHORT_WALK }, SMALL);
  await hatched(page);
  for (const warning of ['2 more pauses', '1 more pause', 'Pause once more', 'game is unranked']) {
    await page.keyboard.press('KeyP');
    await shows(page, warning);
    await click(page, 'Resume');
    await page.locator('.room-panel').waitFor({ state: 'hidden' });
  }
  await walk(page, SHORT_WALK_ROUTE);
  await page.locator('[data-saved=yes]').first().waitFor();
  const { furthest, bests } = await page.evaluate(async () => {
    const { api } = await importModule('session/player.js');
    return api.get('api/me/sets/caves');
  });
  assert.deepEqual([furthest, bests], [2, []]);
  await page.getByLabel('Leave').click();
  await shows(page, 'This run ends here.');
});
