/** When settings and drafts are brought into step with the account. Only an account's pages load it. */
import { Api, ApiError } from '../net/api.js';
import { identity } from './player.js';
import { followSettings } from './settings.js';
import { StorageSync } from './storage_sync.js';

const AFTER_EDIT_MS = 1000;
const RETRY_MS = 30_000;

let timer = 0;
/** Runs take turns. */
let latest = Promise.resolve();

/** Why the latest run failed, or ''. */
export let syncProblem = '';

/** Throws if storage is blocked. */
function createSync() {
  const { token, account } = identity;
  return new StorageSync({
    storage: localStorage,
    api: new Api({ token }),
    player: account,
    // The settings and the editor take it as they take a change in another tab.
    onChange: (key) => dispatchEvent(new StorageEvent('storage', { key })),
  });
}

async function run() {
  if (!identity.claimed) return;
  try {
    await createSync().run();
    syncProblem = '';
  } catch (error) {
    syncProblem = /** @type {Error} */ (error).message;
    const status = error instanceof ApiError ? error.status : null;
    if (status !== null && status !== 401) syncSoon(status === 409 ? AFTER_EDIT_MS : RETRY_MS);
  }
}

/** It never fails; see `syncProblem`. */
export function syncNow() {
  clearTimeout(timer);
  timer = 0;
  return (latest = latest.then(run));
}

export function syncSoon(delayMs = AFTER_EDIT_MS) {
  clearTimeout(timer);
  timer = setTimeout(syncNow, delayMs);
}

/** @param {boolean} clear As for StorageSync.leave. Call it before the identity changes. */
export async function stopSync(clear) {
  await latest;
  try {
    createSync().leave(clear);
  } catch {
    // Blocked storage holds nothing.
  }
}

followSettings(new AbortController().signal, () => syncSoon());
document.addEventListener('visibilitychange', () => (timer || !document.hidden) && syncNow());
addEventListener('online', syncNow);
