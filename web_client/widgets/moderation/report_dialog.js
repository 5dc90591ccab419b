import { field, toast } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { confirm } from '../../lib/forms.js';
import { limitLetters } from '../../lib/letters.js';
import { api } from '../../session/player.js';

const NOTE_LIMIT = 200;

/** @param {import('../report.js').Reportable[]} choices */
export function reportDialog(choices) {
  let [chosen] = choices;
  const options = choices.map((choice) => {
    const input = h('input', {
      type: 'radio',
      name: 'about',
      checked: choice === chosen,
      onchange: () => (chosen = choice),
    });
    return h('label', { class: 'checkbox' }, input, choice.label);
  });
  const note = limitLetters(h('input', { autocomplete: 'off' }), NOTE_LIMIT);
  async function send() {
    await api.post('api/reports', { ...chosen.about, note: note.value });
    asking.close();
    toast('Thank you. A moderator will take a look.');
  }
  const asking = confirm(
    'Report to the moderators',
    'Send report',
    send,
    h('div', { role: 'radiogroup', 'aria-label': 'What to report' }, options),
    field('What is wrong? (optional)', note),
    h('p', { class: 'muted' }, 'Only the moderators learn who sent it.'),
  );
}
