/** The parts of the panels that lie over a room's boards. */
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { route, shareUrl } from '../../session/router.js';
import { shareDialog } from '../share.js';

/** @import { Action } from '../../lib/components.js' */
/** @import { Child } from '../../lib/dom.js' */
/** @import { Room } from '../../session/documents.js' */

/**
 * @param {string} title
 * @param {string} classes Any of good, bad, wide, and low to leave the cave in sight.
 * @param {Child[]} children
 */
export const roomPanel = (title, classes, ...children) =>
  h('section', { class: `room-panel panel stack ${classes}` }, h('h2', {}, title), ...children);

/**
 * A button that keeps the focus when its panel is drawn again.
 * @type {(label: string, action: Action, classes?: string, key?: string) => HTMLElement}
 */
export const choice = (label, action, classes = '', key = label) =>
  button(label, action, classes, { 'data-key': key });

/** @param {Child[]} buttons */
export const choices = (...buttons) => h('div', { class: 'row room-choices' }, ...buttons);

/**
 * Says whether the last game was stored.
 * @param {Room} room
 * @param {string} [subject]
 */
export function savedLine({ match, cave }, subject = 'Game') {
  if (!match) return null;
  const replay = h(
    'a',
    { href: route(['replay', match.id ?? '']), target: '_blank' },
    'Watch the replay',
  );
  const share = () => shareDialog('This result', shareUrl(route(['replay', match.id ?? ''])));
  const words = {
    pending: 'Saving…',
    yes: [
      `${subject} saved. `,
      replay,
      ' ',
      cave?.set !== 'draft' && button('Share result', share, 'quiet small'),
    ],
    no: h('span', { class: 'error-text' }, `${subject} not saved: ${match.error}`),
  };
  return h('p', { class: 'muted', 'data-saved': match.saved }, words[match.saved]);
}
