/** What a cave's file says of it, each fact a way to more caves like it. */
import { laterIcon } from '../../games/caves/later/icons.js';
import { familyOf } from '../../games/caves/later/families.js';
import { badge, button, panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { caveName, isNumberedInOrder, placeInSet } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { navigate, route } from '../../session/router.js';
import { authorLink } from '../../widgets/cave_link.js';
import { elementName } from '../../widgets/picker/element_names.js';
import { DIFFICULTIES } from '../../widgets/picker/listing.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { FullCave, Holder, Stats } from './cave.js' */

/** @type {(filter: Record<string, string | number | null>, ...children: Child[]) => HTMLElement} */
const browseLink = (filter, ...children) =>
  h('a', { href: route(['caves', 'all'], filter) }, children);

/** @type {(id: string, name: string) => HTMLElement} */
const setLink = (id, name) => h('a', { href: route(['caves'], { set: id }) }, name || id);

/** Where the cave is in its set, and the way to those beside it.
 * @type {(cave: FullCave, chosen: {level: number}) => HTMLElement} */
export function trail(cave, chosen) {
  const isInSet = cave.sets.length > 0;
  /** @type {(label: Child, number: number) => HTMLElement} */
  const step = (label, number) =>
    button(label, () => navigate(route(['cave', cave.set, number], chosen)), 'quiet small', {
      disabled: number < 1 || number > cave.count,
    });
  return h(
    'nav',
    { class: 'cave-trail', 'aria-label': 'This cave’s set' },
    h(
      'p',
      { class: 'muted' },
      h('a', { href: '#/caves/all' }, 'Caves'),
      isInSet && [' / ', setLink(cave.set, cave.set_name), ` / ${placeInSet(cave)}`],
    ),
    isInSet &&
      isNumberedInOrder(cave) &&
      cave.count > 1 &&
      h(
        'div',
        { class: 'row tight' },
        step([icon('back'), h('span', {}, 'Previous')], cave.number - 1),
        step([h('span', {}, 'Next'), icon('next')], cave.number + 1),
      ),
  );
}

/** A cave that was published here leads to its author's profile.
 * @type {(cave: FullCave, credit: string) => HTMLElement} */
function creditLink({ set, number }, credit) {
  const link = authorLink(credit);
  if (set !== 'community') return link;
  api.get(`api/published/${number}/author`).then(
    ({ player }) => (link.href = route(['player', player])),
    () => {}, // It still leads to their caves.
  );
  return link;
}

/** @type {(cave: FullCave, stats: Stats | null) => HTMLElement} */
export function heading(cave, stats) {
  const { credit, date, year, difficulty } = cave;
  const dated = year ? browseLink({ year }, date || year) : date;
  return h(
    'div',
    { class: 'stack tight cave-heading' },
    h('h1', { dir: 'auto' }, caveName(cave)),
    h(
      'p',
      {},
      credit ? ['By ', creditLink(cave, credit)] : 'Author unknown',
      dated && [' · ', dated],
    ),
    h(
      'div',
      { class: 'row tight' },
      stats?.cleared_by_me && badge('You cleared it', 'good'),
      difficulty && badge(DIFFICULTIES[difficulty], 'amber'),
      cave.intermission && badge('Intermission', 'cyan'),
      badge(`${cave.width}×${cave.height}`),
      stats && stats.plays > 0 && badge(plural(stats.plays, 'play')),
    ),
    cave.hint && h('p', { class: 'muted cave-text' }, cave.hint),
  );
}

/** @param {FullCave} cave */
export function storyPanel({ story, remark }) {
  if (!story && !remark) return null;
  return panel(
    'Story',
    story && h('p', { class: 'cave-text' }, story),
    remark && h('p', { class: 'muted cave-text' }, remark),
  );
}

/** @param {FullCave} cave */
export function elementsPanel(cave) {
  const named = cave.elements.filter(elementName);
  /** @param {number} element */
  const item = (element) =>
    h(
      'li',
      { title: familyOf(element)?.text },
      browseLink({ element }, laterIcon(element, { cave }), elementName(element)),
    );
  return (
    named.length > 0 && panel('Elements', h('ul', { class: 'cave-elements' }, named.map(item)))
  );
}

/** @param {FullCave} cave */
export function setsPanel({ sets }) {
  /** @param {Holder} set */
  const item = ({ id, name, number, folder }) =>
    h(
      'li',
      {},
      setLink(id, name),
      h('span', { class: 'muted' }, ` · cave ${number}`, folder && ` · ${folder}`),
    );
  const list = h('ul', { class: 'cave-holders' }, sets.map(item));
  return sets.length > 0 && panel(`In ${plural(sets.length, 'set')}`, list);
}
