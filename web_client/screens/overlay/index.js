/** #/overlay/ID, and its parts #/overlay/ID/scoreboard and #/overlay/ID/bracket. */
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { followDocuments } from '../../session/documents.js';
import { tournamentOf } from '../../session/tournament/state.js';
import { keepWatching, shotOf } from '../../widgets/broadcast/feeds.js';
import { READY } from '../../widgets/broadcast/launcher.js';
import { createScoreboard } from '../../widgets/broadcast/scoreboard.js';
import { broadcast } from './broadcast.js';
import { progress } from './cards.js';

/** @import { ScreenContext } from '../../session/router.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */
/** @import { Watched } from '../../widgets/broadcast/feeds.js' */

/**
 * @typedef {object} PartContext
 * @property {Watched} event
 * @property {Watched} stream
 * @property {AbortSignal} signal
 * @property {URLSearchParams} query
 * @property {(draw: (tournament: Tournament | undefined, turn: number) => void) => void} follow
 *   Draws when the tournament or the shot changes, and when long lists turn a page.
 *
 * @typedef {(context: PartContext) => HTMLElement} Part
 */

export const title = 'Overlay';
export const layout = 'bare';

const TURN_MS = 6000;

/** @type {Record<string, Part>} */
const PARTS = {
  broadcast,
  scoreboard: ({ event, stream, signal }) => createScoreboard(stream.view, event.view, signal),
  bracket({ follow }) {
    const element = h('div', { class: 'cast-card-body' });
    follow((tournament, turn) => fill(element, tournament && progress(tournament, turn)));
    return element;
  },
};

/** @type {(event: Watched, stream: Watched, signal: AbortSignal) => PartContext['follow']} */
const follower = (event, stream, signal) => (draw) => {
  let turn = 0;
  let shown = '';
  const redraw = () => draw(tournamentOf(event.view), turn);
  const timer = setInterval(() => {
    turn++;
    redraw();
  }, TURN_MS);
  onAbort(signal, () => clearInterval(timer));
  followDocuments(event.view, signal, redraw);
  followDocuments(stream.view, signal, () => {
    const next = JSON.stringify(['shot', 'room'].map((topic) => stream.view.documents.get(topic)));
    if (next !== shown) redraw();
    shown = next;
  });
};

/** @param {ScreenContext} context */
export function mount({ root, args: [id, part = 'broadcast'], query, signal }) {
  if (!id || !Object.hasOwn(PARTS, part)) throw new Error('There is no such overlay.');
  const event = keepWatching(`t-${id}`, signal);
  const stream = keepWatching(`t-${id}-stream`, signal);
  const follow = follower(event, stream, signal);
  const picture = PARTS[part]({ event, stream, signal, query, follow });
  const element = h('div', { class: 'cast', 'data-part': part }, picture);
  followDocuments(stream.view, signal, () => {
    element.dataset.shot = shotOf(stream.view);
  });
  root.append(element);
  parent.postMessage(READY, '*');
}
