/** What each of this screen's views is given, and gives back. */
import { replaceQuery } from '../../session/router.js';

/** @import { Selection } from '../../widgets/picker/listing.js' */

/**
 * @typedef {object} Catalog From `GET /api/info`.
 * @property {boolean} indexing
 * @property {number} files_read
 * @property {number} files
 * @property {number} sets
 * @property {number} caves
 * @property {string} play_set
 *
 * @typedef {object} ViewContext
 * @property {Selection} selection
 * @property {URLSearchParams} query
 * @property {Catalog} catalog
 * @property {AbortSignal} signal
 *
 * @typedef {(context: ViewContext) => {element: HTMLElement, show: () => Promise<unknown>}} CreateView
 *   `show` loads what is selected, at first and whenever it may have changed.
 */

/** @type {(state: Record<string, string | number>, signal: AbortSignal) => void} */
export function keepInUrl(state, signal) {
  const given = Object.entries(state).filter(([, value]) => value);
  if (!signal.aborted) replaceQuery(Object.fromEntries(given));
}
