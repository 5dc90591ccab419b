// What a tick set moving, and the marks that it left on the floor.
import { glideProgress } from '../../../engine/render/glide.js';
import { FOOTPRINTS, SCORCH } from '../art/terrain.js';
import { Direction, Element as E } from '../numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Board, Change, Delta } from '../../../wire/view.js' */
/** @import { CaveTiles } from './tiles.js' */

/** @type {Record<number, number[]>} */
const STEPS = {
  [Direction.UP]: [0, -1],
  [Direction.RIGHT]: [1, 0],
  [Direction.DOWN]: [0, 1],
  [Direction.LEFT]: [-1, 0],
};

const FOOTPRINT_TICKS = 60;
const SCORCH_TICKS = 400;
/** The miner is half way into a cell before what was there goes. */
const CRUMBLE_AT = 0.45;

export class Motion {
  /** From 0 to 1 through the latest tick. */
  progress = 1;
  /** The things between two cells. @type {{element: number, x: number, y: number, dx: number, dy: number}[]} */
  movers = [];
  /** The board's cells without the things that are drawn over them. */
  backdrop;
  /** @type {Change[]} */
  #changes = [];
  #tick = -1;
  /** @type {number | null} null until the tick's first frame */
  #startMs = 0;
  /** The last tick on which each cell shows its mark. */
  #footprints;
  #scorches;

  /** @param {Board} board */
  constructor({ width, height, cells }) {
    this.backdrop = { width, height, cells: cells.slice() };
    this.#footprints = new Uint32Array(cells.length);
    this.#scorches = new Uint32Array(cells.length);
  }

  /**
   * @param {Delta} delta
   * @param {CaveTiles} tiles
   */
  tick({ board, changes }, tiles) {
    const elements = tiles.cellsOf(board);
    this.#changes = changes;
    this.#tick = board.tick;
    this.#startMs = null;
    for (const { index, previous } of changes) {
      if (tiles.scorches(elements[index])) this.#scorches[index] = board.tick + SCORCH_TICKS;
      else if (previous === E.PLAYER) this.#footprints[index] = board.tick + FOOTPRINT_TICKS;
    }
  }

  /**
   * Returns the phase of the tick; `rebuild` is due when it or the board changes.
   * @param {Board} board
   * @param {number} nowMs
   * @param {boolean} smooth
   */
  advance(board, nowMs, smooth) {
    this.#startMs ??= nowMs;
    const gliding = smooth && board.tick === this.#tick;
    this.progress = gliding ? glideProgress(nowMs - this.#startMs, board.nextTickMs) : 1;
    return Number(this.progress >= CRUMBLE_AT) + Number(this.progress >= 1);
  }

  /**
   * @param {Board} board
   * @param {CaveTiles} tiles
   * @param {number[]} minerCells where players are, who are drawn apart
   */
  rebuild(board, tiles, minerCells) {
    const { cells, width } = board;
    const elements = tiles.cellsOf(board);
    const backdrop = this.backdrop.cells;
    backdrop.set(elements);
    for (const index of minerCells) if (cells[index] === E.PLAYER) backdrop[index] = E.SPACE;
    this.movers = [];
    if (this.progress >= 1) return;
    for (const { index, value, previous, previousDetail = previous, moved } of this.#changes) {
      if (value === E.PLAYER && minerCells.includes(index)) {
        const eaten = previous === E.DIRT || previous === E.DIAMOND || previous === E.EXIT_OPEN;
        if (eaten && this.progress < CRUMBLE_AT) backdrop[index] = previousDetail;
      } else if (moved in STEPS && tiles.glides(elements[index])) {
        const [dx, dy] = STEPS[moved];
        this.movers.push({
          element: elements[index],
          x: index % width,
          y: Math.floor(index / width),
          dx,
          dy,
        });
        backdrop[index] = E.SPACE;
      }
    }
  }

  /** @type {(index: number, tick: number) => Sprite | null} */
  markAt = (index, tick) => {
    if (tick < this.#scorches[index]) return SCORCH;
    const { cells, width } = this.backdrop;
    const trodden = tick < this.#footprints[index] && cells[index + width] !== E.SPACE;
    return trodden ? FOOTPRINTS : null;
  };
}
