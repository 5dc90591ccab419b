// A player's name: in two browsers, when it is refused, and in any script.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { apiOf, newToken } from '../support/client.js';
import * as game from './support/game.js';

const { click, hatched, walk } = game;
const site = game.useSite();

/** A browser that already holds this token and name. */
const browserOf = (t, token, name, expected) =>
  game.visit(t, site, '#/settings', {
    expected,
    prepare: (page) =>
      page.addInitScript(
        (held) => {
          localStorage['cavecast.v1.token'] ??= held.token;
          localStorage['cavecast.v1.name'] ??= held.name;
        },
        { token, name },
      ),
  });

async function submitName(page, name) {
  await page.getByRole('textbox', { name: 'Nickname' }).fill(name);
  await click(page, 'Save');
}

const seatName = (page) => page.evaluate(() => window.view.documents.get('room').seats[0].name);

test('a name changed in one browser is the name that the other plays under', async (t) => {
  const token = newToken();
  const [first, second] = [await browserOf(t, token, 'Old'), await browserOf(t, token, 'Old')];
  await submitName(first, 'New');
  await first.getByText('Name saved').waitFor();

  await game.openRoom(second, {});
  assert.equal(await seatName(second), 'New');
  await hatched(second);
  await walk(second, game.SHORT_WALK_ROUTE);
  await second.getByRole('link', { name: 'Watch the replay' }).first().waitFor();
  assert.equal((await apiOf(site.server, token).get('api/me')).name, 'New');
});

test('a refused name is not kept, and one kept earlier does not block play', async (t) => {
  const page = await browserOf(t, newToken(), 'A\u0007', /status of 400/);
  await game.openRoom(page, {});
  const madeUp = await seatName(page);
  assert.match(madeUp, /^\w+ \w+$/);

  await page.evaluate(() => (location.hash = '#/settings'));
  await submitName(page, 'B\u0007');
  await page
    .getByRole('alert')
    .getByText(/a name must/)
    .waitFor();
  assert.equal(await page.evaluate(() => localStorage['cavecast.v1.name']), madeUp);
});

test('chat waits for an input method, and counts letters as a reader does', async (t) => {
  const page = await game.host(t, site, { mode: 'race' });
  const input = page.getByRole('textbox', { name: 'Chat message' });
  await input.fill('洞窟');
  // Safari sends this after compositionend, for the Enter that picks a word.
  await input.evaluate((field) =>
    field.dispatchEvent(
      new KeyboardEvent('keydown', { key: 'Enter', keyCode: 229, bubbles: true }),
    ),
  );
  assert.equal(await input.inputValue(), '洞窟');

  await input.fill('💎'.repeat(201));
  await input.press('Enter');
  assert.equal(await page.locator('.chat-line bdi').last().textContent(), '💎'.repeat(200));
  assert.equal(await page.locator('.chat-line').count(), 1);
});
