/** What an account's owner can do: its password, its recovery code and its devices. */
import { badge, button, dialog, notice, panel, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { when } from '../../lib/when.js';
import { syncNow } from '../../session/account_sync.js';
import { api, becomeGuest } from '../../session/player.js';
import { remount } from '../../session/router.js';
import { accountForm, ownName, passwordField, showRecoveryCode } from './forms.js';

/** @typedef {{id: string, label: string | null, seen_at: string, current: boolean}} Device */

function changePassword() {
  const fields = [
    ownName(),
    passwordField('Current password', 'current-password'),
    passwordField('New password', 'new-password', 'new_password'),
  ];
  const opened = dialog(
    'Change your password',
    h('p', { class: 'muted' }, 'Your other devices will be signed out.'),
    accountForm({ action: 'Change it' }, fields, async (values) => {
      await api.post('api/me/password', values);
      opened.close();
      remount();
      toast('Password changed');
    }),
  );
}

function renewRecoveryCode() {
  const fields = [ownName(), passwordField('Password', 'current-password')];
  const opened = dialog(
    'New recovery code',
    h('p', { class: 'muted' }, 'The code that you have now will stop working.'),
    accountForm({ action: 'Make a new code' }, fields, async (values) => {
      const { recovery_code } = await api.post('api/me/recovery-code', values);
      opened.close();
      void showRecoveryCode(recovery_code);
    }),
  );
}

/** @param {string} id This device's. */
async function signOutHere(id) {
  await syncNow();
  await api.delete(`api/me/devices/${id}`);
  await becomeGuest(true);
  remount();
  toast('Signed out. Your drafts are kept with your account.');
}

function deviceList() {
  const list = h('ul', { class: 'stack tight' });
  /** @type {(answer: {items: Device[]}) => void} */
  const show = ({ items }) => fill(list, items.map(row));
  /** @param {Device} device */
  function row({ id, label, seen_at, current }) {
    const name = label ?? 'A device';
    const signOut = () =>
      current ? signOutHere(id) : api.delete(`api/me/devices/${id}`).then(show);
    return h(
      'li',
      { class: 'profile-device' },
      h(
        'div',
        {},
        h('b', { class: 'clip' }, name),
        current ? badge('This one', 'cyan') : h('span', { class: 'muted' }, 'Seen ', when(seen_at)),
      ),
      button('Sign out', signOut, 'small', { 'aria-label': current ? null : `Sign out ${name}` }),
    );
  }
  const holder = h('div', {}, list);
  api
    .get('api/me/devices')
    .then(show, ({ message }) => fill(holder, notice('Could not load', message)));
  return holder;
}

export const accountPanel = () =>
  panel(
    'Signed in on',
    deviceList(),
    h(
      'div',
      { class: 'row' },
      button('Change password', changePassword, 'small'),
      button('New recovery code', renewRecoveryCode, 'small'),
    ),
  );
