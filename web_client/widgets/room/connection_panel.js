/** What lies over the boards while there is no live feed. */
import { h } from '../../lib/dom.js';
import { remount, route } from '../../session/router.js';
import { choice, choices, roomPanel } from './panel.js';

/** @typedef {{title: string, text: string, offer?: 'watch' | 'rejoin'}} Ending */

/** @type {Record<number, Ending>} By close code. */
const ENDINGS = {
  4001: {
    title: 'Playing elsewhere',
    text: 'Your seat moved to another tab or device.',
    offer: 'rejoin',
  },
  4003: { title: 'Removed from the room', text: 'Its owner took your seat away.', offer: 'watch' },
  4004: { title: 'This room is gone', text: 'It has closed, or the link is wrong.' },
  4009: {
    title: 'No seat is free',
    text: 'The room is full, or its game has begun.',
    offer: 'watch',
  },
};

/** Whoever has seen the room knows that the link was right. @type {Record<number, Ending>} */
const ENDINGS_ONCE_SEEN = {
  ...ENDINGS,
  4004: { title: 'The room has closed', text: 'Play here is over. Finished games are in Replays.' },
};

/** @type {(title: string, text: string) => HTMLElement} */
const waiting = (title, text) =>
  roomPanel(title, 'late', h('div', { class: 'room-dots' }), h('p', { class: 'muted' }, text));

/**
 * @param {import('../../net/connection.js').Connection} connection
 * @param {string} roomId
 */
export function connectionPanel({ state, closeReason, view }, roomId) {
  if (state === 'reconnecting') {
    return waiting('Reconnecting', 'The connection was lost. A seat is kept for a minute.');
  }
  if (state !== 'gone') return waiting('Connecting', 'Lighting the lamps…');
  const endings = view.boards.length > 0 ? ENDINGS_ONCE_SEEN : ENDINGS;
  const { title, text, offer } = endings[closeReason?.code ?? 0] ?? {
    title: 'Disconnected',
    text: closeReason?.message || 'The server closed the connection.',
    offer: 'rejoin',
  };
  return roomPanel(
    title,
    '',
    h('p', { class: 'muted' }, text),
    choices(
      offer === 'watch' && choice('Watch instead', route(['watch', roomId]), 'primary'),
      offer === 'rejoin' && choice('Join again here', remount, 'primary'),
      choice('Back to the lobby', '#/', offer ? '' : 'primary'),
    ),
  );
}
