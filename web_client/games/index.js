/** What the pages need to know about each game. A new game is a row here and a file. */
import { caves } from './caves/game.js';

/** @import { PlayTick } from '../engine/audio/audio.js' */
/** @import { Bindings } from '../engine/input/bindings.js' */
/** @import { Keys, KeySink } from '../engine/input/keys.js' */
/** @import { IconName } from '../lib/icons.js' */
/** @import { PlayConnection } from '../net/play.js' */
/** @import { Room, Standing } from '../session/documents.js' */
/** @import { Flow } from '../widgets/room/flows.js' */
/** @import { Stage } from '../widgets/stage/stage.js' */
/** @import { Board, BoardEvent, Delta } from '../wire/view.js' */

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
 * @typedef {object} ControlsContext What a game's own controls are built on.
 * @property {PlayConnection} connection
 * @property {Stage} stage
 * @property {Keys} keys
 * @property {() => boolean} isActive False while the controls are the menus'.
 * @property {AbortSignal} signal
 *
 * @typedef {object} Game
 * @property {Bindings} keys
 * @property {[string, string[]][]} legend The main keys, under their labels.
 * @property {{key: string, label: string}[]} [touchButtons]
 * @property {(context: ControlsContext) => {sink: KeySink, touch: HTMLElement}} [createControls] Without
 *   it, keys go to the server by their names, and thumbs get a pad and `touchButtons`.
 * @property {Flow} [flow] In place of the mode's.
 * @property {PlayTick} [playTick] In place of the caves' sounds.
 * @property {(room: Room) => string} hint
 * @property {Record<string, Stat>} stats A mode picks its scoreline from these.
 * @property {(board: Board, actor: number, name: Namer) => string} fate Why a player is out of
 *   play, or '' if they are not.
 * @property {(event: BoardEvent, board: Board, name: Namer) => string} [news] A line for the
 *   ticker, or ''.
 * @property {(delta: Delta) => void} [observe] Sees every tick that a stage shows.
 * @property {(board: Board) => boolean} [isTallying] True while a bonus counts into the score.
 */

/** @type {Record<string, Game>} */
const GAMES = { caves };

/** @type {Record<string, () => Promise<{game: Game}>>} */
const ON_DEMAND = { expedition: () => import('./expedition/game.js') };

/** @param {string | undefined} name */
export const needsLoading = (name = '') => name in ON_DEMAND && !(name in GAMES);

/** @param {string} name */
export async function loadGame(name) {
  GAMES[name] = (await ON_DEMAND[name]()).game;
}

/** @param {Room} room */
export const gameOf = (room) => GAMES[room.game] ?? caves;
