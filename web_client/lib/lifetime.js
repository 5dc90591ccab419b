/** Work that lasts as long as an AbortSignal, such as a screen's. */

/**
 * @param {AbortSignal} signal
 * @param {() => void} cleanUp Runs at once if the signal is already aborted.
 */
export function onAbort(signal, cleanUp) {
  if (signal.aborted) cleanUp();
  else signal.addEventListener('abort', cleanUp, { once: true });
}

/**
 * Calls `refresh` now, and again `intervalMs` after each call ends while the tab is visible.
 * @param {AbortSignal} signal
 * @param {number} intervalMs
 * @param {() => Promise<void>} refresh Handles its own failures.
 */
export async function poll(signal, intervalMs, refresh) {
  while (!signal.aborted) {
    if (!document.hidden) await refresh();
    await new Promise((resolve) => setTimeout(resolve, intervalMs));
  }
}
