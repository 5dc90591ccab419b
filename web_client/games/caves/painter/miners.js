// The players of a board, and the ghosts of other boards.
import { Glider } from '../../../engine/render/glide.js';
import { createNameTag, placeTags } from '../../../engine/render/name_tag.js';
import { seatPalette } from '../../../engine/render/palette.js';
import { playerColor } from '../../../engine/render/player_colors.js';
import { sharedSheet } from '../../../engine/render/sprite_sheet.js';
import { lineupOf, markedName } from '../../../session/documents.js';
import { figureNamed, idleMiner } from '../art/miner.js';
import { laterFor } from '../later_loader.js';
import { Direction, Element as E, Pose } from '../numbers.js';

/** @import { Frame, Ghost } from '../../../engine/render/board_view.js' */
/** @import { Camera, Point } from '../../../engine/render/camera.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Palette, Sprite } from '../../../engine/render/sprite.js' */
/** @import { Actor, Board } from '../../../wire/view.js' */
/** @import { Figure } from '../art/miner.js' */

const STRIDE_MS = 75;
const HALTED_MS = 300;
/** @type {number[]} */
const EFFORTS = [Pose.WALKING, Pose.PUSHING, Pose.GRABBING];
const GHOST_ALPHA = 0.55;

/** @type {Record<number, (figure: Figure, side: number, nowMs: number, posedMs: number) => Sprite>} */
const POSES = {
  [Pose.STANDING]: (figure, _side, _nowMs, posedMs) => idleMiner(posedMs, figure),
  [Pose.WALKING]: (figure, side, nowMs) => figure.run[side][Math.floor(nowMs / STRIDE_MS) % 4],
  [Pose.PUSHING]: (figure, side, nowMs) => figure.push[side][Math.floor(nowMs / STRIDE_MS / 2) % 2],
  [Pose.GRABBING]: (figure, side) => figure.grab[side][0],
  [Pose.EXITED]: (figure) => figure.cheer,
};

/** Points out a miner who is too small to spot.
 * @type {(context: Context, camera: Camera, color: string, cell: Point) => void} */
const drawRing = (context, camera, color, { x, y }) => {
  const { ratio } = camera.viewport;
  const radius = camera.tile * 0.7 + 3 * ratio;
  context.beginPath();
  context.arc(camera.screenX(x + 0.5), camera.screenY(y + 0.5), radius, 0, 2 * Math.PI);
  context.strokeStyle = color;
  context.lineWidth = 2 * ratio;
  context.stroke();
};

class Miner extends Glider {
  /** @type {Sprite | null} null before hatching, and when dead or retired */
  sprite = null;
  pose = -1;
  /** The index of the cell that the server has it in. */
  cell = 0;
  #posedAtMs = 0;
  #tick = -1;
  #tickedAtMs = 0;
  /** 0 faces right and 1 left. Going up or down keeps the last. */
  #side = 0;

  /**
   * @param {{id: number, seat: number, name: string, figure: Figure, ghost: boolean}} who
   * @param {Camera} camera
   * @param {Palette} palette
   */
  constructor({ id, seat, name, figure, ghost }, camera, palette) {
    super();
    this.id = id;
    this.seat = seat;
    this.name = name;
    this.figure = figure;
    this.ghost = ghost;
    this.color = playerColor(seat);
    this.sheet = sharedSheet(palette, camera.tile);
    this.tag = name ? createNameTag(name, this.color, camera) : null;
  }

