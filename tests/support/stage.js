// A page that runs the client's drawing and sound modules straight from the source tree.
import { fileURLToPath } from 'node:url';

/** Nothing listens here: Playwright answers every request. */
export const STAGE_URL = 'http://localhost/';

const PAGE = `<!doctype html><title>Stage</title><link rel="icon" href="data:,">
<body style="margin: 0; background: #0e0b12; display: flex; flex-wrap: wrap">
<script type="module">window.stage = await import('./tests/support/stage_page.js');</script>`;

/** Call it before the page opens STAGE_URL. */
export const serveStage = (page) =>
  page.route(`${STAGE_URL}**`, (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === '/') return route.fulfill({ contentType: 'text/html', body: PAGE });
    return route.fulfill({ path: fileURLToPath(new URL(`../..${pathname}`, import.meta.url)) });
  });

/** Waits until `window.stage` holds the exports of stage_page.js. */
export const stageReady = (page) => page.waitForFunction(() => Boolean(window.stage));
