// One board of a View on a canvas. This file knows no game: a scene does the painting.
import { contextOf, watchPixelSize } from './canvas.js';
import { onVisibleFrame, prefersReducedMotion } from './frame_loop.js';
import { NIGHT } from './palette.js';
import { Wipe } from './wipe.js';

/** @import { Board, Delta, View } from '../../wire/view.js' */
/** @import { Viewport } from './camera.js' */
/** @import { Context } from './canvas.js' */

/** The players of another board. `name` and `seat` default to those of its View's room.
 * @typedef {{view: View, board: number, name?: string, seat?: number}} Ghost */

/**
 * @typedef {object} Options
 * @property {number} board its index in the View
 * @property {number | null} follow an actor's id, or null to fit the whole board
 * @property {boolean} fill crops the board to cover the canvas, around whoever is followed or first
 * @property {boolean} tags names over the players
 * @property {HTMLCanvasElement | null} minimap where to draw one; hidden while the board fits
 * @property {boolean} smooth false moves things a whole cell at a time
 * @property {boolean | undefined} reducedMotion undefined asks the system
 * @property {Ghost[]} ghosts
 */

/**
 * @typedef {object} Frame
 * @property {View} view
 * @property {Board} board
 * @property {Options} options
 * @property {boolean} calm motion is reduced
 * @property {number} nowMs
 * @property {number} elapsedMs since the last frame
 */

/**
 * One game's picture of one attempt at one board.
 * @typedef {object} Scene
 * @property {(layout: Layout) => void} resize
 * @property {(delta: Delta) => void} tick
 * @property {(frame: Frame) => boolean} update true if the picture has changed
 * @property {(context: Context, frame: Frame) => void} draw
 * @property {() => {x: number, y: number}} focus where the eye is, in device pixels
 * @property {number} cellsRedrawn by the last update
 */

/** @typedef {{viewport: Viewport, following: boolean, filling?: boolean}} Layout */

/**
 * @typedef {object} Painter
 * @property {(room: any, board: Board, layout: Layout) => Scene} createScene
 * @property {(room: any, board: Board) => boolean} [isReady] false while its art is on the way
 * @property {(room: any) => string} [lookOf] when this changes, so must the scene
 */

/** @type {Options} */
const DEFAULTS = {
  board: 0,
  follow: null,
  fill: false,
  tags: true,
  minimap: null,
  smooth: true,
  reducedMotion: undefined,
  ghosts: [],
};

/** A view that has had no frame for this long is hidden, and ignores ticks. */
const ASLEEP_MS = 500;
const STATS_WEIGHT = 0.05;

/** A rewind is a new round, but no new game.
 * @type {(room: any, painter: Painter) => string} */
const gameKey = (room, painter) =>
  `${room.id} ${room.practice?.attempt ?? room.round} ${painter.lookOf?.(room)}`;

/** @type {(a: Board, b: Board) => boolean} A keyframe may have replaced the one with the other. */
const isSamePlace = (a, b) =>
  a.index === b.index && a.width === b.width && a.height === b.height && !a.details === !b.details;

export class BoardView {
  #canvas;
  #context;
  #view;
  #painterOf;
  #options;
  #stops;
  #onPage;
  /** @type {Viewport} */
  #viewport = { width: 0, height: 0, ratio: 1 };
  /** @type {{scene: Scene, board: Board, tick: number, room: unknown, key: string} | null} */
  #shown = null;
  /** @type {Wipe | null} */
  #wipe = null;
  /** @type {Delta['events']} Of a correction. A scene reacts to them with the next tick. */
  #overdue = [];
  #needsLayout = true;
  #needsDraw = true;
  #lastFrameMs = 0;
  #stats = { frameMs: 0, cells: 0 };

