/** Links to a cave's permanent page, and to its author's caves. */
import { h } from '../lib/dom.js';
import { caveName } from '../session/documents.js';
import { route } from '../session/router.js';

/** @typedef {{key: string, set: string, name: string, number: number}} Named */

/** @type {(cave: {key: string, set?: string}, level?: number) => string} */
export const caveRoute = ({ key, set }, level) => route(['cave', key], { set, level });

/** @param {Named} cave A draft is private, and a fresh cave is made for one room. */
export const hasPage = ({ key, set }) => Boolean(key) && set !== 'draft' && set !== 'fresh';

/**
 * The cave's name, as a link if it has a page.
 * @param {Named} cave
 * @param {{level?: number, newTab?: boolean}} [options] From a game, a new tab keeps the seat.
 */
export function caveLink(cave, { level, newTab } = {}) {
  if (!hasPage(cave)) return caveName(cave);
  const href = caveRoute(cave, level);
  return h('a', { class: 'cave-link', href, target: newTab && '_blank' }, caveName(cave));
}

/** @param {string} author */
export const authorLink = (author) =>
  h('a', { href: route(['caves', 'all'], { author }), dir: 'auto' }, author);
