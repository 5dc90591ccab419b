// What a released version kept in a browser must open whole in every later one.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { VERSIONS, fixtureOf, serveFixture } from '../release/fixtures.js';
import { launchBrowser, openPage } from './support/browser.js';

// 1.0's storage was not frozen. Its keys are still in use, but for those in tournament_desk.test.js.
for (const version of VERSIONS.slice(1)) {
  const read = (name) => JSON.parse(readFileSync(fixtureOf(version, name), 'utf8'));

  test(`a browser of ${version} keeps its account, settings and draft`, async (t) => {
    const { items, name, theme, draft } = read('browser.json');
    const server = await serveFixture(t, version, read('expected.json').now);
    const browser = await launchBrowser();
    const prepare = (page) => page.addInitScript((all) => Object.assign(localStorage, all), items);
    const page = await openPage(t, browser, `${server.url}#/settings`, { prepare });
    t.after(() => browser.close());
    await page.getByText('Kept with your account.').waitFor();
    await page.getByRole('link', { name }).waitFor();
    await page.getByRole('button', { name: theme, pressed: true }).waitFor();
    await page.getByRole('link', { name: 'Editor' }).click();
    await page.getByRole('button', { name: 'Settings' }).click();
    assert.equal(await page.getByLabel('Name', { exact: true }).inputValue(), draft);
  });
}
