/** The choices for a new room. Loaded on demand, to keep a first visit small. */
import { MODES } from '../../games/modes.js';
import { button, checkbox, dialog, levelPicker, segmented } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { openRoom, privacyNote } from '../../session/rooms.js';

const CAPACITIES = [2, 3, 4, 5, 6, 7, 8];

/** @param {string} mode */
export function newRoomDialog(mode) {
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
