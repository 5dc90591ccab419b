import { button, field, panel, showError } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { when } from '../../lib/when.js';
import { adminApi, powers } from '../../session/admin.js';
import { showPlayerCard } from '../../widgets/moderation/player_card.js';
import { line, liveList } from './list.js';

const PATH = 'api/admin/bans';

/** @param {() => Promise<void>} refresh */
function banForm(refresh) {
  const input = h('input', { required: true, autocomplete: 'off', spellcheck: 'false' });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    adminApi.post(PATH, { target: input.value }).then(() => {
      input.value = '';
      return refresh();
    }, showError);
  }
  const label = powers.host ? 'Player id or address' : 'Player id';
  const submit = h('button', { class: 'button' }, 'Ban');
  return h('form', { class: 'name-form', onsubmit }, field(label, input), submit);
}

/** @param {() => Promise<void>} refresh */
export function bansPanel(refresh) {
  /** @param {{kind: string, target: string, note: string, name: string | null, banned_at: string}} ban */
  function row({ kind, target, note, name, banned_at }) {
    const lift = () => adminApi.delete(`${PATH}/${encodeURIComponent(target)}`).then(refresh);
    const label = note || name;
    const more = () => showPlayerCard(target, refresh);
    const detail = [label && `${target} · `, `${kind} · `, when(banned_at)];
    const unban = button('Unban', lift, 'small', { 'aria-label': `Unban ${label || target}` });
    return h(
      'li',
      {},
      line(
        h('b', {}, label || target),
        detail,
        unban,
        kind === 'player' && button('More', more, 'small'),
      ),
    );
  }
  const list = liveList({
    load: (paging) => adminApi.get(PATH, paging),
    empty: 'Nobody is banned.',
    row,
  });
  return { ...list, element: panel('Bans', banForm(refresh), list.element) };
}
