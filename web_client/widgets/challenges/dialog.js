/** Choosing what to challenge someone to. */
import { MODES } from '../../games/modes.js';
import { button, dialog, levelPicker, segmented } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { isolate } from '../../lib/format.js';
import { api, settleName } from '../../session/player.js';
import { navigate, route } from '../../session/router.js';
import { checkChallenges } from './inbox.js';

/** @param {{player: string, name: string}} rival */
export function challengeDialog({ player, name }) {
  const fields = { mode: 'race', level: 1 };
  async function send() {
    await settleName();
    const { room } = await api.post(`api/players/${player}/challenge`, fields);
    navigate(route(['play', room]));
    void checkChallenges();
  }
  dialog(
    `Challenge ${isolate(name)}`,
    segmented(
      'Game',
      ['race', 'versus', 'coop'].map((mode) => [mode, MODES[mode].label]),
      fields.mode,
      (mode) => (fields.mode = mode),
    ),
    levelPicker(fields.level, (level) => (fields.level = level)),
    h(
      'p',
      { class: 'muted' },
      'If they have this site open they are told, and have two minutes to answer. ',
      'You wait in a room for two, where you can choose the cave.',
    ),
    button('Send the challenge', send, 'primary', { autofocus: true }),
  );
}
