// Loads ./later when a cave first needs it. Only if it cannot be had is the cave shown and played
// through its classic look-alikes.
import { reportLoadFailure } from '../../lib/load_failure.js';

/** @typedef {typeof import('./later/index.js')} Later */

/** @type {Later | undefined} */
let later;
/** @type {Promise<Later | undefined> | undefined} */
let loading;
let lost = false;

export const loadLater = () =>
  (loading ??= import('./later/index.js').then(
    (module) => (later = module),
    () => {
      lost = true;
      reportLoadFailure();
      return undefined;
    },
  ));

/** None for a classic board. @param {{details?: Uint8Array}} board */
export function laterFor({ details }) {
  if (details && !later) void loadLater();
  return details && later;
}

/** @param {{details?: Uint8Array}} board */
export const awaitsLater = (board) => Boolean(board.details && !laterFor(board) && !lost);
