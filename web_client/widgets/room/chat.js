/** A multiplayer room's chat. Spectators read it; anyone can mute a speaker for themselves. */
import { button, iconButton } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { limitLetters } from '../../lib/letters.js';
import { onAbort } from '../../lib/lifetime.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';
import { seatName } from '../stage/ranking.js';

/** @typedef {{seat: number, player: string, name: string, text: string}} Line */
/** @typedef {ReturnType<typeof createChat>} Chat */

const MAX_LINES = 100;
const MAX_MUTED = 200;
const MAX_TEXT_LENGTH = 200;

/** @type {(line: Line, own: boolean) => HTMLElement} */
function lineElement({ seat, player, name, text }, own) {
  const mute = () => changeSettings({ silenced: [...settings.silenced, player].slice(-MAX_MUTED) });
  return h(
    'div',
    { class: 'chat-line', 'data-player': player },
    h('p', {}, seatName(seat, name), ' ', h('bdi', {}, text)),
    !own && iconButton('muted', `Mute ${name}`, mute),
  );
}

/** @type {(say: (text: string) => void, close: () => void) => HTMLInputElement} */
function chatInput(say, close) {
  const input = h('input', {
    placeholder: 'Say something',
    'aria-label': 'Chat message',
    enterkeyhint: 'send',
    autocomplete: 'off',
  });
  input.addEventListener('keydown', ({ key }) => {
    if (key !== 'Enter' && key !== 'Escape') return;
    if (key === 'Enter' && input.value.trim()) say(input.value.trim());
    input.value = '';
    close();
  });
  return limitLetters(input, MAX_TEXT_LENGTH);
}

/**
 * @param {import('../../net/connection.js').Connection} connection
 * @param {() => number | null} ownSeat
 * @param {AbortSignal} signal
 */
export function createChat(connection, ownSeat, signal) {
  let inPlay = false;
  let roomId = '';
  const log = h('div', { class: 'chat-log', role: 'log', 'aria-label': 'Chat', tabindex: 0 });
  const muted = h('div');
  const input = chatInput(
    (text) => connection.send({ type: 'chat', text }),
    // In a game the keys must steer again at once.
    () => inPlay && setOpen(false),
  );
  const heading = h('div', { class: 'row spread' }, h('span', { class: 'label' }, 'Chat'), muted);
  const element = h('div', { class: 'chat', hidden: true }, heading, log, input);
  const toggle = iconButton('chat', 'Chat', () => setOpen(!element.classList.contains('open')));
  toggle.classList.add('chat-toggle');

  /** @param {boolean} open A wide stage shows the chat either way. */
  function setOpen(open) {
    element.classList.toggle('open', open);
    toggle.classList.remove('unread');
    if (open) input.focus();
    else input.blur();
  }

  /** @param {Line} line */
  function add(line) {
    if (settings.silenced.includes(line.player)) return;
    log.append(lineElement(line, line.seat === ownSeat()));
    if (log.children.length > MAX_LINES) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
    toggle.classList.toggle('unread', !element.offsetParent);
  }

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
      if (room && room.id !== roomId) fill(log); // the TV has moved on
      roomId = room?.id ?? roomId;
      const starting = !inPlay && (room?.phase === 'countdown' || room?.phase === 'playing');
      if (starting) setOpen(false);
      inPlay = room?.phase === 'countdown' || room?.phase === 'playing';
      element.hidden = toggle.hidden = !room?.chat || room.capacity < 2;
      input.hidden = ownSeat() === null;
    },
  };
}
