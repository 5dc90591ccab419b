/** Keeping the screen on. Browsers offer it only over HTTPS, and take it back from a hidden tab. */

export const canKeepAwake = () => 'wakeLock' in navigator;

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

/** @param {boolean} wanted Call it now and then, so that a lock that was lost is taken again. */
export function keepAwake(wanted) {
  if (!wanted) {
    held?.then((lock) => lock?.release());
    held = undefined;
  } else if (!held && canKeepAwake() && !document.hidden) {
    const asked = navigator.wakeLock.request('screen').catch(() => undefined);
    const forget = () => held === asked && (held = undefined);
    asked.then((lock) => (lock ? lock.addEventListener('release', forget) : forget()));
    held = asked;
  }
}
