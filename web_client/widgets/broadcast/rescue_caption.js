/** Says whose attempt a replay is, if it is a viewer's, and at its end how it went. */
import { h, renderer } from '../../lib/dom.js';
import { isolate } from '../../lib/format.js';
import { followDocuments } from '../../session/documents.js';
import { QUESTION, figure, verdictOf } from '../rescue/words.js';

/** @import { View } from '../../wire/view.js' */
/** @typedef {import('../rescue/words.js').Attempt & {over: boolean}} AiredAttempt */

/** @type {(view: View) => AiredAttempt | undefined} */
export const airedAttemptOf = (view) => view.documents.get('rescue');

/** @param {AiredAttempt} attempt */
function caption(attempt) {
  const { over, saved, name, in_place_of: loser, mode } = attempt;
  const words = over ? verdictOf(attempt) : `${isolate(name)} takes over from ${isolate(loser)}`;
  return h(
    'p',
    { class: `cast-rescue ${over && saved ? 'saved' : ''}` },
    h('b', {}, over ? figure(mode, attempt) : QUESTION),
    h('span', { class: 'clip' }, words),
  );
}

/** @type {(view: View, signal: AbortSignal) => HTMLElement} */
export function createRescueCaption(view, signal) {
  const element = h('div', { class: 'cast-rescue-place' });
  const draw = renderer(
    element,
    (/** @type {AiredAttempt | null} */ attempt) => attempt && caption(attempt),
  );
  followDocuments(view, signal, () => draw(airedAttemptOf(view) ?? null));
  return element;
}
