/** Changing a tournament's settings, and deleting it. */
import { button, panel, toast } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { adminApi } from '../../session/admin.js';
import { navigate } from '../../session/router.js';
import { confirm } from '../../lib/forms.js';
import { settingsForm } from './settings_form.js';

/** @import { TournamentAdmin, Tab } from './tournament_admin.js' */

/** @param {TournamentAdmin} admin */
function askToDelete(admin) {
  const remove = () => adminApi.delete(admin.path()).then(() => navigate('#/organise'));
  const text = 'Its bracket, standings and log go for good. Finished games stay among the replays.';
  confirm(`Delete ${admin.event.name}?`, 'Delete it', remove, h('p', {}, text));
}

/** @type {(admin: TournamentAdmin, signal: AbortSignal) => Tab} */
export function settingsTab(admin, signal) {
  const started = () => admin.event.state !== 'signup';
  let saves = 0;
  /** @param {import('../../session/tournament/state.js').Settings} settings */
  async function onSubmit(settings) {
    // The pool is fixed by now, and a cave in it may have left the server since.
    await adminApi.patch(admin.path(), started() ? { ...settings, caves: undefined } : settings);
    admin.settingsForm = undefined;
    saves++;
    await admin.refresh();
    toast('Settings saved');
  }
  const element = h('div', { class: 'stack' });
  const draw = renderer(element, () => {
    const options = { label: 'Save', started: started(), signal, onSubmit };
    const form = (admin.settingsForm = settingsForm(admin.event.settings, options));
    const remove = button('Delete tournament', () => askToDelete(admin), 'danger');
    return [panel('Settings', form.element), h('div', { class: 'row' }, remove)];
  });
  return { element, update: () => draw([admin.event.settings, started(), saves]) };
}
