// Paints a cave: the kept layer of cells, then whatever moves over it, then light and labels.
import { Camera } from '../../../engine/render/camera.js';
import { Glow, tintEdges } from '../../../engine/render/light.js';
import { Minimap } from '../../../engine/render/minimap.js';
import { INKS, seatPalette } from '../../../engine/render/palette.js';
import { sharedSheet } from '../../../engine/render/sprite_sheet.js';
import { TileLayer } from '../../../engine/render/tile_layer.js';
import { PLAIN_COLORS } from '../art/palette.js';
import { awaitsLater, laterFor } from '../later_loader.js';
import { CaveState, Counter, Element as E } from '../numbers.js';
import { loadTheme, themeFor } from '../themes/loader.js';
import { BURSTS, Effects } from './effects.js';
import { drawHint } from './hint.js';
import { Miners } from './miners.js';
import { Motion } from './motion.js';
import { BEAT_MS, CaveTiles, windowOf } from './tiles.js';

/** @import { Frame, Layout, Painter, Scene } from '../../../engine/render/board_view.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Palette } from '../../../engine/render/sprite.js' */
/** @import { Board, Delta } from '../../../wire/view.js' */
/** @import { CaveStyle } from './tiles.js' */

const LAMP_CELLS = 3.75;
const LOW_TIME_SECONDS = 10;
/** Idle animation is not worth its cost on cells smaller than this many device pixels. */
const SMALLEST_ANIMATED_TILE = 6;

/** @type {(board: Board) => boolean} */
const timeIsLow = ({ counters }) =>
  counters[Counter.STATE] === CaveState.PLAYING && counters[Counter.CLOCK] <= LOW_TIME_SECONDS;

/**
 * Everything that depends on the size of the canvas.
 * @param {Camera} camera
 * @param {Palette} palette
 * @param {CaveTiles} tiles
 */
const createStage = (camera, palette, tiles) => {
  const { lamp, flat } = tiles.theme;
  const sheet = sharedSheet(palette, camera.tile);
  const mapLetters = () => Array.from(tiles.guise, (_, element) => tiles.mapLetter(element));
  return {
    camera,
    sheet,
    layer: new TileLayer(camera, sheet),
    miners: new Miners(camera, flat ? palette : null),
    effects: new Effects(camera, sheet),
    lamp: lamp ? new Glow(lamp, LAMP_CELLS * camera.tile) : null,
    minimap: camera.showsAll ? null : new Minimap(camera, palette, mapLetters()),
    /** What the layer was last brought up to date with. */
    drawn: { board: /** @type {Board | null} */ (null), tick: -1, phase: -1, beat: -1 },
  };
};

/** @implements {Scene} */
class CaveScene {
  cellsRedrawn = 0;
  #palette;
  #area;
  #later;
  #tiles;
  #motion;
  #stage;
  #subject = { x: 0, y: 0 };
  #calm = false;

  /**
   * @param {CaveStyle} style
   * @param {Board} board
   * @param {Layout} layout
   */
  constructor(style, board, layout) {
    this.#area = windowOf(style, board);
    this.#later = laterFor(board);
    this.#tiles = new (this.#later?.LaterTiles ?? CaveTiles)(style, themeFor(style));
    this.#palette = { ...seatPalette(0), ...this.#tiles.theme.palette(style.colors) };
    // In a campaign, the next cave starts without waiting.
    if (layout.following) void loadTheme({ ...style, number: (style.number ?? 0) + 1 });
    this.#motion = new Motion(board);
    this.#stage = this.#stageFor(layout);
  }

  /** @param {Layout} layout */
  resize(layout) {
    this.#stage = this.#stageFor(layout);
  }

