/** @typedef {{x: number, y: number}} Point In cells. */
/** @typedef {{left: number, top: number, columns: number, rows: number}} Area In cells. */
/** @typedef {{width: number, height: number, ratio: number}} Viewport In device pixels. */

const MIN_PLAYING_TILE_CSS = 24;
const DISTANT_TILE_CSS = 13;
const MIN_FILLING_TILE_CSS = 14;
const MAX_TILE_CSS = 96;
const CELLS_IN_VIEW = 340;
const FEWEST_CELLS_ACROSS = 7;
const EASE_MS = 170;

/** The side of a cell in device pixels: one that fits `area`, or one large enough to play at.
 * @type {(viewport: Viewport, area: Area, following: boolean) => number} */
export const chooseTile = ({ width, height, ratio }, area, following) => {
  const largest = Math.min(width / area.columns, height / area.rows, MAX_TILE_CSS * ratio);
  const fitting = Math.max(1, Math.floor(largest));
  if (!following) return fitting;
  // In a pane as small as a heat's on a phone, the subject would outrun the camera.
  const cramped = Math.max(Math.min(width, height) / FEWEST_CELLS_ACROSS, DISTANT_TILE_CSS * ratio);
  const least = Math.min(MIN_PLAYING_TILE_CSS * ratio, cramped);
  // Multiples of 8 put the edges of art pixels on, or halfway between, device pixels.
  const roomy = Math.round(Math.sqrt((width * height) / CELLS_IN_VIEW) / 8) * 8;
  const close = Math.max(Math.ceil(least / 8) * 8, roomy);
  return fitting >= Math.max(least, close * 0.85) ? fitting : close;
};

/** The smallest cell at which `area` leaves none of the viewport bare, and can still be made out.
 * @type {typeof chooseTile} */
export const fillingTile = ({ width, height, ratio }, area, following) => {
  const least = (following ? MIN_PLAYING_TILE_CSS : MIN_FILLING_TILE_CSS) * ratio;
  const covering = Math.max(width / area.columns, height / area.rows, least);
  return Math.ceil(Math.min(covering, MAX_TILE_CSS * ratio));
};

/** Where the middle of the view belongs along one axis, in cells.
 * @type {(middle: number, subject: number, start: number, length: number, seen: number, slack: number) => number} */
const aim = (middle, subject, start, length, seen, slack) => {
  if (seen >= length) return start + length / 2;
  const near = Math.min(Math.max(middle, subject - slack), subject + slack);
  return Math.min(Math.max(near, start + seen / 2), start + length - seen / 2);
};

/** Maps the cells of an area to the pixels of a viewport. */
export class Camera {
  /** The screen position of cell (0, 0), in whole device pixels. */
  originX = 0;
  originY = 0;
  /** How far, in cells, the subject strays from the middle before the camera moves. */
  slack = 1;
  /** @type {Point | null} */
  #middle = null;

  /**
   * @param {Viewport} viewport
   * @param {Area} area
   * @param {boolean} following
   */
  constructor(viewport, area, following, filling = false) {
    this.viewport = viewport;
    this.area = area;
    this.tile = (filling ? fillingTile : chooseTile)(viewport, area, following);
    /** How many cells the viewport spans. */
    this.columns = viewport.width / this.tile;
    this.rows = viewport.height / this.tile;
    /** Cells are too small for detail, as in a grid of boards. */
    this.distant = this.tile < DISTANT_TILE_CSS * viewport.ratio;
    this.showsAll = this.columns >= area.columns && this.rows >= area.rows;
  }

  /**
   * Eases towards a cell; the first call jumps there. True if the picture moved.
   * @param {Point} subject
   * @param {number} elapsedMs
   * @param {number} jolt device pixels by which to shake the picture
   */
  follow(subject, elapsedMs, jolt = 0) {
    const { area, tile, viewport, originX, originY, slack } = this;
    const target = { x: subject.x + 0.5, y: subject.y + 0.5 };
    const share = this.#middle ? 1 - Math.exp(-elapsedMs / EASE_MS) : 1;
    const middle = (this.#middle ??= target);
    middle.x +=
      share * (aim(middle.x, target.x, area.left, area.columns, this.columns, slack) - middle.x);
    middle.y += share * (aim(middle.y, target.y, area.top, area.rows, this.rows, slack) - middle.y);
    this.originX = Math.round(viewport.width / 2 - middle.x * tile);
    this.originY = Math.round(viewport.height / 2 - middle.y * tile) + jolt;
    return this.originX !== originX || this.originY !== originY;
  }

  /** @param {number} x in cells */
  screenX(x) {
    return this.originX + Math.round(x * this.tile);
  }

  /** @param {number} y in cells */
  screenY(y) {
    return this.originY + Math.round(y * this.tile);
  }

  /** @returns {Area} the cells of the area that are at least partly on screen */
  visible() {
    const { area, tile, viewport } = this;
    const left = Math.max(area.left, Math.floor(-this.originX / tile));
    const top = Math.max(area.top, Math.floor(-this.originY / tile));
    const right = Math.ceil((viewport.width - this.originX) / tile);
    const bottom = Math.ceil((viewport.height - this.originY) / tile);
    return {
      left,
      top,
      columns: Math.min(right, area.left + area.columns) - left,
      rows: Math.min(bottom, area.top + area.rows) - top,
    };
  }

  /** Whether the cell at `x`, `y` is in the area and on or beside the screen.
   * @type {(x: number, y: number) => boolean} */
  sees = (x, y) => {
    const { left, top, columns, rows } = this.area;
    if (x < left || y < top || x >= left + columns || y >= top + rows) return false;
    const across = x + this.originX / this.tile;
    const down = y + this.originY / this.tile;
    return across > -2 && down > -2 && across < this.columns + 1 && down < this.rows + 1;
  };
}
