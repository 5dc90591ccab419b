// Loads ./later when a cave first needs it. Until it comes, or if it never does, the cave is shown
// and played through its classic look-alikes.

/** @typedef {typeof import('./later/index.js')} Later */

/** @type {Later | undefined} */
let later;
/** @type {Promise<Later | undefined> | undefined} */
let loading;

export const loadLater = () =>
  (loading ??= import('./later/index.js').then(
    (module) => (later = module),
    () => undefined,
  ));

/** None for a classic board. @param {{details?: Uint8Array}} board */
export function laterFor({ details }) {
  if (details && !later) void loadLater();
  return details && later;
}
