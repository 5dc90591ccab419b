/** Short-lived lines on who died of what and who got out, in games of several players. */
import { h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { lineupOf, markedName, namer, roomOf, seatAt } from '../../session/documents.js';
import { seatName } from './ranking.js';

/** @import { Display, GameSource } from '../../games/game.js' */
/** @import { Delta, View } from '../../wire/view.js' */

const LINE_MS = 5000;
const MAX_LINES = 4;

/** @type {(view: View, game: GameSource<Display>, signal: AbortSignal) => HTMLElement} */
export function createTicker(view, game, signal) {
  const element = h('div', { class: 'ticker', role: 'log', 'aria-label': 'Events' });

  /** @param {Pick<Delta, 'board' | 'events'>} tick */
  function report({ board, events }) {
    const room = roomOf(view);
    if (!room || lineupOf(room).length < 2) return;
    for (const event of events) {
      const seat = seatAt(room, board, event.player);
      const text = seat && game.current()?.news?.(event, board, namer(room, board));
      if (!text) continue;
      const line = element.appendChild(
        h('p', {}, seatName(seat.seat, markedName(seat)), ` ${text}`),
      );
      if (element.children.length > MAX_LINES) element.firstChild?.remove();
      setTimeout(() => line.remove(), LINE_MS);
    }
  }

  onAbort(signal, view.on('delta', report));
  onAbort(signal, view.on('keyframe', report));
  return element;
}
