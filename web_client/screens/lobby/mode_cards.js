/** A card for each multiplayer mode, with quick match and a new room, and one for the expedition. */
import { loadGame } from '../../games/loader.js';
import { MODES } from '../../games/modes.js';
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { openRoom, quickMatch } from '../../session/rooms.js';

/** @param {string} mode */
const newRoomDialog = async (mode) => (await import('./new_room.js')).newRoomDialog(mode);

/** The opening scene starts on joining, and would be over before a slow line had brought the art. */
const setOut = () => loadGame('expedition').then(() => openRoom({ mode: 'expedition' }));

export const expeditionCard = () =>
  h(
    'section',
    { class: 'panel glowing mode-card', 'data-mode': 'expedition' },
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
      { class: 'panel glowing mode-card', role: 'group', 'aria-label': label, 'data-mode': mode },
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
