/** A guest's ways to an account: claiming their name, signing in, and the recovery code. */
import { button, segmented, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { Api } from '../../net/api.js';
import { api, becomePlayer, identity, takePlayer } from '../../session/player.js';
import { remount } from '../../session/router.js';
import { accountForm, codeField, nameField, passwordField, showRecoveryCode } from './forms.js';

/** In each, the first that matches. */
const BROWSERS = { Edge: /Edg/, Firefox: /Firefox|FxiOS/, Chrome: /Chrom|CriOS/, Safari: /Safari/ };
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  Mac: /Mac OS/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

/** As the list of devices shows it: "Firefox on Linux". */
function deviceName() {
  const [browser = 'A browser', system] = [BROWSERS, SYSTEMS].map(
    (table) => Object.entries(table).find(([, sign]) => sign.test(navigator.userAgent))?.[0],
  );
  return system ? `${browser} on ${system}` : browser;
}

/** @param {string} text */
const lead = (text) => h('p', { class: 'muted' }, text);

const claimForm = () => [
  lead('Nobody else can use a claimed name. Your games, settings and drafts follow it anywhere.'),
  accountForm(
    { action: 'Claim this name' },
    [nameField(identity.name), passwordField('Choose a password', 'new-password')],
    async (values) => {
      const claimed = await api.post('api/me/claim', { ...values, device: deviceName() });
      takePlayer({ ...claimed, guest: false });
      await showRecoveryCode(claimed.recovery_code);
      remount();
    },
  ),
];

/** @type {(path: string, values: object) => Promise<void>} */
async function enter(path, values) {
  const entered = await new Api().post(path, { ...values, device: deviceName() });
  await becomePlayer(entered);
  if (entered.recovery_code) await showRecoveryCode(entered.recovery_code);
  remount();
  toast(`Welcome back, ${identity.name}`);
}

const recoveryForm = () => [
  lead('This signs out all your other devices. Lost the code too? A moderator can issue another.'),
  accountForm(
    { action: 'Set the new password' },
    [nameField(''), codeField(), passwordField('New password', 'new-password')],
    (values) => enter('api/recover', values),
  ),
];

/** @param {() => void} onForgotten */
const signInForm = (onForgotten) => [
  lead(
    `Your drafts come with you. Games played here as ${identity.name} stay with that guest, who is back when you sign out.`,
  ),
  accountForm(
    { action: 'Sign in' },
    [nameField(''), passwordField('Password', 'current-password')],
    (values) => enter('api/sign-in', values),
  ),
  button('Forgot your password?', onForgotten, 'quiet small'),
];

/** @param {boolean} signingIn Which form comes first. */
export function guestPanel(signingIn) {
  const title = h('h2');
  const body = h('div', { class: 'stack' });
  /** @param {boolean} returning */
  function show(returning) {
    title.textContent = returning ? 'Welcome back' : 'Stake your claim';
    fill(body, returning ? signInForm(() => fill(body, recoveryForm())) : claimForm());
  }
  /** @type {[boolean, string][]} */
  const ways = [
    [false, 'Claim a name'],
    [true, 'I have a password'],
  ];
  show(signingIn);
  return h(
    'section',
    { class: 'panel stack profile-claim' },
    title,
    segmented('Account', ways, signingIn, show),
    body,
  );
}
