/**
 * This tab's place in the quick-match queue, which is a seat in a public room. It is kept for the
 * tab, so it outlasts a reload and ends with the tab.
 */
import { recall, remember } from '../lib/tab_storage.js';

/**
 * @typedef {object} Place
 * @property {string} room
 * @property {number} sinceMs Since 1970.
 * @property {boolean} [held] The player has gone to do something else, and wants to be called.
 */

const KEY = 'cavecast.v1.queue';

/** @returns {Place | null} */
export const queuePlace = () => JSON.parse(recall(KEY) || 'null');

/** @param {Place | null} place */
export const setQueuePlace = (place) => remember(KEY, JSON.stringify(place));
