/** The boards of a game: a camera on each racer, or the whole of a shared cave. */
import { createBoardView } from '../../engine/render/board_view.js';
import { onFrame } from '../../engine/render/frame_loop.js';
import { playerColor } from '../../engine/render/player_colors.js';
import { display } from '../../games/caves/display.js';
import { h, setText } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { entrantOf, followDocuments, namer, roomOf } from '../../session/documents.js';

/** @import { View } from '../../wire/view.js' */

/** @type {(view: View, seat: number, signal: AbortSignal) => HTMLElement} */
function createPane(view, seat, signal) {
  const canvas = h('canvas', { role: 'img', 'aria-label': `Board ${seat + 1}` });
  const minimap = h('canvas', { role: 'img', 'aria-label': `Minimap ${seat + 1}`, hidden: true });
  const boardView = createBoardView(canvas, view, () => display.painter, { board: seat, minimap });
  onAbort(signal, () => boardView.destroy());
  followDocuments(view, signal, () => {
    const room = roomOf(view);
    if (!room) return;
    const racing = room.mode === 'race';
    boardView.set({
      follow: racing ? (entrantOf(room, seat)?.actor ?? null) : null,
      tags: !racing,
      ghosts: racing && room.phase !== 'lobby' ? [{ view, board: 1 - seat }] : [],
    });
  });
  return h(
    'div',
    { class: 'cast-pane', style: { '--seat': playerColor(seat) } },
    canvas,
    h('div', { class: 'cast-map' }, minimap),
  );
}

/** @type {(view: View, number: number) => string} */
function fateOf(view, number) {
  const room = roomOf(view);
  const seat = room && entrantOf(room, number);
  const board = view.boards[seat?.board ?? -1];
  const fate = seat && board && display.fate(board, seat.actor ?? 0, namer(room, board));
  return fate ? `${seat.name}: ${fate}` : '';
}

/** @type {(view: View, signal: AbortSignal) => HTMLElement} */
export function createField(view, signal) {
  const fates = [0, 1].map((seat) =>
    h('p', { class: 'cast-fate clip', 'data-seat': seat, style: { '--seat': playerColor(seat) } }),
  );
  const panes = [0, 1].map((seat) => createPane(view, seat, signal));
  const element = h('div', { class: 'cast-field' }, panes, fates);
  followDocuments(view, signal, () => {
    const room = roomOf(view);
    if (room) element.dataset.mode = room.mode;
  });
  onAbort(
    signal,
    onFrame(() => fates.forEach((fate, seat) => setText(fate, fateOf(view, seat)))),
  );
  return element;
}
