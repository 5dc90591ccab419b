import { button, field, panel, showError } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { when } from '../../lib/when.js';
import { adminApi } from '../../session/admin.js';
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
  const submit = h('button', { class: 'button' }, 'Ban');
  return h('form', { class: 'name-form', onsubmit }, field('Player id or address', input), submit);
}

/** @param {() => Promise<void>} refresh */
export function bansPanel(refresh) {
  /** @param {{kind: string, target: string, note: string, banned_at: string}} ban */
  function row({ kind, target, note, banned_at }) {
    const lift = () => adminApi.delete(`${PATH}/${encodeURIComponent(target)}`).then(refresh);
    const detail = [note && `${target} · `, `${kind} · `, when(banned_at)];
    const unban = button('Unban', lift, 'small', { 'aria-label': `Unban ${note || target}` });
    return h('li', {}, line(h('b', {}, note || target), detail, unban));
  }
  const list = liveList({
    load: (paging) => adminApi.get(PATH, paging),
    empty: 'Nobody is banned.',
    row,
  });
  return { ...list, element: panel('Bans', banForm(refresh), list.element) };
}
