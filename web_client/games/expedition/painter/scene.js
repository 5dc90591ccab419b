// Paints an expedition: the kept layer of cells, the actors between ticks, then light and the HUD.
import { Camera } from '../../../engine/render/camera.js';
import { Glider } from '../../../engine/render/glide.js';
import { Glow, tintEdges } from '../../../engine/render/light.js';
import { Minimap } from '../../../engine/render/minimap.js';
import { INKS } from '../../../engine/render/palette.js';
import { TileLayer } from '../../../engine/render/tile_layer.js';
import { floorPalette } from '../art/palette.js';
import { Action, Counter, Kind, State, TICK_MS, arrivalCaption, poseOf } from '../numbers.js';
import { healthIsLow, isBoomerang, isFoe, isSeen, terrainOf } from '../numbers.js';
import { Brush } from './brush.js';
import { Effects } from './effects.js';
import { drawFigures, drawLabels } from './figures.js';
import { drawBossHealth, drawCaption, drawKit, drawPointer } from './hud.js';
import { describeCell } from './tiles.js';
import { Timeline } from './timeline.js';

/** @import { Frame, Layout, Painter, Scene } from '../../../engine/render/board_view.js' */
/** @import { Point } from '../../../engine/render/camera.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Palette } from '../../../engine/render/sprite.js' */
/** @import { Board, Delta } from '../../../wire/view.js' */
/** @import { Figure } from './timeline.js' */

/** The minimap's palette letter for each cell value. */
const MAP_LETTERS = Array.from({ length: 64 }, (_, cell) =>
  isSeen(cell) ? 'o58tccoo'[terrainOf(cell)] : '#',
);

/** Of rock round the board, so that the miner keeps the middle and stays clear of the HUD. */
const MARGIN_CELLS = 40;
const BEAT_MS = 100;
/** Longer than a tick, so that the miner is still moving when the next position comes. */
const MINER_GLIDE_MS = 50;
const LAMP_COLOR = '#ffe4b8';
const LAMP_CELLS = 4.5;
/** Arrows point to the foes once this few are left. */
const STRAGGLERS = 3;

/** @param {Figure} figure Its colour on the minimap, if it is marked there. */
function markColor({ kind, action }) {
  if (isFoe(kind)) return INKS.R;
  if (isBoomerang(kind)) return action === Action.IDLE ? INKS.Y : undefined;
  return { [Kind.MINER]: INKS.F, [Kind.PORTAL]: INKS.P, [Kind.KEEPER]: INKS.G }[kind];
}

/** @param {Figure[]} figures */
const marksOf = (figures) =>
  figures.flatMap((figure) => {
    const color = markColor(figure);
    return color ? [{ ...figure, color }] : [];
  });

/** @param {Point} point The shared parts take the corner of a cell for its middle. */
const asCell = ({ x, y }) => ({ x: x - 0.5, y: y - 0.5 });

/** @type {(figures: Figure[]) => string} */
const openingCaption = (figures) =>
  figures.some(({ looting }) => looting)
    ? 'Magpie has stolen a heart!'
    : 'Someone creeps into camp…';

/** Everything that depends on the size of the canvas.
 * @param {Board} board
 * @param {Palette} palette
 * @param {Layout} layout */
function createStage({ width, height }, palette, { viewport, following }) {
  /** @param {number} margin */
  const area = (margin) => ({
    left: -margin,
    top: -margin,
    columns: width + 2 * margin,
    rows: height + 2 * margin,
  });
  const camera = new Camera(viewport, area(following ? MARGIN_CELLS : 0), following);
  camera.slack = 0; // or a miner on the move would see more behind than ahead
  const brush = new Brush(camera, palette);
  return {
    camera,
    brush,
    layer: new TileLayer(camera, brush.sheet(camera.tile)),
    lamp: new Glow(LAMP_COLOR, LAMP_CELLS * camera.tile),
    minimap: new Minimap(camera, palette, MAP_LETTERS, area(0)),
  };
}

/** @implements {Scene} */
class ExpeditionScene {
  cellsRedrawn = 0;
  #timeline = new Timeline();
  #minerAhead = new Glider();
  #board;
  #palette;
  #effects;
  #stage;
  /** @type {Figure[]} The miner is first. */
  #figures = [];
  /** The tick up to which every change of a cell has been seen. */
  #knownTick = -1;
  #cellsChanged = true;
  #tracedTick = 0;
  #wasOpening = false;

  /**
   * @param {Board} board
   * @param {Layout} layout
   */
  constructor(board, layout) {
    const floor = board.counters[Counter.FLOOR];
    this.#board = board;
    this.#palette = floorPalette(floor);
    this.#effects = new Effects(this.#palette);
    this.#stage = createStage(board, this.#palette, layout);
  }

  /** @param {Layout} layout */
  resize(layout) {
    this.#stage = createStage(this.#board, this.#palette, layout);
    this.#cellsChanged = true;
  }

  /** @param {Delta} delta */
  tick({ board, changes, events }) {
    this.#timeline.record(board);
    this.#cellsChanged ||= changes.length > 0 || board.tick !== this.#knownTick + 1;
    this.#knownTick = board.tick;
    for (const event of events) {
      this.#effects.react(event, { x: event.x / board.subcells, y: event.y / board.subcells });
    }
  }

