/** A card for each multiplayer mode, with quick match and a new room. */
import { MODES } from '../../games/modes.js';
import { openRoom, quickMatch } from '../../shell/rooms.js';
import { button, dialog, levelPicker, segmented } from '../../ui/components.js';
import { h } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';

const CAPACITIES = [2, 3, 4, 5, 6, 7, 8];

/** @param {string} mode */
function newRoomDialog(mode) {
  const fields = { mode, visibility: 'public', capacity: 4, level: 1 };
  dialog(
    `New ${MODES[mode].label.toLowerCase()} room`,
    segmented(
      'Who can join',
      [
        ['public', 'Anyone'],
        ['unlisted', 'Only with the link'],
      ],
      fields.visibility,
      (value) => (fields.visibility = value),
    ),
    segmented(
      'Seats',
      CAPACITIES.map((count) => [count, String(count)]),
      fields.capacity,
      (value) => (fields.capacity = value),
    ),
    levelPicker(fields.level, (value) => (fields.level = value)),
    h('p', { class: 'muted' }, 'Inside, you can choose the cave, invite friends and add bots.'),
    button('Open the room', () => openRoom(fields), 'primary', { autofocus: true }),
  );
}

export function modeCards() {
  const offered = Object.entries(MODES).filter(([, { pitch }]) => pitch);
  const cards = offered.map(([mode, { label, pitch, icon: name }]) =>
    h(
      'div',
      { class: 'panel mode-card', role: 'group', 'aria-label': label, 'data-mode': mode },
      icon(name),
      h('h3', {}, label),
      h('p', { class: 'muted' }, pitch),
      h(
        'div',
        { class: 'row' },
        button('Quick match', () => quickMatch(mode), 'small'),
        button('New room', () => newRoomDialog(mode), 'small'),
      ),
    ),
  );
  return h(
    'section',
    { class: 'stack' },
    h('h2', {}, 'Play together'),
    h('div', { class: 'mode-cards' }, cards),
  );
}
