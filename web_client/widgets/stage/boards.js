/** The canvases of a stage: one for the player in focus, or a grid of every board. */
import { createBoardView } from '../../engine/render/board_view.js';
import { playerColor } from '../../engine/render/player_colors.js';
import { modeOf, placeName } from '../../games/modes.js';
import { h, setText } from '../../lib/dom.js';
import { ordinal } from '../../lib/format.js';
import { onAbort } from '../../lib/lifetime.js';
import { lineupOf, markedName, namer, standingsOf } from '../../session/documents.js';
import { settings } from '../../session/settings.js';

/** @import { Ghost } from '../../engine/render/board_view.js' */
/** @import { Display, GameSource, Moment } from '../../games/game.js' */
/** @import { Room, Seat } from '../../session/documents.js' */
/** @import { View } from '../../wire/view.js' */

/** @type {(count: number, box: DOMRectReadOnly, aspect: number) => number} Boards the largest. */
function bestColumns(count, { width, height }, aspect) {
  const sizes = Array.from({ length: count }, (_, i) =>
    Math.min(width / (i + 1), (height / Math.ceil(count / (i + 1))) * aspect),
  );
  return sizes.indexOf(Math.max(...sizes)) + 1;
}

/** Wide enough to see ahead of a miner. */
const PANE_ASPECT = 1.3;

/** @type {(count: number, box: DOMRectReadOnly) => number} For cropped boards: even, well-shaped panes. */
function fillingColumns(count, { width, height }) {
  const faults = Array.from({ length: count }, (_, i) => {
    const [columns, rows] = [i + 1, Math.ceil(count / (i + 1))];
    const misshape = Math.abs(Math.log(width / columns / (height / rows) / PANE_ASPECT));
    return misshape + 0.4 * (columns * rows - count);
  });
  return faults.indexOf(Math.min(...faults)) + 1;
}

class Tile {
  /** @type {Seat | undefined} Whose name and fate it shows. */
  seat;
  canvas = h('canvas', { role: 'img' });
  name = h('span', { class: 'tile-name clip' });
  fate = h('span', { class: 'tile-fate' });

  /**
   * @param {View} view
   * @param {GameSource<Display>} game
   * @param {(seat: number) => void} onChoose
   */
  constructor(view, game, onChoose) {
    // Keyboards choose a player from the ranking.
    const onclick = () => this.seat && this.name.textContent && onChoose(this.seat.seat);
    this.element = h('div', { class: 'tile', onclick }, this.canvas, this.name, this.fate);
    this.boardView = createBoardView(this.canvas, view, () => game.current()?.painter);
  }

  destroy() {
    this.boardView.destroy();
    this.element.remove();
  }
}

/**
 * @param {View} view
 * @param {GameSource<Display>} game
 * @param {AbortSignal} signal
 * @param {(seat: number) => void} onChoose A board in the grid was clicked.
 */
export function createBoards(view, game, signal, onChoose) {
  const element = h('div', { class: 'stage-boards' });
  const minimap = h('canvas', { role: 'img', 'aria-label': 'Minimap', hidden: true });
  /** @type {Tile[]} */
  const tiles = [];

  function fitGrid() {
    const { width = 2, height = 1 } = view.boards[0] ?? {};
    const choose = element.classList.contains('filled') ? fillingColumns : bestColumns;
    const columns = choose(tiles.length, element.getBoundingClientRect(), width / height);
    element.style.setProperty('--columns', String(columns || 1));
  }

  /** @param {number} count */
  function setTileCount(count) {
    if (count === tiles.length) return;
    for (const tile of tiles.splice(count)) tile.destroy();
    while (tiles.length < count) {
      tiles.push(new Tile(view, game, onChoose));
      element.append(tiles[tiles.length - 1].element);
    }
    element.classList.toggle('grid', count > 1);
    fitGrid();
  }

  /** @type {(tile: Tile, room: Room) => void} */
  function label(tile, room) {
    const { seat } = tile;
    const standings = standingsOf(view);
    const rank = standings.find((standing) => standing.seat === seat?.seat)?.rank;
    const named = seat && tiles.length > 1;
    setText(tile.name, named ? `${rank ? `${ordinal(rank)} · ` : ''}${markedName(seat)}` : '');
    tile.element.classList.toggle('leader', rank === 1 && standings[1]?.rank > 1);
    tile.element.style.setProperty('--seat', playerColor(seat?.seat ?? 0));
    tile.canvas.setAttribute('aria-label', `${placeName(room)}${seat ? `: ${seat.name}` : ''}`);
  }

  const resizes = new ResizeObserver(fitGrid);
  resizes.observe(element);
  onAbort(signal, () => {
    resizes.disconnect();
    setTileCount(0);
  });

  return {
    element,
    minimap,

    /** With `fillAround`, boards fill their panes, and a shared one is cropped around that seat.
     * @type {(room: Room, focus: Seat | undefined, ghosts: Ghost[], fillAround?: Seat) => void} */
    arrange(room, focus, ghosts, fillAround) {
      const lineup = lineupOf(room);
      const inPlay = [...new Set(lineup.flatMap(({ board }) => board ?? []))];
      const shown = focus || inPlay.length === 0 ? [focus?.board ?? 0] : inPlay;
      const rivals = modeOf(room).ghosts ? inPlay.filter((board) => !shown.includes(board)) : [];
      const fill = fillAround !== undefined;
      const refit = element.classList.contains('filled') !== fill;
      element.classList.toggle('filled', fill);
      setTileCount(shown.length);
      if (refit) fitGrid();
      shown.forEach((board, i) => {
        const onBoard = lineup.filter((seat) => seat.board === board);
        tiles[i].seat = focus ?? (onBoard.length === 1 ? onBoard[0] : undefined);
        tiles[i].boardView.set({
          board,
          follow: (shown.length === 1 ? (focus ?? fillAround)?.actor : null) ?? null,
          fill,
          tags: shown.length === 1 && lineup.length + ghosts.length > 1,
          smooth: settings.smooth,
          minimap: settings.minimap && shown.length === 1 ? minimap : null,
          ghosts: [...ghosts, ...rivals.map((rival) => ({ view, board: rival }))],
        });
        label(tiles[i], room);
      });
    },

    /** @param {Moment} now */
    draw({ room, game: shown }) {
      for (const { seat, fate } of tiles) {
        const board = view.boards[seat?.board ?? -1];
        const text = seat && board && shown.fate(board, seat.actor ?? 0, namer(room, board));
        setText(fate, text ?? '');
      }
    },

    /** Where on the page the player in focus is. */
    focusPoint: () => tiles[0]?.boardView.focusPoint(),

    /** The cost of the last frame, over all boards. */
    stats() {
      const all = tiles.map(({ boardView }) => boardView.stats());
      return {
        frameMs: all.reduce((sum, { frameMs }) => sum + frameMs, 0),
        cells: all.reduce((sum, { cells }) => sum + cells, 0),
      };
    },

    /** @returns {Promise<Blob | null>} Every board shown, as laid out, in one PNG. */
    screenshot() {
      const box = element.getBoundingClientRect();
      const [width, height] = [box.width, box.height].map((side) => side * devicePixelRatio);
      const picture = h('canvas', { width: Math.round(width), height: Math.round(height) });
      for (const { canvas } of tiles) {
        const { left, top } = canvas.getBoundingClientRect();
        const [x, y] = [left - box.left, top - box.top].map((at) =>
          Math.round(at * devicePixelRatio),
        );
        picture.getContext('2d')?.drawImage(canvas, x, y);
      }
      return new Promise((resolve) => picture.toBlob(resolve));
    },
  };
}
