// Runs in the browser: made-up boards that are busier than real caves, with no server behind them.
import { painter } from '../../web_client/games/caves/painter/scene.js';
import { createBoardView } from '../../web_client/engine/render/board_view.js';
import { PLAIN_COLORS } from '../../web_client/games/caves/art/palette.js';
import {
  CaveEvent,
  CaveState,
  Counter,
  Direction,
  Pose,
} from '../../web_client/games/caves/numbers.js';
import { Element as E } from '../../web_client/games/caves/numbers.js';
import { loadLater } from '../../web_client/games/caves/later_loader.js';
import { View } from '../../web_client/wire/view.js';

export { Counter, E, CaveEvent };
export const TICK_MS = 120;

const NAMES = ['Ada', 'Brunel', 'Curie', 'Davy', 'Emmy', 'Faraday', 'Grace', 'Hedy'];
const FILL = [
  ...Array(24).fill(E.DIRT),
  ...Array(5).fill(E.BOULDER),
  ...Array(4).fill(E.SPACE),
  E.DIAMOND,
  E.DIAMOND,
  E.WALL,
];
/** Every this many columns is a shaft that things never stop falling down. */
const SHAFT_SPACING = 9;

function createBoard(index, width, height) {
  let seed = 7;
  const cells = Uint8Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    seed = (seed * 48271) % 0x7fffffff;
    if (x === 0 || y === 0 || x === width - 1 || y === height - 1) return E.STEEL;
    return x % SHAFT_SPACING === 0 ? E.SPACE : FILL[seed % FILL.length];
  });
  const miner = { id: 0, kind: 0, x: 2, y: 2 + index, facing: 0, pose: Pose.STANDING };
  cells[miner.y * width + miner.x] = E.PLAYER;
  const counters = [CaveState.PLAYING, 150, 10, 10, 0, 0, 0, 0];
  return { index, width, height, cells, counters, actors: [miner], tick: 1, nextTickMs: TICK_MS };
}

/** A View of a race. */
export function createView({ boards = 1, width = 40, height = 22, cave } = {}) {
  const view = new View();
  view.boards = Array.from({ length: boards }, (_, index) => createBoard(index, width, height));
  const seats = view.boards.map((_, seat) => ({ seat, name: NAMES[seat], board: seat, actor: 0 }));
  view.documents.set('room', { game: 'caves', seats, cave: { colors: PLAIN_COLORS, ...cave } });
  return view;
}

/** Makes a View's caves later ones, in which all boulders, diamonds and walls are animated. */
export async function addDetails(view) {
  const { Element: Later } = await import('../../web_client/games/caves/later/numbers.js');
  const swaps = { [E.BOULDER]: Later.ACID, [E.DIAMOND]: Later.GHOST, [E.WALL]: Later.LAVA };
  for (const board of view.boards) {
    board.details = board.cells.map((value) => swaps[value] ?? value);
    board.extras = [Direction.DOWN, ...Array(9).fill(0)];
  }
  await loadLater();
}

/** Applies one tick to a board. `cells` are [x, y, value, moved]. */
export function tick(view, { index = 0, cells = [], events = [], miner } = {}) {
  const board = view.boards[index];
  const previousActors = board.actors;
  board.actors = [{ ...previousActors[0], ...miner }];
  const changes = cells.flatMap(([x, y, value, moved = 0]) => {
    const at = y * board.width + x;
    const previous = board.cells[at];
    board.cells[at] = value;
    if (board.details) board.details[at] = value;
    return value === previous ? [] : [{ index: at, value, previous, moved }];
  });
  board.tick++;
  view.emit('delta', { board, changes, events, previousActors });
}

/** The miner runs laps through whatever is in the way, with a blast nearby every 20 ticks. */
export function busyTick(view, index = 0) {
  const { width, height, tick: now, actors } = view.boards[index];
  const [{ x, y }] = actors;
  const rightwards = Math.floor((now - 1) / (width - 5)) % 2 === 0;
  const facing = rightwards ? Direction.RIGHT : Direction.LEFT;
  const miner = { x: x + (rightwards ? 1 : -1), y, facing, pose: Pose.WALKING };
  const cells = [
    [x, y, E.SPACE],
    [miner.x, y, E.PLAYER, facing],
  ];
  for (let column = SHAFT_SPACING; column < width - 1; column += SHAFT_SPACING) {
    const falling = column % 2 ? E.BOULDER_FALLING : E.DIAMOND_FALLING;
    for (let row = 1; row < height - 1; row++) {
      const full = (now + 3 * height - row) % 3 === 0;
      if (row !== y)
        cells.push(full ? [column, row, falling, Direction.DOWN] : [column, row, E.SPACE]);
    }
  }
  const at = { player: 0, x, y, value: 10 };
  const events = [{ ...at, kind: CaveEvent.LANDING, y: y + 2 }];
  if (now % 5 === 0)
    events.push({ ...at, kind: CaveEvent.DIAMOND }, { ...at, kind: CaveEvent.SCORE });
  if (now % 20 === 0) events.push({ ...at, kind: CaveEvent.EXPLOSION, y: y + 4 });
  tick(view, { index, cells, events, miner });
}

export const nextFrame = () => new Promise(requestAnimationFrame);

export async function waitFrames(count) {
  for (let i = 0; i < count; i++) await nextFrame();
}

/** Adds a canvas of a CSS size, and waits for its first picture. */
export async function show(view, width, height, options) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width: ${width}px; height: ${height}px`;
  const boardView = createBoardView(canvas, view, () => painter, options);
  while (boardView.stats().cells === 0) await nextFrame();
  return { canvas, boardView };
}
