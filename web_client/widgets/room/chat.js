/** A multiplayer room's chat. Spectators read it; anyone can mute a speaker for themselves. */
import { button, iconButton } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { onAbort } from '../../lib/lifetime.js';
import { recall, remember } from '../../lib/tab_storage.js';
import { seatOf } from '../../session/documents.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';
import { guestMark } from '../player_name.js';
import { reportButton, reportableName } from '../report.js';
import { seatName } from '../stage/ranking.js';
import { createChatInput } from './chat_input.js';

/** @typedef {{id?: string, seat: number, player: string, name: string, guest?: boolean, text: string}} Line */
/** @typedef {ReturnType<typeof createChat>} Chat */

const MAX_LINES = 100;
const MAX_MUTED = 200;
const STORAGE_KEY = 'cavecast.v1.chat';

/** @type {(line: Line, own: boolean) => HTMLElement} */
function lineElement({ id, seat, player, name, guest = false, text }, own) {
  /** @type {import('../report.js').Reportable} */
  const line = { label: 'This line', about: { kind: 'chat', line: id } };
  const mute = () => changeSettings({ silenced: [...settings.silenced, player].slice(-MAX_MUTED) });
  return h(
    'div',
    { class: 'chat-line', 'data-player': player },
    h('p', {}, seatName(seat, name), guestMark({ name, player, guest }), ' ', h('bdi', {}, text)),
    !own && id && reportButton(`Report ${name}`, line, reportableName({ player, name })),
    !own && iconButton('muted', `Mute ${name}`, mute),
  );
}

/** @typedef {{room: string, lines: Line[], draft: string}} Conversation */

/** @type {(room: string) => Conversation} What this tab last had of it, as before a reload. */
function recallConversation(room) {
  /** @type {Conversation | null} */
  const kept = JSON.parse(recall(STORAGE_KEY) || 'null');
  return kept?.room === room ? kept : { room, lines: [], draft: '' };
}

/**
 * @param {import('../../net/connection.js').Connection} connection
 * @param {() => number | null} ownSeat
 * @param {AbortSignal} signal
 */
export function createChat(connection, ownSeat, signal) {
  let inPlay = false;
  let ownPlayer = '';
  /** @type {Conversation | undefined} */
  let conversation;
  const log = h('div', { class: 'chat-log', role: 'log', 'aria-label': 'Chat', tabindex: 0 });
  const muted = h('div');
  // In a game the keys must steer again at once.
  const input = createChatInput(connection, () => inPlay && setOpen(false), signal);
  const heading = h('div', { class: 'row spread' }, h('span', { class: 'label' }, 'Chat'), muted);
  const hint = h('p', { class: 'chat-hint' }, 'Enter sends. Esc goes back to the game.');
  const element = h('div', { class: 'chat', hidden: true }, heading, log, input.element, hint);
  const toggle = iconButton('chat', 'Chat', () => setOpen(!element.classList.contains('open')));
  toggle.classList.add('chat-toggle');

  /** @param {boolean} open A wide stage shows the chat either way. */
  function setOpen(open) {
    element.classList.toggle('open', open);
    toggle.classList.remove('unread');
    if (open) input.element.focus();
    else input.element.blur();
  }

  /** @param {Line} line */
  function draw(line) {
    log.append(lineElement(line, line.player === ownPlayer));
    if (log.children.length > MAX_LINES) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  function keep() {
    const draft = input.element.value;
    if (conversation) remember(STORAGE_KEY, JSON.stringify({ ...conversation, draft }));
  }

  /** @param {Line} line */
  function add(line) {
    if (line.player === ownPlayer) input.confirm();
    if (settings.silenced.includes(line.player)) return;
    if (conversation) conversation.lines = [...conversation.lines, line].slice(-MAX_LINES);
    draw(line);
    toggle.classList.toggle('unread', !element.offsetParent && line.player !== ownPlayer);
  }

  /** @param {string} room The page has just opened, or the TV has moved on. */
  function turnTo(room) {
    conversation = recallConversation(room);
    fill(log);
    conversation.lines.filter(({ player }) => !settings.silenced.includes(player)).forEach(draw);
    input.element.value = conversation.draft;
  }

  // So that it stays in sight if the stage narrows, as when a phone is turned.
  input.element.addEventListener('focus', () => element.classList.add('open'));
  onAbort(signal, keep);
  addEventListener('pagehide', keep, { signal });
  followSettings(signal, () => {
    const { silenced } = settings;
    const unmute = () => changeSettings({ silenced: [] });
    fill(
      muted,
      silenced.length > 0 &&
        button(`Unmute ${plural(silenced.length, 'player')}`, unmute, 'quiet small'),
    );
    for (const line of log.querySelectorAll('[data-player]')) {
      line.toggleAttribute('hidden', silenced.includes(line.getAttribute('data-player') ?? ''));
    }
  });
  onAbort(
    signal,
    connection.view.on('note', ({ topic, value }) => topic === 'chat' && add(value)),
  );

  return {
    element,
    toggle,
    open: () => setOpen(true),
    /** @param {import('../../session/documents.js').Room | undefined} room */
    show(room) {
      if (!room) return;
      ownPlayer = seatOf(room, ownSeat())?.player ?? '';
      element.hidden = toggle.hidden = !room.chat || room.capacity < 2;
      input.element.hidden = ownSeat() === null;
      if (room.id !== conversation?.room) turnTo(room.id);
      const wasInPlay = inPlay;
      inPlay = room.phase === 'countdown' || room.phase === 'playing';
      // Were the focus taken from someone typing, the rest of the line would act as commands.
      if (inPlay && !wasInPlay && !input.isTyping()) setOpen(false);
    },
  };
}
