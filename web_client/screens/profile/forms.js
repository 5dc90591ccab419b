/** Forms with a password in them, marked up as password managers expect. */
import { button, dialog, field, toast } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { limitLetters } from '../../lib/letters.js';
import { MAX_NAME_LENGTH } from '../../session/identity.js';
import { identity } from '../../session/player.js';
import { siteName } from '../../session/site.js';
import { download } from '../../widgets/share.js';

/** @import { Child } from '../../lib/dom.js' */

const SHORTEST_PASSWORD = 8;
const PLAIN_TEXT = { required: true, autocapitalize: 'none', spellcheck: 'false' };

/** @param {string} value */
export function nameField(value) {
  const input = h('input', { name: 'name', autocomplete: 'username', value, ...PLAIN_TEXT });
  limitLetters(input, MAX_NAME_LENGTH);
  return field('Name', input);
}

/** Tells a password manager whose password the form is about. */
export const ownName = () =>
  h('input', { name: 'name', autocomplete: 'username', value: identity.name, hidden: true });

/** @type {(label: string, autocomplete: 'current-password' | 'new-password', name?: string) => HTMLElement} */
export function passwordField(label, autocomplete, name = 'password') {
  const isNew = autocomplete === 'new-password';
  const input = h('input', {
    type: 'password',
    name,
    autocomplete,
    minlength: isNew && SHORTEST_PASSWORD,
    placeholder: isNew && `At least ${SHORTEST_PASSWORD} characters`,
    ...PLAIN_TEXT,
  });
  const reveal = button(
    'Show',
    () => {
      input.type = input.type === 'password' ? 'text' : 'password';
      reveal.textContent = input.type === 'password' ? 'Show' : 'Hide';
    },
    'quiet small',
  );
  return h('div', { class: 'profile-password' }, field(label, input), reveal);
}

export const codeField = () =>
  field('Recovery code', h('input', { name: 'code', autocomplete: 'off', ...PLAIN_TEXT }));

/**
 * @param {{action: string, tone?: string}} words
 * @param {Child[]} fields
 * @param {(values: Record<string, unknown>) => Promise<unknown>} submit What it throws is shown.
 */
export function accountForm({ action, tone = 'primary' }, fields, submit) {
  const problem = h('p', { class: 'error-text', role: 'alert' });
  const send = h('button', { class: `button ${tone}` }, action);
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (send.hasAttribute('aria-busy')) return;
    send.setAttribute('aria-busy', 'true');
    problem.textContent = '';
    try {
      await submit(Object.fromEntries(new FormData(form)));
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
    send.removeAttribute('aria-busy');
  }
  const form = h(
    'form',
    { class: 'profile-form', method: 'post', onsubmit },
    fields,
    problem,
    send,
  );
  return form;
}

/** @type {(code: string) => Promise<unknown>} Resolves once it has been put away. */
export function showRecoveryCode(code) {
  const site = new URL('.', document.baseURI).href;
  const note = `${siteName()} recovery code\nServer: ${site}\nName: ${identity.name}\nCode: ${code}\n`;
  const shown = h('p', { class: 'profile-code' }, code);
  async function copy() {
    getSelection()?.selectAllChildren(shown);
    // Browsers offer the clipboard only over HTTPS.
    if (navigator.clipboard) await navigator.clipboard.writeText(code);
    else document.execCommand('copy');
    toast('Code copied');
  }
  const opened = dialog(
    'Your recovery code',
    h('p', {}, 'If you forget your password, this lets you back in. It is shown only this once.'),
    shown,
    h(
      'div',
      { class: 'row' },
      button('Copy', copy),
      button('Download', () => download('cavecast-recovery-code.txt', new Blob([note]))),
      button('I have kept it', () => opened.close(), 'primary'),
    ),
  );
  // A stray click beside it must not lose the code.
  opened.addEventListener(
    'click',
    (event) => event.target === opened && event.stopImmediatePropagation(),
    { capture: true },
  );
  return new Promise((resolve) => opened.addEventListener('close', resolve));
}
