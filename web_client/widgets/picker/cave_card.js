/** A cave in a list: its picture, name and what people have made of it. */
import { badge } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { caveName } from '../../session/documents.js';
import { caveThumbnail } from './thumbnail.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { IconName } from '../../lib/icons.js' */
/** @import { ListedCave } from './listing.js' */

/** @type {(name: IconName, text: string, meaning: string, classes?: string) => HTMLElement} */
const mark = (name, text, meaning, classes = '') =>
  h(
    'span',
    { class: classes, role: 'img', 'aria-label': meaning, title: meaning },
    icon(name),
    text,
  );

/** @param {ListedCave} cave */
const marks = ({ cleared_by_me, plays, likes, liked }) =>
  h(
    'span',
    { class: 'cave-marks' },
    cleared_by_me && mark('check', '', 'You have cleared it', 'cleared'),
    plays > 0 && mark('play', formatNumber(plays), plural(plays, 'play')),
    likes > 0 && mark('heart', formatNumber(likes), plural(likes, 'like'), liked ? 'liked' : ''),
  );

/**
 * @param {ListedCave} cave
 * @param {object} options
 * @param {number} options.level
 * @param {boolean} options.inSet It is shown among the other caves of its set.
 * @param {string | (() => void)} options.action A URL to go to, or a function to call.
 * @param {Child} [options.note] A further line, which in a set takes the place of the hint.
 */
export function caveCard(cave, { level, inSet, action, note }) {
  const isLink = typeof action === 'string';
  /** @param {Child} text */
  const line = (text) => text && h('span', { class: 'cave-note muted clip' }, text);
  const maker = [cave.credit, cave.year].filter(Boolean).join(' · ');
  return h(
    isLink ? 'a' : 'button',
    {
      class: 'card cave-card',
      [isLink ? 'href' : 'onclick']: action,
      'data-key': `${cave.set} ${cave.number}`,
    },
    cave.playable
      ? caveThumbnail(cave, level)
      : h('span', { class: 'thumbnail cave-refusal' }, badge('Not playable', 'bad'), cave.reason),
    h(
      'span',
      { class: 'cave-card-text' },
      h('span', { class: 'cave-number' }, cave.number),
      h('b', { class: 'clip' }, caveName(cave)),
      cave.intermission && badge('Bonus', 'cyan'),
      inSet ? line(note || cave.hint || cave.credit) : [cave.set_name, maker, note].map(line),
    ),
    marks(cave),
  );
}
