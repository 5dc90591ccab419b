/** The wall of a caster's undelayed games. */
import { button, notice, pager } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { nameOf } from '../../session/tournament/state.js';
import { createMonitor } from '../../widgets/broadcast/monitor.js';

/** @import { Game, Tournament } from '../../session/tournament/state.js' */
/** @import { View } from '../../wire/view.js' */

/** Each costs a socket and two canvases. */
const WALL_SIZE = 8;

/**
 * @param {View} event The tournament's undelayed feed.
 * @param {AbortSignal} signal
 * @param {(url: string) => WebSocket} openSocket
 * @param {(game: number) => unknown} onTake
 */
export function createMonitors(event, signal, openSocket, onTake) {
  const element = h('div', { class: 'caster-wall' });
  /** @type {Map<number, {element: HTMLElement, lifetime: AbortController}>} */
  const monitors = new Map();
  let offset = 0;

  /** @type {(tournament: Tournament, game: Game) => HTMLElement} */
  function monitorOf(tournament, { game, feed, players, cave }) {
    const known = monitors.get(game);
    if (known) return known.element;
    const lifetime = new AbortController();
    const names = players.map((id) => nameOf(tournament, id)).join(' v ');
    const take = button('Put on air', () => onTake(game), 'small', { 'data-key': `take ${game}` });
    const footer = h(
      'div',
      {},
      h('span', { class: 'muted clip' }, `Game ${game} · ${cave.name}`),
      take,
    );
    const monitor = createMonitor(feed, event, { signal: lifetime.signal, openSocket }, footer);
    monitor.setAttribute('aria-label', names);
    monitors.set(game, { element: monitor, lifetime });
    return monitor;
  }

  /** @param {Game[]} games */
  function keepOnly(games) {
    for (const [number, { lifetime }] of monitors) {
      if (games.some(({ game }) => game === number)) continue;
      lifetime.abort();
      monitors.delete(number);
    }
  }

  /** @param {Tournament | undefined} tournament */
  function show(tournament) {
    if (!tournament) return;
    const total = tournament.games.length;
    if (offset >= total) offset = 0;
    const games = tournament.games.slice(offset, offset + WALL_SIZE);
    keepOnly(games);
    /** @param {number} next */
    const turnTo = (next) => {
      offset = next;
      show(tournament);
    };
    fill(
      element,
      games.map((game) => monitorOf(tournament, game)),
      total === 0 && notice('No games just now', 'Each appears here when its players are called.'),
      total > WALL_SIZE && pager({ offset, limit: WALL_SIZE, total }, turnTo),
    );
  }

  onAbort(signal, () => keepOnly([]));
  return { element, show };
}
