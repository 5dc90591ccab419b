// Runs inside index.html, before anything else is fetched. An overlay is on air while it loads, and
// nobody is there to reload it: this keeps it clear, and starts it again if any file fails.

const STALLED_MS = 30000;
const RETRY_MS = 2000;
/** A picture that lacks only some art stays on air for a while, in case the next try fails too. */
const RETRY_ON_AIR_MS = 20000;

const root = document.documentElement;
const isOverlay = () => /^#\/*overlay\//.test(location.hash);
let isRetrying = false;

/** A reload while the server is away would put the browser's own error page on air. */
async function reloadOnceServed() {
  const asked = fetch(location.href, {
    cache: 'no-store',
    signal: AbortSignal.timeout(STALLED_MS),
  });
  const answer = await asked.catch(() => null);
  if (!answer?.ok) return void setTimeout(reloadOnceServed, RETRY_MS);
  parent.postMessage('cavecast-overlay-reloading', '*'); // see widgets/broadcast/launcher.js
  location.reload();
}

function retry() {
  const isOnAir = !root.hidden && document.body?.dataset.layout;
  if (!isRetrying) setTimeout(reloadOnceServed, isOnAir ? RETRY_ON_AIR_MS : RETRY_MS);
  isRetrying = true;
}

/** @param {Event} event */
function onError({ target }) {
  const isSheet = target instanceof HTMLLinkElement && target.rel === 'stylesheet';
  if (!isOverlay() || !(isSheet || target instanceof HTMLScriptElement)) return;
  root.hidden = true;
  retry();
}

/** @param {Event} event From lib/load_failure.js. */
function onLoadFailure(event) {
  if (!isOverlay()) return;
  event.preventDefault();
  retry();
}

root.classList.toggle('see-through', isOverlay());
addEventListener('error', onError, true);
addEventListener('loadfailure', onLoadFailure);
document.fonts.addEventListener('loadingerror', onLoadFailure);
setTimeout(() => isOverlay() && !document.body?.dataset.layout && retry(), STALLED_MS);

export {};
