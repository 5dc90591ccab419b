/** Changing a tournament's settings, and copying, calling off or deleting it. */
import { button, field, panel, toast } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { limitLetters } from '../../lib/letters.js';
import { adminApi, hasRole } from '../../session/admin.js';
import { navigate, route } from '../../session/router.js';
import { confirm } from '../../lib/forms.js';
import { MAX_REASON_LENGTH } from './rulings.js';
import { settingsForm } from './settings_form.js';

/** @import { TournamentAdmin, Tab } from './tournament_admin.js' */

/** @param {TournamentAdmin} admin */
function askToDelete(admin) {
  const remove = () => adminApi.delete(admin.path()).then(() => navigate('#/organise'));
  const text = 'Its bracket, standings and log go for good. Finished games stay among the replays.';
  confirm(`Delete ${admin.event.name}?`, 'Delete it', remove, h('p', {}, text));
}

/** @param {TournamentAdmin} admin */
function askToCallOff(admin) {
  const reason = limitLetters(h('input'), MAX_REASON_LENGTH);
  const callOff = () => admin.act('call-off', { reason: reason.value });
  const text = 'Its players are told. A new start time brings it back.';
  confirm(
    `Call off ${admin.event.name}?`,
    'Call it off',
    callOff,
    h('p', {}, text),
    field('Reason', reason),
  );
}

/** @param {TournamentAdmin} admin */
function otherActions(admin) {
  const { id, state, series } = admin.event;
  return h(
    'div',
    { class: 'row' },
    hasRole('organiser') && [
      button('Copy or repeat', route(['organise'], { copy: id })),
      series && button('Its series', route(['organise', 'series', series.id])),
    ],
    state === 'signup' && button('Call off', () => askToCallOff(admin)),
    button('Delete tournament', () => askToDelete(admin), 'danger'),
  );
}

/** @type {(admin: TournamentAdmin, signal: AbortSignal) => Tab} */
export function settingsTab(admin, signal) {
  const started = () => admin.event.state !== 'signup' && !admin.event.called_off;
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
    return [otherActions(admin), panel('Settings', form.element)];
  });
  return { element, update: () => draw([admin.event.settings, admin.event.state, saves]) };
}
