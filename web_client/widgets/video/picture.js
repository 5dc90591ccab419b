/** One frame of a video: a title and the scoreline, the boards, then the players and a credit. */
import { BoardView } from '../../engine/render/board_view.js';
import { createSurface } from '../../engine/render/canvas.js';
import { NIGHT } from '../../engine/render/palette.js';
import { playerColor } from '../../engine/render/player_colors.js';
import { PICTURE } from '../../engine/video/encoder.js';
import { MODE_STATS, modeOf, placeName } from '../../games/modes.js';
import { isolate, ordinal } from '../../lib/format.js';
import {
  entrantOf,
  lineupOf,
  markedName,
  namer,
  roomOf,
  standingsOf,
} from '../../session/documents.js';
import { siteName } from '../../session/site.js';

/** @import { Context } from '../../engine/render/canvas.js' */
/** @import { Display, Moment } from '../../games/game.js' */
/** @import { Room, Seat } from '../../session/documents.js' */
/** @import { Board, View } from '../../wire/view.js' */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{size: number, color: string, width: number, align?: CanvasTextAlign}} Lettering */

const { width: WIDTH, height: HEIGHT } = PICTURE;
const [TOP, BOTTOM, MARGIN, GAP] = [76, 48, 24, 4];
const [STAT_WIDTH, CREDIT_WIDTH] = [150, 280];
/** A chat shows a video small, so it is drawn as for a screen of this density. */
const RATIO = 1.5;
const COLORS = { text: '#f3e9d8', muted: '#b3a6b8', good: '#86e08a', bad: '#ff7a6b' };
const [AMBER, SHADE] = ['#ffb43a', '#0e0b12d0'];

/** @param {number} size */
const fontOf = (size) => `${size}px 'Cavecast Pixel', system-ui, sans-serif`;

/** A canvas does not wait for a font. */
export const loadFont = () => document.fonts.load(fontOf(24));

/** Squeezes a text that is too long. Returns its width.
 * @type {(context: Context, text: string, x: number, y: number, lettering: Lettering) => number} */
function write(context, text, x, y, { size, color, width, align = 'left' }) {
  Object.assign(context, { font: fontOf(size), fillStyle: color, textAlign: align });
  context.fillText(text, x, y, width);
  return Math.min(width, context.measureText(text).width);
}

/** @type {(context: Context, text: string, x: number, y: number, color: string, width: number) => void} */
function writePlate(context, text, x, y, color, width) {
  Object.assign(context, { font: fontOf(20), fillStyle: SHADE });
  context.fillRect(x, y, Math.min(width, context.measureText(text).width + 20), 32);
  write(context, text, x + 10, y + 17, { size: 20, color, width: width - 20 });
}

/** @type {(count: number) => Box[]} */
function paneBoxes(count) {
  const rows = count > 3 ? 2 : 1;
  const columns = Math.ceil(count / rows);
  const width = Math.floor((WIDTH + GAP) / columns);
  const height = Math.floor((HEIGHT - TOP - BOTTOM + GAP) / rows);
  return Array.from({ length: count }, (_, i) => ({
    x: (i % columns) * width,
    y: TOP + Math.floor(i / columns) * height,
    width: width - GAP,
    height: height - GAP,
  }));
}

/** @type {(context: Context, now: Moment, caption: string) => void} */
function drawTop(context, now, caption) {
  const known = { ...MODE_STATS, ...now.game.stats };
  const { scoreline, labels } = modeOf(now.room);
  const stats = scoreline.flatMap((key) =>
    known[key]?.value(now) ? [{ ...known[key], label: labels?.[key] ?? known[key].label }] : [],
  );
  const left = WIDTH - stats.length * STAT_WIDTH;
  const width = left - 2 * MARGIN;
  write(context, placeName(now.room), MARGIN, 28, { size: 28, color: AMBER, width });
  write(context, caption, MARGIN, 57, { size: 16, color: COLORS.muted, width });
  stats.forEach((stat, i) => {
    const [x, tone] = [left + i * STAT_WIDTH, stat.tone?.(now)];
    const label = (tone === 'good' && stat.goodLabel) || stat.label;
    const room = { width: STAT_WIDTH - 16 };
    write(context, label.toUpperCase(), x, 20, { ...room, size: 14, color: COLORS.muted });
    write(context, stat.value(now) ?? '', x, 49, {
      ...room,
      size: 32,
      color: COLORS[tone || 'text'],
    });
  });
}