  /**
   * @param {HTMLCanvasElement} canvas CSS must set both its width and its height
   * @param {View} view
   * @param {() => Painter | undefined} painterOf that of the room's game; none while it loads
   * @param {Partial<Options>} [options]
   * @param {Viewport} [fixed] For a canvas off the page, which is painted only by drawAt.
   */
  constructor(canvas, view, painterOf, options, fixed) {
    this.#canvas = canvas;
    this.#context = contextOf(canvas, { alpha: false });
    this.#view = view;
    this.#painterOf = painterOf;
    this.#options = { ...DEFAULTS, ...options };
    this.#onPage = !fixed;
    this.#stops = [
      view.on('delta', (delta) => this.#tick(delta)),
      view.on('keyframe', ({ board, events, corrects }) => {
        if (corrects && board.index === this.#options.board) this.#overdue.push(...events);
      }),
    ];
    if (fixed) {
      this.#viewport = fixed;
      return;
    }
    this.#stops.push(
      watchPixelSize(canvas, (width, height) => this.#resize(width, height)),
      onVisibleFrame(canvas, (nowMs) => this.drawAt(nowMs)),
    );
  }

  /** @param {Partial<Options>} changes */
  set(changes) {
    const before = this.#options;
    this.#options = { ...before, ...changes };
    if (before.minimap !== this.#options.minimap) before.minimap?.toggleAttribute('hidden', true);
    if ((before.follow === null) !== (this.#options.follow === null)) this.#needsLayout = true;
    if (before.fill !== this.#options.fill) this.#needsLayout = true;
    this.#needsDraw = true;
  }

  /** Where the scene's eye is, in CSS pixels from the window's corner. */
  focusPoint() {
    const eye = this.#shown?.scene.focus();
    const { left, top } = this.#canvas.getBoundingClientRect();
    const { ratio } = this.#viewport;
    return eye && { x: left + eye.x / ratio, y: top + eye.y / ratio };
  }

  /** Recent means for one frame: the time spent, and the cells redrawn. */
  stats() {
    return { ...this.#stats };
  }

  /** @returns {Promise<Blob>} a PNG */
  screenshot() {
    return new Promise((resolve, reject) =>
      this.#canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('nothing is shown')))),
    );
  }

  destroy() {
    for (const stop of this.#stops) stop();
    this.#shown = this.#wipe = null;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #resize(width, height) {
    const old = this.#viewport;
    if (width === old.width && height === old.height && devicePixelRatio === old.ratio) return;
    this.#viewport = { width, height, ratio: devicePixelRatio };
    this.#needsLayout = true;
  }

  /** @param {Delta} delta */
  #tick(delta) {
    if (!this.#shown || !isSamePlace(delta.board, this.#shown.board)) return;
    const events = [...this.#overdue.splice(0), ...delta.events];
    const awake = !this.#onPage || performance.now() - this.#lastFrameMs < ASLEEP_MS;
    if (awake) this.#shown.scene.tick({ ...delta, events });
  }

  /** @param {number} nowMs */
  drawAt(nowMs) {
    const startMs = performance.now();
    const cells = this.#frame(nowMs, Math.min(nowMs - this.#lastFrameMs, ASLEEP_MS));
    this.#lastFrameMs = nowMs;
    this.#stats.frameMs += STATS_WEIGHT * (performance.now() - startMs - this.#stats.frameMs);
    this.#stats.cells += STATS_WEIGHT * (cells - this.#stats.cells);
  }

  /**
   * Returns how many cells were redrawn. Without a board, the last picture stays.
   * @param {number} nowMs
   * @param {number} elapsedMs
   */
  #frame(nowMs, elapsedMs) {
    const options = this.#options;
    const board = this.#view.boards[options.board];
    if (!this.#fitCanvas() || !board) return 0;
    const calm = options.reducedMotion ?? prefersReducedMotion();
    const frame = { view: this.#view, board, options, calm, nowMs, elapsedMs };
    const previous = this.#shown?.scene;
    const scene = this.#sceneFor(frame);
    if (!scene) return 0;
    if (scene !== previous || this.#needsLayout) {
      options.minimap?.toggleAttribute('hidden', true); // until the scene draws on it
      this.#needsDraw = true;
    }
    const changed = scene.update(frame);
    if (changed || this.#needsDraw || this.#wipe) {
      scene.draw(this.#context, frame);
      const { x, y } = scene.focus();
      if (!this.#wipe?.draw(this.#context, x, y, nowMs)) this.#wipe = null;
    }
    this.#needsDraw = this.#needsLayout = false;
    return scene.cellsRedrawn;
  }

  /** Resizing clears a canvas, so it waits for the frame that repaints it. False if it is empty. */
  #fitCanvas() {
    const { width, height } = this.#viewport;
    if (width === 0 || height === 0) return false;
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
      this.#clear();
    }
    return true;
  }

  #clear() {
    this.#context.fillStyle = NIGHT;
    this.#context.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
    this.#wipe = null;
  }

  /** Shows nothing rather than another cave, or art that will change. */
  #awaitArt() {
    if (this.#shown) this.#clear();
    this.#shown = null;
    this.#canvas.ariaBusy = 'true';
    return null;
  }

  /** Keeps the scene through a resynchronisation, and wipes to a new game or attempt.
   * @param {Frame} frame */
  #sceneFor({ view, board, options, calm, nowMs }) {
    const room = view.documents.get('room');
    const painter = room && this.#painterOf();
    if (!painter) return null;
    const shown = this.#shown;
    const key = room === shown?.room ? (shown?.key ?? '') : gameKey(room, painter);
    const sameBoard = shown?.key === key && isSamePlace(shown.board, board);
    const layout = {
      viewport: this.#viewport,
      following: options.follow !== null,
      filling: options.fill,
    };
    if (sameBoard && board.tick >= shown.tick) {
      if (this.#needsLayout) shown.scene.resize(layout);
      return Object.assign(shown, { board, room, tick: board.tick }).scene;
    }
    if (painter.isReady?.(room, board) === false) return this.#awaitArt();
    this.#canvas.ariaBusy = null;
    const fresh = shown?.key !== key || board.tick <= 1 || shown.board.width !== board.width;
    if (fresh && !calm) this.#wipe ??= new Wipe(this.#canvas, nowMs);
    const scene = painter.createScene(room, board, layout);
    this.#overdue = [];
    this.#shown = { scene, board, room, key, tick: board.tick };
    return scene;
  }
}

/** @param {ConstructorParameters<typeof BoardView>} args */
export const createBoardView = (...args) => new BoardView(...args);
