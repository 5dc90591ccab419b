/** A part of the side panel that folds away. */
import { h } from '../../lib/dom.js';

/** @import { Child } from '../../lib/dom.js' */

/** @type {(title: string, open: boolean, content: () => Child) => HTMLElement} Most are never opened,
 * so `content` runs only once it is. */
export function section(title, open, content) {
  const element = h('details', { open }, h('summary', {}, title));
  const build = () => element.append(h('div', { class: 'stack' }, content()));
  if (open) build();
  else element.addEventListener('toggle', build, { once: true });
  return element;
}