/** @type {(context: Context, view: View, room: Room) => void} */
function drawBottom(context, view, room) {
  const y = HEIGHT - BOTTOM / 2;
  const [lineup, standings] = [lineupOf(room), standingsOf(view)];
  const width = (WIDTH - CREDIT_WIDTH - MARGIN) / lineup.length - MARGIN;
  let x = MARGIN;
  for (const seat of lineup) {
    const own = lineup.length > 1 && standings.find((each) => each.seat === seat.seat);
    const text = `${isolate(markedName(seat))}${own ? ` ◆ ${own.diamonds}` : ''}`;
    x += write(context, text, x, y, { size: 22, color: playerColor(seat.seat), width }) + MARGIN;
  }
  write(context, `${siteName()} · ${location.host}`, WIDTH - MARGIN, y, {
    size: 14,
    color: COLORS.muted,
    width: CREDIT_WIDTH - MARGIN,
    align: 'right',
  });
}

/**
 * @param {View} view A replay's, so its players never change.
 * @param {Display} game
 * @param {{seat?: number, caption?: string}} choice Without a seat, it shows everyone.
 */
export function createPicture(view, game, { seat, caption }) {
  const roomNow = () => /** @type {Room} */ (roomOf(view));
  /** @param {Seat} player */
  const boardOf = (player) => /** @type {Board} */ (view.boards[player.board ?? 0]);
  const lineup = lineupOf(roomNow());
  const focus = lineup.length === 1 ? lineup[0] : lineup.find((each) => each.seat === seat);
  const boards = [...new Set(lineup.map(({ board }) => board ?? 0))];
  const shown = focus ? [focus.board ?? 0] : boards;
  const rivals = modeOf(roomNow()).ghosts ? boards.filter((board) => !shown.includes(board)) : [];
  const context = createSurface(WIDTH, HEIGHT, { alpha: false });
  context.textBaseline = 'middle';
  const panes = paneBoxes(shown.length).map((box, i) => {
    const { canvas } = createSurface(box.width, box.height, { alpha: false });
    const owner =
      focus ?? (shown.length > 1 ? lineup.find(({ board }) => board === shown[i]) : null);
    const options = {
      board: shown[i],
      follow: owner?.actor ?? null,
      fill: Boolean(owner),
      tags: shown.length === 1 && lineup.length > 1,
      reducedMotion: false,
      ghosts: rivals.map((board) => ({ view, board })),
    };
    const viewport = { width: box.width, height: box.height, ratio: shown.length > 3 ? 1 : RATIO };
    const boardView = new BoardView(canvas, view, () => game.painter, options, viewport);
    return { box, canvas, owner, boardView };
  });

  /** Whose scoreline and sound it is: with everyone shown, the leader's. @returns {Moment} */
  function moment() {
    const [room, standings] = [roomNow(), standingsOf(view)];
    const featured = focus ?? entrantOf(room, standings[0]?.seat ?? null) ?? lineup[0];
    return {
      room,
      game,
      board: boardOf(featured),
      actor: featured.actor ?? 0,
      standing: standings.find((each) => each.seat === featured.seat),
      gameMs: view.timeMs,
    };
  }

  /** @type {(owner: Seat, box: Box) => void} */
  function drawLabels(owner, { x, y, width, height }) {
    const board = boardOf(owner);
    const rank = standingsOf(view).find((each) => each.seat === owner.seat)?.rank ?? 1;
    const name = `${ordinal(rank)} · ${isolate(markedName(owner))}`;
    const fate = game.fate(board, owner.actor ?? 0, namer(roomNow(), board));
    if (panes.length > 1) writePlate(context, name, x, y, playerColor(owner.seat), width);
    if (fate) writePlate(context, fate, x, y + height - 32, COLORS.text, width);
  }

  return {
    canvas: context.canvas,
    moment,
    /** @param {number} nowMs */
    draw(nowMs) {
      context.fillStyle = NIGHT;
      context.fillRect(0, 0, WIDTH, HEIGHT);
      for (const { box, canvas, owner, boardView } of panes) {
        boardView.drawAt(nowMs);
        context.drawImage(canvas, box.x, box.y);
        if (owner) drawLabels(owner, box);
      }
      const now = moment();
      drawTop(context, now, caption ?? modeOf(now.room).label);
      drawBottom(context, view, now.room);
    },
  };
}
