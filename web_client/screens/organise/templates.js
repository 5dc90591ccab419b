/** Ready-made events, which leave a name and a date to fill in. */
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';

/**
 * @typedef {object} Template
 * @property {string} title
 * @property {import('../../lib/icons.js').IconName} icon
 * @property {string} text
 * @property {Partial<import('../../session/tournament/state.js').Settings>} settings
 */

const FRESH = [{ set: 'fresh', name: 'A fresh cave' }];

/** @type {Template[]} */
export const TEMPLATES = [
  {
    title: 'Knockout',
    icon: 'skull',
    text: 'Duels in a bracket: lose one and you are out. The quickest evening.',
    settings: {},
  },
  {
    title: 'Cup with a qualifier',
    icon: 'crown',
    text: 'Fifteen minutes to set a time, then heats of eight. Up to 512 players.',
    settings: { format: 'cup', qualifier_s: 900, check_in: true, check_in_s: 900, no_show_s: 60 },
  },
  {
    title: 'Club night',
    icon: 'miner',
    text: 'Swiss rounds: nobody is knocked out, and latecomers may join.',
    settings: { format: 'swiss', rounds: 5, late_entry: true, check_in: true, check_in_s: 900 },
  },
  {
    title: 'Groups and finals',
    icon: 'grid',
    text: 'Groups of four feed a bracket, with a best-of-five final.',
    settings: { format: 'groups', best_of_last: [5, 3], check_in: true, check_in_s: 900 },
  },
  {
    title: 'Premiere',
    icon: 'eye',
    text: 'Two days for one try at three unseen caves. Then all runs air together.',
    settings: { format: 'premiere', qualifier_s: 172800, qualifier_caves: 3, caves: FRESH },
  },
];

/** @type {(chosen: Template | undefined, onChoose: (template: Template) => void) => HTMLElement} */
export const templateCards = (chosen, onChoose) =>
  h(
    'div',
    { class: 'cards organise-templates', role: 'group', 'aria-label': 'Templates' },
    TEMPLATES.map((template) =>
      h(
        'button',
        {
          type: 'button',
          class: 'card',
          'aria-pressed': String(template === chosen),
          'data-key': template.title,
          onclick: () => onChoose(template),
        },
        icon(template.icon),
        h('b', {}, template.title),
        h('span', { class: 'muted' }, template.text),
      ),
    ),
  );
