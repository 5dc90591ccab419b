/** A tournament's broadcast, or one of its parts, for an overlay or a page. */
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { followDocuments, shotOf } from '../../session/documents.js';
import { tournamentOf } from '../../session/tournament/state.js';
import { followColors } from './brand.js';
import { broadcast, explainedScoreboard } from './picture.js';
import { progress } from './cards.js';
import { ticker } from './ticker.js';

/** @import { Tournament } from '../../session/tournament/state.js' */
/** @import { Watched } from './feeds.js' */

/**
 * @typedef {object} PartContext
 * @property {Watched} event
 * @property {Watched} stream
 * @property {import('../../wire/view.js').View} brand Has the event's look: its feed, or a draft.
 * @property {AbortSignal} signal
 * @property {URLSearchParams} query
 * @property {(draw: (tournament: Tournament | undefined, turn: number) => void) => void} follow
 *   Draws when the tournament or the shot changes, and when long lists turn a page.
 *
 * @typedef {(context: PartContext) => HTMLElement} Part
 */

const TURN_MS = 6000;

/** @type {Record<string, Part>} */
const PARTS = {
  broadcast,
  scoreboard: explainedScoreboard,
  ticker,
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

/** @param {string} part */
export const isPart = (part) => Object.hasOwn(PARTS, part);

/**
 * It fills the window. A page that frames it sets its `position` and `--u`.
 * @param {string} part
 * @param {Omit<PartContext, 'follow' | 'brand'> & Partial<Pick<PartContext, 'brand'>>} context
 */
export function createBroadcastPart(part, context) {
  const { event, stream, signal, brand = event.view } = context;
  const picture = PARTS[part]({ ...context, brand, follow: follower(event, stream, signal) });
  const element = h('div', { class: 'cast', 'data-part': part }, picture);
  followColors(element, brand, signal);
  followDocuments(stream.view, signal, () => {
    element.dataset.shot = shotOf(stream.view);
  });
  return element;
}
