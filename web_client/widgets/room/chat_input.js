/** The field that chat is typed in. A line that does not reach the room comes back to it. */
import { toast } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { limitLetters } from '../../lib/letters.js';
import { onAbort } from '../../lib/lifetime.js';

const MAX_TEXT_LENGTH = 200;
/** Someone who typed this recently may be between two lines. */
const TYPING_MS = 2000;

/**
 * @param {import('../../net/connection.js').Connection} connection
 * @param {() => void} onDone Enter or Escape was pressed.
 * @param {AbortSignal} signal
 */
export function createChatInput(connection, onDone, signal) {
  /** @type {string[]} Sent, and not yet heard back. */
  const unconfirmed = [];
  let typedMs = -Infinity;
  const element = h('input', {
    placeholder: 'Say something',
    'aria-label': 'Chat message',
    enterkeyhint: 'send',
    autocomplete: 'off',
  });
  limitLetters(element, MAX_TEXT_LENGTH);

  /** @param {string[]} lines */
  function takeBack(lines) {
    if (lines.length > 0) element.value = [...lines, element.value].filter(Boolean).join(' ');
  }

  function send() {
    const text = element.value.trim();
    if (!text) return;
    if (connection.state !== 'live' || !connection.send({ type: 'chat', text })) {
      toast('Not sent: there is no connection. Your line is kept.', 'error');
      return;
    }
    unconfirmed.push(text);
    element.value = '';
  }

  element.addEventListener('keydown', ({ key }) => {
    typedMs = performance.now();
    if (key === 'Enter') send();
    if (key === 'Enter' || key === 'Escape') onDone();
  });
  // A refusal overtakes the feed, so it is the latest line's.
  onAbort(
    signal,
    connection.on('error', ({ code }) => code === 'refused' && takeBack(unconfirmed.splice(-1))),
  );
  onAbort(
    signal,
    connection.on('state', () => takeBack(unconfirmed.splice(0))),
  );

  return {
    element,
    /** The room has passed on a line of one's own. */
    confirm: () => unconfirmed.shift(),
    isTyping: () =>
      document.activeElement === element &&
      (element.value !== '' || performance.now() - typedMs < TYPING_MS),
  };
}
