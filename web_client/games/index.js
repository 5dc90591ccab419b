/** The games, whole. A page that only shows them, as the lobby does, needs just loader.js. */
import { game as caves } from './caves/game.js';
import { gameSource } from './loader.js';

/** @import { View } from '../wire/view.js' */
/** @import { GameSource } from './game.js' */

/** @type {(view: View, signal: AbortSignal) => GameSource} */
export const followGame = (view, signal) => gameSource(view, signal, caves);
