/** The boards of a game: a camera on each racer, or the whole of a shared cave. */
import { createBoardView } from '../../engine/render/board_view.js';
import { onFrame } from '../../engine/render/frame_loop.js';
import { playerColor } from '../../engine/render/player_colors.js';
import { display } from '../../games/caves/display.js';
import { fill, h, setText } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { entrantOf, followDocuments, namer, roomOf } from '../../session/documents.js';
import { seatCount } from './scoreboard.js';

/** @import { View } from '../../wire/view.js' */

/** @type {(view: View, seat: number, inHeat: boolean, signal: AbortSignal) => HTMLElement} */
function createPane(view, seat, inHeat, signal) {
  const canvas = h('canvas', { role: 'img', 'aria-label': `Board ${seat + 1}` });
  const minimap = h('canvas', { role: 'img', 'aria-label': `Minimap ${seat + 1}`, hidden: true });
  const boardView = createBoardView(canvas, view, () => display.painter, { board: seat, minimap });
  const name = h('bdi', { class: 'cast-pane-name clip' });
  const element = h(
    'div',
    { class: 'cast-pane', style: { '--seat': playerColor(seat) } },
    canvas,
    h('div', { class: 'cast-map' }, minimap),
    inHeat && name,
  );
  onAbort(signal, () => boardView.destroy());
  followDocuments(view, signal, () => {
    const room = roomOf(view);
    if (!room) return;
    const racing = room.mode === 'race';
    const racer = entrantOf(room, seat);
    const begun = room.phase !== 'lobby';
    // A heat has no board for those who stayed away, so the others' are not at their seats' numbers.
    boardView.set({
      board: inHeat ? (racer?.board ?? 0) : seat,
      follow: racing ? (racer?.actor ?? null) : null,
      tags: !racing,
      ghosts: racing && begun && !inHeat ? [{ view, board: 1 - seat }] : [],
    });
    setText(name, racer?.name ?? '');
    element.classList.toggle('absent', inHeat && begun && racer?.board === null);
  });
  return element;
}

/** @type {(view: View, number: number) => string} */
function fateOf(view, number) {
  const room = roomOf(view);
  const seat = room && entrantOf(room, number);
  const board = view.boards[seat?.board ?? -1];
  const fate = seat && board && display.fate(board, seat.actor ?? 0, namer(room, board));
  return fate ? `${seat.name}: ${fate}` : '';
}

/** @type {(element: HTMLElement, view: View, count: number, signal: AbortSignal) => void} */
function layOut(element, view, count, signal) {
  const inHeat = count > 2;
  const seats = Array.from({ length: count }, (_, seat) => seat);
  const fates = seats.map((seat) =>
    h('p', { class: 'cast-fate clip', 'data-seat': seat, style: { '--seat': playerColor(seat) } }),
  );
  const panes = seats.map((seat) => createPane(view, seat, inHeat, signal));
  if (inHeat) panes.forEach((pane, seat) => pane.append(fates[seat]));
  fill(element, panes, !inHeat && fates);
  element.toggleAttribute('data-panes', inHeat);
  element.style.setProperty('--across', String(Math.ceil(count / 2)));
  onAbort(
    signal,
    onFrame(() => fates.forEach((fate, seat) => setText(fate, fateOf(view, seat)))),
  );
}

/** @type {(view: View, signal: AbortSignal) => HTMLElement} */
export function createField(view, signal) {
  const element = h('div', { class: 'cast-field' });
  let [count, panes] = [0, new AbortController()];
  onAbort(signal, () => panes.abort());
  followDocuments(view, signal, () => {
    const room = roomOf(view);
    if (room) element.dataset.mode = room.mode;
    const wanted = room ? seatCount(room) : count || 2;
    if (wanted === count) return;
    panes.abort();
    [count, panes] = [wanted, new AbortController()];
    layOut(element, view, count, panes.signal);
  });
  return element;
}
