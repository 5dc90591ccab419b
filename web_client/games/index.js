/** What the pages need to know about each game. A new game is a row here and a file. */
import { caves } from './caves.js';

/** @import { Bindings } from '../input/bindings.js' */
/** @import { Room, Standing } from '../stage/documents.js' */
/** @import { Board, BoardEvent, Delta } from '../state/view.js' */
/** @import { IconName } from '../ui/icons.js' */

/**
 * One player's situation, from which a scoreline is read.
 * @typedef {object} Moment
 * @property {Room} room
 * @property {Board} board
 * @property {number} actor
 * @property {Standing | undefined} standing
 * @property {number} gameMs
 *
 * @typedef {object} Stat
 * @property {string} label
 * @property {string} [goodLabel] Replaces the label while the tone is good.
 * @property {IconName} [icon]
 * @property {(moment: Moment) => string | null} value Null hides it.
 * @property {(moment: Moment) => 'good' | 'bad' | ''} [tone]
 *
 * @typedef {(actor: number) => string} Namer The name of a player on the board in question.
 *
 * @typedef {object} Game
 * @property {Bindings} keys By the protocol's key names.
 * @property {{key: string, label: string}[]} touchButtons
 * @property {Record<string, Stat>} stats A mode picks its scoreline from these.
 * @property {(board: Board, actor: number, name: Namer) => string} fate Why a player is out of
 *   play, or '' if they are not.
 * @property {(event: BoardEvent, board: Board, name: Namer) => string} news A line for the ticker,
 *   or ''.
 * @property {(delta: Delta) => void} [observe] Sees every tick that a stage shows.
 * @property {(board: Board) => boolean} [isTallying] True while a bonus counts into the score.
 */

/** @type {Record<string, Game>} */
export const GAMES = { caves };

/** @param {Room} room */
export const gameOf = (room) => GAMES[room.game] ?? caves;
