/** A page for OBS to open from disk, which keeps trying an overlay until its server is up. */
import { download } from '../share.js';

/** What an overlay tells the page around it once it has loaded. */
export const READY = 'cavecast-overlay-ready';
/** What it tells it, from boot.js, before it loads again. */
const RELOADING = 'cavecast-overlay-reloading';

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 10000;

/**
 * The frame stays hidden until the overlay reports, so a browser's or a proxy's error page is never
 * on air. Each try gets longer, for the sake of slow networks.
 * @param {string} url
 */
const launcherPage = (url) => `<!doctype html>
<meta charset="utf-8" />
<title>cavecast overlay</title>
<style>
  iframe { position: fixed; inset: 0; width: 100%; height: 100%; border: 0; opacity: 0; }
</style>
<body>
  <script>
    const frame = document.createElement('iframe');
    let timer;
    frame.src = ${JSON.stringify(url).replaceAll('<', '\\u003c')};
    frame.allow = 'autoplay';
    function load(waitMs) {
      frame.remove();
      document.body.append(frame);
      timer = setTimeout(load, waitMs, Math.min(waitMs + 1000, ${LONGEST_WAIT_MS}));
    }
    addEventListener('message', ({ source, data }) => {
      if (source !== frame.contentWindow || !['${READY}', '${RELOADING}'].includes(data)) return;
      clearTimeout(timer);
      frame.style.opacity = data === '${READY}' ? 1 : 0;
      if (data === '${RELOADING}') timer = setTimeout(load, ${LONGEST_WAIT_MS}, ${LONGEST_WAIT_MS});
    });
    load(${FIRST_WAIT_MS});
  </script>
</body>
`;

/** @param {{label: string, url: string}} link One of streamLinks. */
export const downloadLauncher = ({ label, url }) =>
  download(
    `cavecast-${label.toLowerCase()}.html`,
    new Blob([launcherPage(url)], { type: 'text/html' }),
  );
