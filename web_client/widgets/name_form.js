/** Asking for a name. */
import { dialog, field, toast } from '../lib/components.js';
import { h } from '../lib/dom.js';
import { MAX_NAME_LENGTH } from '../session/identity.js';
import { identity, rename } from '../session/player.js';

/**
 * @param {{label: string, value: string, action: string}} words
 * @param {(name: string) => Promise<unknown>} submit What it throws is shown under the field.
 */
export function nameEntry({ label, value, action }, submit) {
  const input = h('input', {
    value,
    maxlength: MAX_NAME_LENGTH,
    required: true,
    autocomplete: 'nickname',
  });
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

/** @param {() => void} [onSaved] */
export const nameForm = (onSaved) =>
  nameEntry({ label: 'Nickname', value: identity.name, action: 'Save' }, async (name) => {
    await rename(name);
    onSaved?.();
    toast('Name saved');
  });

export function nameDialog() {
  const opened = dialog(
    'Your name',
    nameForm(() => opened.close()),
  );
  opened.querySelector('input')?.select();
}
