// The system's Chromium, with pages that fail their test on any console error.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { beforeStop } from '../../support/server.js';

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
export const PHONE_SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 390 } };

/** A name for loopback that the browser does not take for a secure context. */
export const INSECURE_HOST = 'cavecast.test';

/** A page keeps asking whether the server is back, and the browser fetches the icon when it likes. */
const ASKED_IN_OUTAGES = /\/api\/(role|me\/challenges)\)$|ERR_CONNECTION.*\.(svg|webmanifest)\)$/;

/** The first has no windows of its own to draw, which halves what a test costs. */
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** Generous, for a server under a sanitizer on a busy machine. */
const PATIENCE_MS = 60000;

/** Finds a program on the PATH, or where Debian keeps servers. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(path.delimiter), '/usr/sbin'];
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return candidates.find(existsSync) ?? assert.fail(`${names[0]} is not installed`);
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? findProgram(...BROWSERS),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-proxy-server',
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
    ],
  });

/** In a page, importModule('wire/view.js') gives one of the modules in page_modules.js. */
export function offerModules() {
  window.importModule = async (path) => {
    const { MODULES } = await import(
      new URL('extra.js', document.querySelector('script[type=module]').src)
    );
    if (!MODULES[path]) throw new Error(`${path} is not listed in page_modules.js`);
    return MODULES[path];
  };
}

/**
 * Opens `url` as a new visitor, for the length of the test `t`.
 * `device` is DESKTOP or PHONE; `expected` matches console errors that the test provokes; `prepare`
 * gets the page before it loads anything.
 */
export async function openPage(t, browser, url, { device = DESKTOP, expected, prepare } = {}) {
  const context = await browser.newContext(device);
  const errors = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on('weberror', (event) => errors.push(event.error().stack));
  context.on('console', (message) => {
    const error = `${message.text()} (${message.location().url})`;
    if (message.type() === 'error' && !ASKED_IN_OUTAGES.test(error)) errors.push(error);
  });
  // Hooks run in the order given, so a test's own server would stop while its pages were open.
  const leave = async (server) => {
    if (context.pages().some((each) => each.url().startsWith(server.url))) await context.close();
  };
  beforeStop.add(leave);
  t.after(async () => {
    beforeStop.delete(leave);
    const unexpected = errors.filter((error) => !expected?.test(error));
    await context.close();
    if (unexpected.length === 0) return;
    // A throw would skip the test's later hooks, and what they leave running would hang the file.
    t.diagnostic(`FAILED, with console errors:\n${unexpected.join('\n')}`);
    process.exitCode = 1;
  });
  await context.addInitScript(offerModules);
  const page = await context.newPage();
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Fails if axe-core finds anything wrong with the page as it stands. */
export async function assertAccessible(page) {
  // Evaluated rather than added as a script, which the page's content policy forbids.
  await page.evaluate(createRequire(import.meta.url)('axe-core').source);
  const { violations } = await page.evaluate(async () => {
    const endless = (animation) => animation.effect.getTiming().iterations === Infinity;
    for (const animation of document.getAnimations()) if (!endless(animation)) animation.finish();
    return window.axe.run({ resultTypes: ['violations'], preload: false });
  });
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], page.url());
}

/** A `prepare` for openPage: any use of the page's storage throws. */
export const blockStorage = (page) =>
  page.addInitScript(() => {
    const get = () => {
      throw new DOMException('blocked', 'SecurityError');
    };
    for (const name of ['localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, { get });
  });
