/** What the pages need to know about a game. Types only: each game's folder supplies the values. */

/** @import { PlayTick } from '../engine/audio/audio.js' */
/** @import { Bindings } from '../engine/input/bindings.js' */
/** @import { Keys, KeySink } from '../engine/input/keys.js' */
/** @import { Painter } from '../engine/render/board_view.js' */
/** @import { IconName } from '../lib/icons.js' */
/** @import { AheadConnection } from '../net/ahead/connection.js' */
/** @import { Room, Standing } from '../session/documents.js' */
/** @import { Board, BoardEvent, Delta } from '../wire/view.js' */

/**
 * One player's situation, from which a scoreline is read.
 * @typedef {object} Moment
 * @property {Room} room
 * @property {Display} game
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
 * @typedef {{element: HTMLElement, draw: (moment: Moment) => void}} Addition It is drawn on every
 *   frame from then on, and hides itself for a board that does not need it.
 *
 * @typedef {(actor: number) => string} Namer The name of a player on the board in question.
 */

/**
 * @typedef {object} Display All that a silent stage needs of a game.
 * @property {Painter} painter
 * @property {Record<string, Stat>} stats A mode picks its scoreline from these.
 * @property {(board: Board) => Addition | undefined} [createInventory] More for the scoreline, once
 *   a board needs it.
 * @property {(board: Board) => Addition | undefined} [createGuide] Likewise, to lie over the boards.
 * @property {(board: Board, actor: number, name: Namer) => string} fate Why a player is out of
 *   play, or '' if they are not.
 * @property {(event: BoardEvent, board: Board, name: Namer) => string} [news] A line for the
 *   ticker, or ''.
 * @property {(delta: Delta) => void} [observe] Sees every tick that a stage shows.
 * @property {(board: Board) => boolean} [isExitOpen]
 * @property {(board: Board) => boolean} [isTallying] True while a bonus counts into the score.
 *
 * @typedef {object} Play The rest, for a page where it is heard or played.
 * @property {Bindings} keys
 * @property {[string, string[]][]} legend The main keys, under their labels.
 * @property {(context: ControlsContext) => Controls} createControls
 * @property {SoloFlow} flow
 * @property {PlayTick} playTick
 * @property {(room: Room) => string} hint
 *
 * @typedef {Display & Play} Game
 */

/**
 * The game of a View's room. It can change, as on the TV, and may first have to load.
 * @template [Part=Game]
 * @typedef {object} GameSource
 * @property {() => Part | undefined} current None while there is no room, or its game is loading.
 * @property {(update: () => void) => void} follow Calls `update` now, after any document changes,
 *   and when a game has loaded.
 */

/**
 * @typedef {object} Picture The boards on the page, for controls that aim with a pointer.
 * @property {HTMLElement} boards
 * @property {() => {x: number, y: number} | undefined} focusPoint Where the player is.
 *
 * @typedef {object} Controls
 * @property {KeySink} sink Is told of the keys.
 * @property {import('../net/ahead/turns.js').InputSource} inputs Makes each turn's input of them.
 * @property {HTMLElement} touch
 *
 * @typedef {object} ControlsContext What a game's own controls are built on.
 * @property {AheadConnection} connection
 * @property {Picture} picture
 * @property {Keys} keys
 * @property {() => boolean} isActive False while the controls are the menus'.
 * @property {AbortSignal} signal
 */

/**
 * What a game offers around solo play, as data. widgets/room/solo.js draws it and sends its messages.
 * @typedef {object} SoloFlow
 * @property {(now: SoloState) => Panel | null} panel
 * @property {(room: Room) => Record<string, Message | null | undefined>} commands What each
 *   command key sends, if anything.
 * @property {(room: Room) => Message | null} away What to send when the player turns away.
 * @property {(now: Pick<SoloState, 'room' | 'board'>) => string} stake What leaving would lose, or ''.
 *
 * @typedef {object} SoloState
 * @property {Room} room
 * @property {Board | undefined} board
 * @property {Standing | undefined} standing
 * @property {string} fate Why the player is out of play.
 *
 * @typedef {{type: string} & Record<string, unknown>} Message
 *
 * @typedef {object} Panel Its parts are shown in this order.
 * @property {string} title
 * @property {'good' | 'bad'} [tone]
 * @property {boolean} [low] Leaves the board in sight.
 * @property {string} [cause] How the game ended.
 * @property {string} [note]
 * @property {[string, string | number][]} [figures]
 * @property {string} [error]
 * @property {boolean} [showsSaving] Says whether the game was stored.
 * @property {Choice[]} choices The first that a player has is the main one.
 *
 * @typedef {object} Choice
 * @property {string} label
 * @property {Message | string} action A message, or the link to a page. `leave` also leaves the page.
 * @property {boolean} [forSpectators] They are offered it too.
 */

export {};
