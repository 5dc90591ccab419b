/** A rating with its uncertainty. */
import { h } from '../lib/dom.js';

/** @typedef {{rating: number, deviation: number, provisional: boolean, games: number}} Rating */

/** @param {Rating} rated As "1662? ±580". */
export function ratingFigure({ rating, deviation, provisional }) {
  const margin = 2 * deviation;
  const range = `Very likely between ${rating - margin} and ${rating + margin}.`;
  return h(
    'span',
    { title: provisional ? `Provisional: more games will settle it. ${range}` : range },
    rating,
    provisional && '?',
    h('small', { class: 'muted' }, ` ±${margin}`),
  );
}
