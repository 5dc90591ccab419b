/** The bar along the bottom: the latest events of the game, the organiser's lines and the casters. */
import { display } from '../../games/caves/display.js';
import { modeOf } from '../../games/modes.js';
import { fill, h, renderer, setText } from '../../lib/dom.js';
import { listNames } from '../../lib/format.js';
import { caveName, followDocuments, roomOf, shotOf } from '../../session/documents.js';
import { followNews, newsLine } from '../stage/ticker.js';
import { brandOf } from './brand.js';

/** @import { View } from '../../wire/view.js' */
/** @import { Part } from './parts.js' */

const MAX_EVENTS = 3;
const CRAWL_LETTERS_PER_SECOND = 7;
/** A copy of the lines is at least as wide as the bar, which holds about this many. */
const BAR_LETTERS = 80;

/** @type {(view: View, signal: AbortSignal) => HTMLElement} The newest comes first. */
function createEvents(view, signal) {
  const element = h('div', { class: 'cast-events' });
  let shown = '';
  followDocuments(view, signal, () => {
    const room = roomOf(view);
    const next = `${shotOf(view)} ${room?.id} ${room?.round}`;
    if (next !== shown) fill(element);
    shown = next;
    const isComing = room?.phase === 'lobby' || room?.phase === 'countdown';
    const when = shotOf(view) === 'replay' ? 'Once more' : isComing ? 'Coming up' : 'Under way';
    element.dataset.opening = room ? `${when} in ${caveName(room.cave)}` : '';
  });
  followNews(
    view,
    () => display,
    signal,
    (seat, text) => {
      element.prepend(newsLine(seat, text));
      element.children[MAX_EVENTS]?.remove();
    },
  );
  return element;
}

/** @param {string[]} lines Twice over, so that the second copy follows the first round. */
function crawling(lines) {
  const seconds = Math.max(BAR_LETTERS, lines.join('    ').length) / CRAWL_LETTERS_PER_SECOND;
  return [null, 'true'].map((isCopy) =>
    h(
      'p',
      { 'aria-hidden': isCopy, style: { 'animation-duration': `${seconds}s` } },
      lines.map((line) => h('bdi', {}, line)),
    ),
  );
}

/** @type {Part} */
export function ticker({ event, stream, brand, signal }) {
  const goal = h('p', { class: 'cast-goal clip' });
  const crawl = h('div', { class: 'cast-crawl' });
  const casters = h('p', { class: 'cast-casters' });
  const showLines = renderer(
    crawl,
    (/** @type {string[]} */ lines) => lines.length > 0 && crawling(lines),
  );
  const showCasters = renderer(
    casters,
    (/** @type {string} */ names) =>
      names && [h('small', {}, 'Cast by'), h('b', { class: 'clip' }, names)],
  );
  followDocuments(brand, signal, () => {
    showLines(brandOf(brand).ticker);
    showCasters(listNames(brandOf(brand).casters, ' · '));
  });
  followDocuments(event.view, signal, () => {
    const { settings, state } = event.view.documents.get('tournament') ?? {};
    setText(goal, settings && state !== 'finished' ? modeOf(settings).goal : '');
  });
  const events = createEvents(stream.view, signal);
  return h('div', { class: 'cast-ticker' }, events, crawl, goal, casters);
}
