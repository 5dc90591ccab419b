/** Short-lived lines on who died of what, who got out and who took the lead. */
import { h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import {
  entrantOf,
  followDocuments,
  lineupOf,
  markedName,
  namer,
  roomOf,
  seatAt,
} from '../../session/documents.js';
import { onTicks } from '../../wire/view.js';
import { leadOf } from './lead.js';
import { seatName } from './ranking.js';

/** @import { Display, GameSource } from '../../games/game.js' */
/** @import { Seat } from '../../session/documents.js' */
/** @import { Delta, View } from '../../wire/view.js' */

/** @typedef {(seat: Seat | undefined, text: string) => void} Report With no seat, it is of all. */

const LINE_MS = 5000;
const MAX_LINES = 4;
/** Racers who are neck and neck swap places with every tick. */
const LEAD_HELD_MS = 1200;

/** @type {(view: View, signal: AbortSignal, report: Report) => void} */
function followLead(view, signal, report) {
  /** @type {{game?: string, leader?: number, announced?: number}} */
  let last = {};
  let timer = 0;
  function announce() {
    const room = roomOf(view);
    const seat = room?.phase === 'playing' && entrantOf(room, last.leader ?? null);
    if (!seat || last.announced === last.leader) return;
    last.announced = last.leader;
    report(seat, 'took the lead');
  }
  followDocuments(view, signal, () => {
    const room = roomOf(view);
    const [game, leader] = [`${room?.id} ${room?.round}`, leadOf(view)?.seat];
    if (game !== last.game) last = { game, leader, announced: leader };
    if (leader === last.leader) return;
    last.leader = leader;
    clearTimeout(timer);
    timer = setTimeout(announce, LEAD_HELD_MS);
  });
  onAbort(signal, () => clearTimeout(timer));
}

/** @type {(view: View, game: () => Display | undefined, signal: AbortSignal, report: Report) => void} */
export function followNews(view, game, signal, report) {
  /** @param {Pick<Delta, 'board' | 'events'>} tick */
  function read({ board, events }) {
    const room = roomOf(view);
    for (const event of events) {
      const text = room && game()?.news?.(event, board, namer(room, board));
      if (!text) continue;
      const [first, second] = lineupOf(room).filter((seat) => seat.board === board.index);
      report(second ? seatAt(room, board, event.player) : first, text);
    }
  }
  onAbort(signal, onTicks(view, read));
  followLead(view, signal, report);
}

/** @type {(seat: Seat | undefined, text: string) => HTMLElement} */
export const newsLine = (seat, text) =>
  h('p', {}, seat ? seatName(seat.seat, markedName(seat)) : 'The players', ` ${text}`);

/**
 * @param {View} view
 * @param {GameSource<Display>} game
 * @param {AbortSignal} signal
 * @param {() => boolean} isWatching Someone who plays alone needs no telling.
 */
export function createTicker(view, game, signal, isWatching) {
  const element = h('div', { class: 'ticker', role: 'log', 'aria-label': 'Events' });
  let shownGame = '';
  followDocuments(view, signal, () => {
    const room = roomOf(view);
    const current = `${room?.id} ${room?.round} ${room?.cave?.key}`;
    if (current !== shownGame) element.replaceChildren();
    shownGame = current;
  });
  followNews(view, game.current, signal, (seat, text) => {
    const room = roomOf(view);
    if (!room || (lineupOf(room).length < 2 && !isWatching())) return;
    const line = element.appendChild(newsLine(seat, text));
    if (element.children.length > MAX_LINES) element.firstChild?.remove();
    setTimeout(() => line.remove(), LINE_MS);
  });
  return element;
}
