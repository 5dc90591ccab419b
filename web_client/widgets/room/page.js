/** The page of a live room, for a player or a spectator. */
import { followGame } from '../../games/index.js';
import { placeName } from '../../games/modes.js';
import { toast } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { roomOf, standingsOf } from '../../session/documents.js';
import { setTitle } from '../../session/router.js';
import { withInvitation } from '../rescue/invitation.js';
import { followRun } from '../run/index.js';
import { createStage } from '../stage/stage.js';
import { createChat } from './chat.js';
import { connectionPanel } from './connection_panel.js';
import { flowOf } from './flows.js';
import { createFooter } from './footer.js';
import { closeLeaveQuestion } from './leave.js';
import { resumePanel } from './resume.js';
import { createToolbar } from './toolbar.js';

/** @import { Connection } from '../../net/connection.js' */
/** @import { Situation } from './flows.js' */

/** A game can end amid a flurry of keys, which must not choose anything in its results. */
const SETTLE_MS = 700;

/**
 * @param {import('../../session/router.js').ScreenContext} context
 * @param {Connection} connection Closed with the screen.
 * @param {() => number | null} ownSeat Null for a spectator.
 */
export function showRoom({ root, args: [roomId], signal }, connection, ownSeat) {
  const { view } = connection;
  const source = followGame(view, signal);
  const stage = createStage(view, source, { signal, ownSeat, clock: () => connection.roomTimeMs });
  const chat = createChat(connection, ownSeat, signal);
  const toolbar = createToolbar(stage, connection, chat, signal);
  const footer = createFooter();
  const overlay = h('div', { class: 'room-overlay', 'data-menu': true, 'aria-live': 'polite' });
  stage.field.append(overlay);
  stage.side.append(chat.element);
  root.classList.add('room');
  fill(root, toolbar.element, stage.element, footer.element);

  /** @returns {Situation | undefined} */
  function situation() {
    const room = roomOf(view);
    const game = source.current();
    if (!room || !game) return undefined;
    const send = connection.send.bind(connection);
    return { room, game, standings: standingsOf(view), seat: ownSeat(), stage, send, signal };
  }

  const run = followRun();

  const showPanel = renderer(overlay, () => {
    const now = situation();
    if (connection.state !== 'live' || !now) {
      return connectionPanel(connection, roomId, ownSeat() === null);
    }
    const own = run.style()?.panel();
    return (
      resumePanel(now, connection.roomTimeMs) ??
      (own === undefined ? withInvitation(flowOf(now.room).panel(now), now) : own)
    );
  });

  const offerFocus = panelFocus(overlay);

  function update() {
    const now = situation();
    const playing = now?.room.phase === 'playing';
    const hadFocus = overlay.contains(document.activeElement);
    run.update(now);
    const keepsItself = run.style()?.panel();
    const shown = keepsItself ? now?.room.round : [now?.room, playing || now?.standings];
    showPanel([connection.state, now?.seat, shown]);
    offerFocus([connection.state, now?.room.phase, now?.room.paused].join(), hadFocus);
    toolbar.show(now);
    footer.show(now);
    chat.show(now?.room);
    // A question about leaving the game has no point once that is over.
    if (!playing && now?.room.capacity !== 1) closeLeaveQuestion();
    root.dataset.phase = now?.room.phase ?? '';
    root.dataset.connection = connection.state;
    setTitle(now && placeName(now.room));
  }

  source.follow(update);
  onAbort(signal, connection.on('state', update));
  onAbort(
    signal,
    connection.on('error', ({ code, message }) => code === 'refused' && toast(message, 'error')),
  );
  return { stage, situation, chat, toolbar, run };
}

/**
 * Puts the focus on a new panel's main button, so that Enter does the obvious thing.
 * @param {HTMLElement} overlay
 * @returns {(kind: string, hadFocus: boolean) => void} Call it with a name for what the overlay now
 *   shows, and whether it held the focus before: the button that did may be gone.
 */
function panelFocus(overlay) {
  let shown = '';
  let timer = 0;
  const focus = () => {
    const busy = document.activeElement?.closest('input, select, dialog');
    const main = overlay.querySelector('.primary');
    if (!busy && main instanceof HTMLElement) main.focus({ preventScroll: true });
  };
  return (kind, hadFocus) => {
    const dropped = hadFocus && !overlay.contains(document.activeElement);
    if (kind === shown && !dropped) return;
    shown = kind;
    clearTimeout(timer);
    if (overlay.querySelector('.low, .late')) timer = setTimeout(focus, SETTLE_MS);
    else focus();
  };
}
