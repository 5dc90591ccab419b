// What a feed's records add up to: boards and documents. It knows no DOM and no game.
import { Emitter } from '../lib/emitter.js';
import { applyDelta, readKeyframe } from './board.js';
import { Kind, MAX_BOARDS, Reader, WireError, readRecords } from './records.js';

/** @import { WireRecord } from './records.js' */

/**
 * Never changed in place: an actor that moves is a new object with the same id.
 * @typedef {object} Actor
 * @property {number} id a player's is their number on the board
 * @property {number} kind
 * @property {number} x in cells times the board's `subcells`
 * @property {number} y
 * @property {number} facing
 * @property {number} pose
 */

/**
 * A delta changes a board in place; a keyframe replaces the object.
 * @typedef {object} Board
 * @property {number} index its place in `view.boards`
 * @property {number} width
 * @property {number} height
 * @property {number} subcells position units to a cell
 * @property {Uint8Array} cells row by row
 * @property {Actor[]} actors in order of id
 * @property {number[]} counters
 * @property {Uint8Array} [details] what each cell is exactly, where `cells` has only look-alikes
 * @property {number[]} [extras] further counters, with `details`; never changed in place
 * @property {number} tick
 * @property {number} nextTickMs how long this tick lasts
 * @property {number} timeMs the room time of its latest record
 * @property {Actor} [ahead] the player's own actor some ticks later, where only that is forecast
 * @property {boolean} stale it missed something, and stands still until its next keyframe
 */

/**
 * @typedef {object} Change
 * @property {number} index of the cell
 * @property {number} value
 * @property {number} previous
 * @property {number} [previousDetail] on a board that has details
 * @property {number} moved the straight Direction in which the new content travelled, or 0
 */

/**
 * `player` is -1 for nobody; `x` and `y` are in the units of actors.
 * @typedef {{kind: number, player: number, x: number, y: number, value: number}} BoardEvent
 */

/**
 * @typedef {object} Delta
 * @property {Board} board already changed
 * @property {Change[]} changes
 * @property {Actor[]} previousActors as they were a tick earlier; match them by id
 * @property {BoardEvent[]} events
 * @property {boolean} [again] the player's own step was shown once before, and taken back
 */

/**
 * Each is emitted as its record is applied, so a listener sees every tick, however many fall
 * within one frame.
 * @typedef {object} ViewEvents
 * @property {undefined} reset every board and document is gone; a snapshot follows at once
 * @property {number} boards the number of boards changed to this
 * @property {{board: Board, events: BoardEvent[], corrects?: boolean}} keyframe `corrects` if it
 *   replaces a forecast, and brings the events that were missing from that
 * @property {Delta} delta
 * @property {{topic: string, value: any}} document `value` is undefined once it is removed
 * @property {{topic: string, value: any}} note
 * @property {string} desync why a record could not be applied; a snapshot is needed
 */

/** @typedef {Pick<View, 'boards' | 'documents' | 'timeMs'>} ViewState */

/** @extends {Emitter<ViewEvents>} */
export class View extends Emitter {
  /** @type {(Board | undefined)[]} */
  boards = [];
  /** @type {Map<string, any>} parsed JSON by topic */
  documents = new Map();
  /** The room time of the latest record. */
  timeMs = 0;

  /**
   * Applies a message at once. Throws a WireError if it is not whole records.
   * @param {Uint8Array} bytes
   */
  applyMessage(bytes) {
    for (const record of readRecords(bytes)) this.apply(record);
  }

  /** @param {WireRecord} record */
  apply(record) {
    this.timeMs = record.timeMs;
    try {
      this.#dispatch(record, new Reader(record.body));
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      this.emit('desync', error.message);
    }
  }

  /** @returns {ViewState} a copy that later records leave alone */
  save() {
    return {
      boards: this.boards.map((board) => board && copyBoard(board)),
      documents: new Map(this.documents),
      timeMs: this.timeMs,
    };
  }

  /**
   * Becomes a copy of `state`. To listeners it looks like a snapshot.
   * @param {ViewState} state
   */
  restore({ boards, documents, timeMs }) {
    this.timeMs = timeMs;
    this.#reset();
    for (const [topic, value] of documents) this.#setDocument({ topic, value });
    this.#setBoardCount(boards.length);
    for (const board of boards) if (board) this.#setBoard({ board: copyBoard(board), events: [] });
  }

  /**
   * @param {WireRecord} record
   * @param {Reader} reader
   */
  #dispatch(record, reader) {
    switch (record.kind) {
      case Kind.RESET:
        return this.#reset();
      case Kind.BOARDS:
        return this.#setBoardCount(reader.upTo(MAX_BOARDS));
      case Kind.KEYFRAME:
        return this.#setBoard(readKeyframe(record, reader));
      case Kind.DELTA:
        return this.#advance(record, reader);
      case Kind.DOCUMENT:
        return this.#setDocument(reader.topicAndJson());
      case Kind.NOTE:
        return this.emit('note', reader.topicAndJson());
    }
  }

  #reset() {
    this.boards = [];
    this.documents = new Map();
    this.emit('reset', undefined);
  }

  /** @param {number} count */
  #setBoardCount(count) {
    if (count === this.boards.length) return;
    this.boards = Array.from({ length: count }, (_, index) => this.boards[index]);
    this.emit('boards', count);
  }

  /** @param {ViewEvents['keyframe']} keyframe */
  #setBoard(keyframe) {
    const { board } = keyframe;
    this.#setBoardCount(Math.max(this.boards.length, board.index + 1));
    this.boards[board.index] = board;
    this.emit('keyframe', keyframe);
  }

  /**
   * @param {WireRecord} record
   * @param {Reader} reader
   */
  #advance(record, reader) {
    const board = this.boards[record.board];
    if (!board) throw new WireError('a delta came before its keyframe');
    if (board.stale) return;
    board.stale = true; // and stays so if the delta throws
    const delta = applyDelta(board, reader);
    board.stale = false;
    board.timeMs = record.timeMs;
    this.emit('delta', delta);
  }

  /** @param {ViewEvents['document']} document */
  #setDocument(document) {
    if (document.value === undefined) this.documents.delete(document.topic);
    else this.documents.set(document.topic, document.value);
    this.emit('document', document);
  }
}

/** @type {(board: Board) => Board} */
export const copyBoard = (board) => ({
  ...board,
  cells: board.cells.slice(),
  counters: [...board.counters],
  ...(board.details && { details: board.details.slice() }),
});

/**
 * Hears every tick in which something happens. A board that restarts brings its tick's events in a
 * keyframe.
 * @param {View} view
 * @param {(tick: Omit<Delta, 'previousActors'>) => void} hear
 * @returns {() => void} Stops it.
 */
export function onTicks(view, hear) {
  const stops = [
    view.on('delta', hear),
    view.on('keyframe', (start) => start.events.length > 0 && hear({ ...start, changes: [] })),
  ];
  return () => stops.forEach((stop) => stop());
}
