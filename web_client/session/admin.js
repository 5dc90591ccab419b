/**
 * Acting as the host, with the admin token, or under a role, as the browser's own player. The admin
 * token is kept for this tab only, and never put in a URL.
 */
import { button, field, pageHeader } from '../lib/components.js';
import { fill, h } from '../lib/dom.js';
import { recall, remember } from '../lib/tab_storage.js';
import { Api, ApiError } from '../net/api.js';
import { api, identity } from './player.js';
import { remount, route } from './router.js';

/** @typedef {{role: 'moderator' | 'organiser' | 'referee', tournament: string | null}} Grant */

const STORAGE_KEY = 'cavecast.v1.admin';

/** As of the latest loadPowers. They decide only what is shown. */
export const powers = { host: false, roles: /** @type {Grant[]} */ ([]) };

export const adminApi = new Api({
  get token() {
    return powers.host ? recall(STORAGE_KEY) : identity.token;
  },
});

/** @type {(role: Grant['role'], tournament?: string | null) => boolean} */
export const hasRole = (role, tournament = null) =>
  powers.host || powers.roles.some((held) => held.role === role && held.tournament === tournament);

export const canModerate = () => hasRole('moderator');
export const canOrganise = () =>
  powers.host || powers.roles.some(({ role }) => role !== 'moderator');

/** @type {(token: string) => Promise<boolean>} */
async function accepts(token) {
  // Anything else could not be sent in a header.
  if (!/^[!-~]+$/.test(token)) return false;
  try {
    await new Api({ token }).get('api/admin/session');
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) return false;
    throw error;
  }
}

/** Asks nothing of the server for a guest. */
export async function loadPowers() {
  const host = await accepts(recall(STORAGE_KEY));
  const roles = !host && identity.claimed ? (await api.get('api/me/roles')).items : [];
  Object.assign(powers, { host, roles });
}

/** @type {(onSignedIn: () => void) => HTMLElement} */
function signInForm(onSignedIn) {
  const input = h('input', { type: 'password', required: true, autocomplete: 'current-password' });
  const problem = h('p', { class: 'error-text', role: 'alert' });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const token = input.value.trim();
    problem.textContent = '';
    try {
      if (!(await accepts(token))) throw new Error('That is not the admin token.');
      remember(STORAGE_KEY, token);
      onSignedIn();
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  }
  const submit = h('button', { class: 'button primary' }, 'Sign in');
  const form = { class: 'panel name-form', style: { 'max-width': '560px' }, onsubmit };
  return h('form', form, field('Admin token', input), submit, problem);
}

/**
 * Resolves once `adminApi` can be used, after asking for the token in `root` if need be.
 * @param {HTMLElement} root
 * @param {string} title The screen's.
 * @param {() => boolean} isAllowed
 * @returns {Promise<void>}
 */
export async function signIn(root, title, isAllowed) {
  await loadPowers();
  if (isAllowed()) return;
  const lead = 'The host’s token is in the file admin-token, in the server’s data folder.';
  const ownWay = identity.claimed
    ? `${identity.name} has no role for this page. The host can give you one.`
    : [
        'Has the host given you a role? ',
        h('a', { href: route(['profile'], { 'sign-in': true }) }, 'Use your own account'),
        '.',
      ];
  await new Promise((resolve) => {
    const form = signInForm(() => resolve(undefined));
    fill(root, pageHeader(title, lead), form, h('p', {}, ownWay));
    root.querySelector('input')?.focus();
  });
  Object.assign(powers, { host: true, roles: [] });
  fill(root);
}

/** For the host; an account signs out on its profile. */
export function signOutButton() {
  if (!powers.host) return null;
  const signOut = () => {
    remember(STORAGE_KEY, '');
    remount();
  };
  return button('Sign out', signOut, 'quiet small');
}