  /** @param {Delta} delta */
  tick(delta) {
    this.#motion.tick(delta, this.#tiles);
    if (this.#calm) return;
    const { effects } = this.#stage;
    const { width } = delta.board;
    this.#later?.react(effects, delta);
    for (const event of delta.events) effects.react(event);
    for (const { index, value, previous, previousDetail = previous } of delta.changes) {
      // Dirt that can fall also leaves space behind it.
      const grabbed = value === E.SPACE && !this.#tiles.glides(previousDetail);
      const dug = previous === E.DIRT && (value === E.PLAYER || grabbed);
      if (dug) effects.burst(BURSTS.dig, index % width, Math.floor(index / width));
    }
  }

  /** @param {Frame} frame */
  update(frame) {
    const { camera, miners, effects } = this.#stage;
    this.#calm = frame.calm;
    const wasGliding = this.#motion.movers.length > 0;
    const minersMoved = miners.update(frame);
    this.#subject = miners.find(frame.options.follow) ?? this.#subject;
    const scrolled = camera.follow(this.#subject, frame.elapsedMs, effects.jolt());
    const ticked = this.#updateLayer(frame);
    const sparkling = effects.advance(frame.elapsedMs);
    const pulsing = timeIsLow(frame.board) && !frame.calm;
    const moving = wasGliding || minersMoved || scrolled;
    return moving || ticked || sparkling || pulsing || this.cellsRedrawn > 0;
  }

  /**
   * @param {Context} context
   * @param {Frame} frame
   */
  draw(context, { view, board, options, calm, nowMs }) {
    const { camera, sheet, layer, miners, effects, minimap } = this.#stage;
    context.imageSmoothingEnabled = false;
    layer.draw(context);
    this.#drawMovers(context);
    this.#drawLamps(context);
    effects.draw(context);
    drawHint(context, camera, { view, board });
    miners.draw(context, sheet.image(this.#tiles.theme.art.OPEN_EXITS[1]));
    if (timeIsLow(board)) {
      const pulse = calm ? 0.4 : 0.45 + 0.25 * Math.sin((nowMs / 1000) * 2 * Math.PI);
      tintEdges(context, INKS.R, pulse, Math.ceil(camera.tile / 6));
    }
    if (options.tags) miners.drawTags(context);
    if (options.minimap) minimap?.draw(options.minimap, miners.shown);
  }

  focus() {
    const { camera } = this.#stage;
    return { x: camera.screenX(this.#subject.x + 0.5), y: camera.screenY(this.#subject.y + 0.5) };
  }

  /** @param {Layout} layout */
  #stageFor({ viewport, following, filling }) {
    const camera = new Camera(viewport, this.#area, following, filling);
    return createStage(camera, this.#palette, this.#tiles);
  }

  /** Looks over the visible cells only if one may have changed. True if the board moved on.
   * @param {Frame} frame */
  #updateLayer({ board, options, calm, nowMs }) {
    const { camera, layer, miners, minimap, drawn } = this.#stage;
    const [motion, tiles] = [this.#motion, this.#tiles];
    const phase = motion.advance(board, nowMs, options.smooth);
    const beat = calm || camera.tile < SMALLEST_ANIMATED_TILE ? 0 : Math.floor(nowMs / BEAT_MS);
    const scrolled = layer.scroll();
    const newCells = board !== drawn.board || board.tick !== drawn.tick;
    const ticked = newCells || phase !== drawn.phase;
    this.cellsRedrawn = 0;
    if (!ticked && !scrolled && beat === drawn.beat) return false;

    Object.assign(drawn, { board, tick: board.tick, phase, beat });
    if (ticked) {
      const minerCells = miners.players.map(({ cell }) => cell);
      motion.rebuild(board, tiles, minerCells);
    }
    if (newCells) minimap?.update({ cells: tiles.cellsOf(board), width: board.width });
    tiles.beat = beat;
    tiles.follow(board);
    this.cellsRedrawn = layer.update((look, x, y) => {
      tiles.describe(look, motion.backdrop, x, y);
      const index = y * board.width + x;
      if (motion.backdrop.cells[index] === E.SPACE && !tiles.theme.flat)
        look.mark = motion.markAt(index, board.tick);
    });
    return ticked;
  }

  /** @param {Context} context */
  #drawMovers(context) {
    const { camera, sheet } = this.#stage;
    const behind = 1 - this.#motion.progress;
    for (const { element, x, y, dx, dy } of this.#motion.movers) {
      const sprite = camera.sees(x, y) && this.#tiles.loose(element, x, y);
      if (!sprite) continue;
      const [left, top] = [camera.screenX(x - dx * behind), camera.screenY(y - dy * behind)];
      context.drawImage(sheet.image(sprite), left, top);
    }
  }

  /** @param {Context} context */
  #drawLamps(context) {
    const { camera, miners, lamp } = this.#stage;
    const lit = miners.players;
    for (const miner of lit) lamp?.draw(context, camera, miner, 0.9 / Math.sqrt(lit.length));
  }
}

/** @type {Painter} */
export const painter = {
  createScene: (room, board, layout) =>
    new CaveScene(room.cave ?? { colors: PLAIN_COLORS }, board, layout),
  isReady({ cave }, board) {
    const theme = themeFor(cave ?? {});
    return !awaitsLater(board) && theme !== undefined;
  },
  lookOf: ({ cave }) => `${cave?.key} ${cave?.colors}`,
};
