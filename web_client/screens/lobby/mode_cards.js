/** A card for each multiplayer mode, with quick match and a new room, and one for the expedition. */
import { loadGame } from '../../games/loader.js';
import { MODES } from '../../games/modes.js';
import { button, checkbox, dialog, levelPicker, segmented } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { openRoom, privacyNote, quickMatch } from '../../session/rooms.js';

const CAPACITIES = [2, 3, 4, 5, 6, 7, 8];

/** @param {string} mode */
function newRoomDialog(mode) {
  const fields = { mode, visibility: 'public', capacity: 4, level: 1 };
  let keepOff = false;
  const isRecorded = () => fields.visibility === 'public' || !keepOff;
  const consequence = h('p', { class: 'muted', 'aria-live': 'polite' });
  const offer = checkbox('Keep its games off Replays, and unranked', keepOff, (checked) => {
    keepOff = checked;
    explain();
  });
  function explain() {
    offer.hidden = fields.visibility === 'public';
    consequence.textContent = privacyNote({ ...fields, recorded: isRecorded() });
  }
  explain();
  dialog(
    `New ${MODES[mode].label.toLowerCase()} room`,
    segmented(
      'Who can join',
      [
        ['public', 'Anyone'],
        ['unlisted', 'Only with the link'],
      ],
      fields.visibility,
      (value) => {
        fields.visibility = value;
        explain();
      },
    ),
    consequence,
    offer,
    segmented(
      'Seats',
      CAPACITIES.map((count) => [count, String(count)]),
      fields.capacity,
      (value) => (fields.capacity = value),
    ),
    levelPicker(fields.level, (value) => (fields.level = value)),
    h('p', { class: 'muted' }, 'Inside, you can choose the cave, invite friends and add bots.'),
    button('Open the room', () => openRoom({ ...fields, recorded: isRecorded() }), 'primary', {
      autofocus: true,
    }),
  );
}

/** The opening scene starts on joining, and would be over before a slow line had brought the art. */
const setOut = () => loadGame('expedition').then(() => openRoom({ mode: 'expedition' }));

export const expeditionCard = () =>
  h(
    'section',
    { class: 'panel mode-card', 'data-mode': 'expedition' },
    icon(MODES.expedition.icon),
    h('h2', {}, MODES.expedition.label),
    h(
      'p',
      { class: 'muted' },
      'A thief has your heart. Take a boomerang ten floors down after him.',
    ),
    h('div', { class: 'row' }, button('Set out', setOut, 'small')),
  );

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
