/** Asking for a name. */
import { dialog, field, toast } from '../lib/components.js';
import { h } from '../lib/dom.js';
import { limitLetters } from '../lib/letters.js';
import { MAX_NAME_LENGTH } from '../session/identity.js';
import { identity, onRename, rename } from '../session/player.js';

/**
 * @param {{label: string, value: string, action: string}} words
 * @param {(name: string) => Promise<unknown>} submit What it throws is shown under the field.
 */
export function nameEntry({ label, value, action }, submit) {
  const input = h('input', { value, required: true, autocomplete: 'nickname' });
  limitLetters(input, MAX_NAME_LENGTH);
  const problem = h('p', { class: 'error-text', role: 'alert' });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    problem.textContent = '';
    try {
      await submit(input.value);
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  }
  const save = h('button', { class: 'button primary' }, action);
  return h('form', { class: 'name-form', onsubmit }, field(label, input), save, problem);
}

/**
 * @param {AbortSignal} signal
 * @param {() => void} [onSaved]
 */
export function nameForm(signal, onSaved) {
  const words = { label: 'Nickname', value: identity.name, action: 'Save' };
  const form = nameEntry(words, async (name) => {
    await rename(name);
    onSaved?.();
    toast('Name saved');
  });
  // The default, so that it never replaces what is being typed.
  onRename(() => form.querySelector('input')?.setAttribute('value', identity.name), signal);
  return form;
}

export function nameDialog() {
  const lifetime = new AbortController();
  const opened = dialog(
    'Your name',
    nameForm(lifetime.signal, () => opened.close()),
  );
  opened.addEventListener('close', () => lifetime.abort());
  opened.querySelector('input')?.select();
}