  /** @param {Frame} frame */
  update({ board, options, calm, nowMs, elapsedMs }) {
    const { camera } = this.#stage;
    const [timeline, effects] = [this.#timeline, this.#effects];
    timeline.record(board);
    const moved = timeline.advance(options.smooth ? elapsedMs : Infinity);
    this.#figures = timeline.figures();
    const ranAhead = this.#placeMinerAhead(board, nowMs, options.smooth);
    effects.calm = calm;
    const sparkling = effects.advance(elapsedMs);
    if (Math.floor(timeline.tick) !== this.#tracedTick) {
      this.#tracedTick = Math.floor(timeline.tick);
      const time = this.#time([...board.counters], calm);
      for (const figure of this.#figures) effects.trace(figure, time);
    }
    const opening = board.counters[Counter.STATE] === State.OPENING;
    if (opening) effects.caption = openingCaption(this.#figures);
    else if (this.#wasOpening) effects.caption = 'After him, through the portal!';
    this.#wasOpening = opening;
    const scrolled = camera.follow(asCell(this.#figures[0]), elapsedMs, effects.jolt(camera.tile));
    return this.#updateCells(board) || moved || ranAhead || sparkling || scrolled;
  }

  /**
   * @param {Context} context
   * @param {Frame} frame
   */
  draw(context, { board: { counters }, options, calm }) {
    const { camera, brush, layer, lamp } = this.#stage;
    const [figures, effects] = [this.#figures, this.#effects];
    const time = this.#time(counters, calm);
    context.imageSmoothingEnabled = false;
    layer.draw(context);
    lamp.draw(context, camera, asCell(figures[0]), 0.6);
    effects.draw(context, brush, 'under');
    drawFigures(context, brush, figures, time, calm);
    drawLabels(context, brush, figures, figures[0], counters);
    effects.draw(context, brush, 'over');
    if (healthIsLow(counters)) {
      tintEdges(
        context,
        INKS.R,
        0.45 + 0.2 * Math.sin(time.idleBeat * 0.6),
        Math.ceil(camera.tile / 6),
      );
    }
    const caption = effects.caption || arrivalCaption(counters);
    const captionHeight = caption ? drawCaption(context, camera, caption) : 0;
    drawBossHealth(context, camera, counters, captionHeight);
    if (counters[Counter.FLOOR] > 0) this.#drawGuides(context, counters, options.minimap);
    drawKit(context, brush, counters);
  }

  focus() {
    const { camera } = this.#stage;
    const [miner] = this.#figures;
    return { x: camera.screenX(miner.x), y: camera.screenY(miner.y) };
  }

  /** A player sees their own miner where the keys have already taken it. True if it moved.
   * @type {(board: Board, nowMs: number, smooth: boolean) => boolean} */
  #placeMinerAhead({ ahead, subcells }, nowMs, smooth) {
    if (!ahead) return false;
    const glider = this.#minerAhead;
    const target = { x: ahead.x / subcells, y: ahead.y / subcells };
    const moved = glider.track(target, nowMs, smooth ? MINER_GLIDE_MS : 0);
    this.#figures[0] = { ...ahead, ...poseOf(ahead), x: glider.x, y: glider.y };
    return moved;
  }

  /** Animation follows the game's clock, and so stops with it.
   * @type {(counters: number[], calm: boolean) => import('./appearances.js').Time} */
  #time(counters, calm) {
    const beat = (this.#timeline.tick * TICK_MS) / BEAT_MS;
    return { beat, idleBeat: calm ? 0 : beat, counters };
  }

  /** Looks over the visible cells only if one may have changed. @param {Board} board */
  #updateCells(board) {
    const { layer, minimap } = this.#stage;
    const changed = this.#cellsChanged || board !== this.#board || board.tick !== this.#knownTick;
    [this.#board, this.#knownTick, this.#cellsChanged] = [board, board.tick, false];
    if (changed) minimap.update(board);
    const stale = layer.scroll() || changed;
    this.cellsRedrawn = stale ? layer.update((look, x, y) => describeCell(look, board, x, y)) : 0;
    return stale;
  }

  /** @type {(context: Context, counters: number[], map: HTMLCanvasElement | null) => void} */
  #drawGuides(context, counters, map) {
    const { camera, minimap } = this.#stage;
    const marks = marksOf(this.#figures);
    if (map && !camera.showsAll) {
      const { cells, width } = this.#board;
      const known = marks.filter(
        ({ kind, x, y }) =>
          kind !== Kind.KEEPER || isSeen(cells[Math.floor(y) * width + Math.floor(x)]),
      );
      const dots = known.reverse().map((mark) => ({ ...asCell(mark), color: mark.color }));
      minimap.draw(map, dots);
    }
    const few = counters[Counter.FOES] <= STRAGGLERS;
    for (const mark of marks) {
      if (isFoe(mark.kind) ? few : mark.kind !== Kind.KEEPER) drawPointer(context, camera, mark);
    }
  }
}

/** @type {Painter} */
export const painter = {
  createScene: (_room, board, layout) => new ExpeditionScene(board, layout),
};
