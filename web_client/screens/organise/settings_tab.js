/** Changing a tournament's settings, and deleting it. */
import { navigate } from '../../shell/router.js';
import { adminApi } from '../../ui/admin_session.js';
import { button, panel, toast } from '../../ui/components.js';
import { h, renderer } from '../../ui/dom.js';
import { confirm } from './forms.js';
import { settingsForm } from './settings_form.js';

/** @import { Desk, Tab } from './desk.js' */

/** @param {Desk} desk */
function askToDelete(desk) {
  const remove = () => adminApi.delete(desk.path()).then(() => navigate('#/organise'));
  const text = 'Its bracket, standings and log go for good. Finished games stay among the replays.';
  confirm(`Delete ${desk.event.name}?`, 'Delete it', remove, h('p', {}, text));
}

/** @type {(desk: Desk, signal: AbortSignal) => Tab} */
export function settingsTab(desk, signal) {
  const started = () => desk.event.state !== 'signup';
  /** @param {import('../../tournament/state.js').Settings} settings */
  async function onSubmit(settings) {
    // The pool is fixed by now, and a cave in it may have left the server since.
    await adminApi.patch(desk.path(), started() ? { ...settings, caves: undefined } : settings);
    await desk.refresh();
    toast('Settings saved');
  }
  const element = h('div', { class: 'stack' });
  const draw = renderer(element, () => [
    panel(
      'Settings',
      settingsForm(desk.event.settings, { label: 'Save', started: started(), signal, onSubmit }),
    ),
    h(
      'div',
      { class: 'row' },
      button('Delete tournament', () => askToDelete(desk), 'danger'),
    ),
  ]);
  return { element, update: () => draw([desk.event.settings, started()]) };
}
