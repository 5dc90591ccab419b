/** A set's name, story and the ways to play it whole. */
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { openRoom } from '../../session/rooms.js';
import { authorLink } from '../../widgets/cave_link.js';
import { medalProgress } from '../../widgets/medals/medals.js';

/** @param {string} text */
export const story = (text) =>
  text && h('details', { class: 'story' }, h('summary', {}, 'Story'), h('p', {}, text));

/**
 * @param {import('../../widgets/picker/listing.js').CaveSet} set
 * @param {number} level
 * @param {import('./progress.js').Progress} progress
 */
export function setHeader(set, level, { furthest, speedrun_ms, medals }) {
  /** @param {Record<string, unknown>} fields */
  const start = (fields) => () => openRoom({ set: set.id, level, ...fields });
  const facts = [
    set.year,
    plural(set.caves, 'cave'),
    set.playable < set.caves && `${set.playable} playable`,
    speedrun_ms && `best speedrun ${formatDuration(speedrun_ms)}`,
  ];
  const actions = [
    button([icon('play'), 'Play'], start({}), 'primary'),
    furthest > 1 && button(`Warp to cave ${furthest}`, start({ cave: furthest })),
    button([icon('clock'), 'Speedrun'], start({ speedrun: true }), '', {
      title: 'The whole set against the clock, with no limit on lives',
    }),
  ];
  return h(
    'section',
    { class: 'panel stack tight' },
    h(
      'div',
      { class: 'row spread' },
      h(
        'div',
        {},
        h('h2', {}, set.name || set.id),
        h(
          'p',
          { class: 'muted' },
          set.credit && ['By ', authorLink(set.credit), ' · '],
          facts.filter(Boolean).join(' · '),
        ),
      ),
      h('div', { class: 'row' }, set.playable > 0 && actions),
    ),
    medals && set.playable > 0 && medalProgress(medals, set.playable),
    set.description && h('p', {}, set.description),
    story(set.story),
  );
}
