/** What a room shows and offers around play itself. A mode names its flow in games/modes.js. */
import { modeOf } from '../../games/modes.js';
import { rescueFlow } from '../rescue/attempt.js';
import { multiplayer } from './multiplayer.js';
import { rivals } from './rivals.js';
import { solo } from './solo.js';
import { tournament } from './tournament.js';
import { airedHeat, oneTry } from './tries.js';

/** @import { Commands } from '../../engine/input/keyboard.js' */
/** @import { Game, Message } from '../../games/game.js' */
/** @import { Room, Standing } from '../../session/documents.js' */

/**
 * @typedef {object} Situation
 * @property {Room} room
 * @property {Game} game
 * @property {Standing[]} standings
 * @property {number | null} seat One's own; null for a spectator.
 * @property {import('../stage/stage.js').Stage} stage
 * @property {(message: Message) => void} send
 * @property {AbortSignal} signal
 *
 * @typedef {object} Flow
 * @property {(now: Situation) => HTMLElement | null} panel What lies over the boards.
 * @property {(now: Situation) => Commands} [commands] A player's.
 * @property {(now: Situation) => void} [onAway] The player has turned to something else.
 */

/** @type {Record<string, Flow>} */
const FLOWS = { solo, multiplayer, demo: { panel: () => null } };

/** @param {Room} room */
export function flowOf(room) {
  if (room.rescue) return rescueFlow;
  if (room.tournament?.try) return oneTry;
  if (room.tournament) return room.tournament.aired ? airedHeat : tournament;
  return room.rivals ? rivals : FLOWS[modeOf(room).flow];
}
