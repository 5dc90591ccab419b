/** A small picture of one game, with its scoreboard. */
import { h } from '../../lib/dom.js';
import { keepWatching } from './feeds.js';
import { createField } from './field.js';
import { createScoreboard } from './scoreboard.js';

/**
 * @param {string} feed The game's.
 * @param {import('../../wire/view.js').View} event The tournament's feed.
 * @param {{signal: AbortSignal, openSocket: (url: string) => WebSocket}} link
 * @param {HTMLElement} footer
 */
export function createMonitor(feed, event, { signal, openSocket }, footer) {
  const { view } = keepWatching(feed, signal, { openSocket });
  const picture = [createScoreboard(view, event, signal), createField(view, signal)];
  return h('section', { class: 'caster-monitor' }, picture, footer);
}
