import { test } from 'node:test';
import { click, host, useSite } from './support/game.js';

const site = useSite(['--caves', new URL('../server/later.bd', import.meta.url).pathname]);

test('a room says what its bots cannot use', async (t) => {
  const page = await host(t, site, { mode: 'race', set: 'later', cave: 1 });
  await click(page, 'Add a bot: Hard');
  await page.getByText('Bots cannot use teleporters').waitFor();
});
