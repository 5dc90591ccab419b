/** One game for the referee, without the delay that its public page has. */
import { dialog } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { keepWatching } from '../../widgets/broadcast/feeds.js';
import { createMonitor } from '../../widgets/broadcast/monitor.js';

/** @import { Game } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin } from './tournament_admin.js' */

/** @type {(admin: TournamentAdmin, game: Game, screen: AbortSignal) => void} */
export function watchUndelayed(admin, { game, feed, cave }, screen) {
  const lifetime = new AbortController();
  const { signal } = lifetime;
  /** @param {string} url The token is read each time, as a restart changes it. */
  const openSocket = (url) => new WebSocket(`${url}?caster=${admin.event.watch_token}`);
  const event = keepWatching(admin.event.feed, signal, { openSocket });
  const note = h('div', { class: 'muted' }, 'Without the delay: keep it off the stream.');
  const monitor = createMonitor(feed, event.view, { signal, openSocket }, note);
  const opened = dialog(`Game ${game} · ${cave.name}`, monitor);
  opened.style.setProperty('--width', '900px');
  opened.addEventListener('close', () => lifetime.abort());
  onAbort(screen, () => lifetime.abort());
}
