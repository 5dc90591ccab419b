/** Finds the game of a View's room, and loads it the first time that a room needs it. */
import { followDocuments, roomOf } from '../session/documents.js';

/** @import { View } from '../wire/view.js' */
/** @import { Display, Game, GameSource } from './game.js' */

/** By a room's `game`. @type {Record<string, () => Promise<{game: Game}>>} */
const ON_DEMAND = { expedition: () => import('./expedition/game.js') };

/** @type {Map<string, Game>} */
const loaded = new Map();

/** @param {string} name */
export async function loadGame(name) {
  loaded.set(name, (await ON_DEMAND[name]()).game);
}

/**
 * @template {Display} Part
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {Part} usual Stands for every game that is not loaded on demand.
 * @returns {GameSource<Part | Game>}
 */
export function gameSource(view, signal, usual) {
  function current() {
    const room = roomOf(view);
    return room && (Object.hasOwn(ON_DEMAND, room.game) ? loaded.get(room.game) : usual);
  }

  /** @param {() => void} update */
  function refresh(update) {
    if (signal.aborted) return;
    const room = roomOf(view);
    if (room && !current()) void loadGame(room.game).then(() => refresh(update));
    update();
  }

  return { current, follow: (update) => followDocuments(view, signal, () => refresh(update)) };
}