  /**
   * True if it looks different.
   * @param {Actor} actor
   * @param {Board} board
   * @param {Frame} frame
   */
  update(actor, board, { nowMs, options, calm }) {
    const { x, y, facing } = actor;
    if (board.tick !== this.#tick) [this.#tick, this.#tickedAtMs] = [board.tick, nowMs];
    // On a paused or finished board nobody runs on the spot.
    const halted = nowMs - this.#tickedAtMs > board.nextTickMs + HALTED_MS;
    const pose = halted && EFFORTS.includes(actor.pose) ? Pose.STANDING : actor.pose;
    if (pose !== this.pose) this.#posedAtMs = nowMs;
    this.pose = pose;
    this.cell = y * board.width + x;
    if (facing > Direction.DOWN) this.#side = 1;
    else if (facing > Direction.UP && facing < Direction.DOWN) this.#side = 0;
    const moved = this.track({ x, y }, nowMs, options.smooth ? board.nextTickMs : 0);
    const before = this.sprite;
    const { figure } = this;
    const bare =
      pose === Pose.UNBORN
        ? (figure.hatch[board.cells[this.cell] - E.PLAYER_BIRTH_1] ?? null)
        : (POSES[pose]?.(figure, this.#side, nowMs, calm ? 0 : nowMs - this.#posedAtMs) ?? null);
    const form = board.details?.[this.cell] ?? 0;
    this.sprite =
      bare && (laterFor(board)?.equip(bare, form, this.#side, calm ? 0 : nowMs, figure) ?? bare);
    return moved || this.sprite !== before;
  }
}

export class Miners {
  /** Ghosts first, so that they are drawn behind. @type {Miner[]} */
  #all = [];
  /** @type {number | null} */
  #followed = null;
  /** A lone player needs no tag, which would hide what is about to fall on them. */
  #solo = false;
  #camera;
  #flatPalette;

  /**
   * @param {Camera} camera
   * @param {Palette | null} flatPalette that of a theme which allows no other colours
   */
  constructor(camera, flatPalette) {
    this.#flatPalette = flatPalette;
    this.#camera = camera;
  }

  /** True if any looks different. @param {Frame} frame */
  update(frame) {
    const before = this.#all;
    this.#all = [];
    this.#followed = frame.options.follow;
    this.#solo = frame.view.documents.get('room')?.mode === 'solo';
    let changed = false;
    const own = { view: frame.view, board: frame.board.index };
    for (const source of [...frame.options.ghosts, own]) {
      const board = source.view.boards[source.board];
      if (!board) continue;
      for (const actor of board.actors) {
        const miner = this.#minerFor(source, actor.id, source !== own, before[this.#all.length]);
        this.#all.push(miner);
        if (miner.update(actor, board, frame)) changed = true;
      }
    }
    return changed || this.#all.length !== before.length;
  }

  /** Those that can be seen, with ghosts. */
  get shown() {
    return this.#all.filter(({ sprite }) => sprite);
  }

  /** Those that can be seen, without ghosts. */
  get players() {
    return this.shown.filter(({ ghost }) => !ghost);
  }

  /** The player with this id, or else the board's first. @param {number | null} id */
  find(id) {
    const players = this.#all.filter(({ ghost }) => !ghost);
    return players.find((miner) => miner.id === id) ?? players.at(0);
  }

  /**
   * @param {Context} context
   * @param {HTMLCanvasElement} openExit
   */
  draw(context, openExit) {
    const camera = this.#camera;
    for (const { sprite, sheet, color, ghost, pose, x, y } of this.#all) {
      if (!sprite || !camera.sees(x, y)) continue;
      const [left, top] = [camera.screenX(x), camera.screenY(y)];
      if (pose === Pose.EXITED && !ghost) {
        context.drawImage(openExit, camera.screenX(Math.round(x)), camera.screenY(Math.round(y)));
      }
      context.globalAlpha = ghost ? GHOST_ALPHA : 1;
      context.drawImage(sheet.image(sprite), left, top);
      if (camera.distant) drawRing(context, camera, color, { x, y });
    }
    context.globalAlpha = 1;
  }

  /** The player in focus has the first choice of a place, and ghosts the last.
   * @param {Context} context */
  drawTags(context) {
    /** @param {Miner} miner */
    const rank = ({ ghost, id }) => (ghost ? 2 : Number(id !== this.#followed));
    const present = this.#all
      .filter(({ sprite, pose, ghost }) => sprite || (pose === Pose.UNBORN && !ghost))
      .filter(({ x, y }) => this.#camera.sees(x, y))
      .sort((a, b) => rank(a) - rank(b));
    const owners = present.flatMap(({ x, y, tag, ghost }) =>
      tag && (ghost || !this.#solo) ? [{ x, y, tag, ghost }] : [],
    );
    const players = present.filter(({ ghost }) => !ghost);
    for (const { owner, box } of placeTags(this.#camera, owners, players)) {
      context.globalAlpha = owner.ghost ? 0.7 : 0.94;
      context.drawImage(owner.tag, box.left, box.top);
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {Ghost} source
   * @param {number} id
   * @param {boolean} ghost
   * @param {Miner | undefined} known the one in this place a frame ago
   */
  #minerFor(source, id, ghost, known) {
    const room = source.view.documents.get('room');
    const seats = room?.seats ? lineupOf(room) : [];
    const taken = seats.find(({ board, actor }) => board === source.board && actor === id);
    const seat = source.seat ?? taken?.seat ?? id;
    const name = source.name ?? (taken ? markedName(taken) : '');
    const figure = figureNamed(taken?.miner);
    const same = known?.id === id && known.seat === seat && known.name === name;
    if (same && known.figure === figure && known.ghost === ghost) return known;
    const palette = this.#paletteFor(seat, ghost || room?.capacity !== 1);
    return new Miner({ id, seat, name, figure, ghost }, this.#camera, palette);
  }

  /** Even in a flat theme, those who may meet others wear their seat's colour.
   * @param {number} seat
   * @param {boolean} inCompany */
  #paletteFor(seat, inCompany) {
    const [own, flat] = [seatPalette(seat), this.#flatPalette];
    if (!flat) return own;
    return inCompany ? { ...flat, '#': own['#'], H: own.I, I: own.I, J: own.I } : flat;
  }
}
