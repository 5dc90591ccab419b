/** Signing in with the admin token. It is kept for this tab only, and never put in a URL. */
import { button, field, pageHeader } from '../lib/components.js';
import { fill, h } from '../lib/dom.js';
import { recall, remember } from '../lib/tab_storage.js';
import { Api, ApiError } from '../net/api.js';
import { remount } from './router.js';

const STORAGE_KEY = 'cavecast.v1.admin';

const session = {
  get token() {
    return recall(STORAGE_KEY);
  },
};

/** The API as the host. */
export const adminApi = new Api(session);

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
 * @returns {Promise<void>}
 */
export async function signIn(root, title) {
  if (await accepts(session.token)) return;
  const lead = 'The token is in the file admin-token, in the server’s data folder.';
  await new Promise((resolve) => {
    const form = signInForm(() => resolve(undefined));
    fill(root, pageHeader(title, lead), form);
    root.querySelector('input')?.focus();
  });
  fill(root);
}

export function signOutButton() {
  const signOut = () => {
    remember(STORAGE_KEY, '');
    remount();
  };
  return button('Sign out', signOut, 'quiet small');
}
