import { dialog, field, toast } from '../lib/components.js';
import { h } from '../lib/dom.js';
import { MAX_NAME_LENGTH } from '../session/identity.js';
import { identity, rename } from '../session/player.js';

/** @param {() => void} [onSaved] */
export function nameForm(onSaved) {
  const input = h('input', {
    value: identity.name,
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
      await rename(input.value);
      onSaved?.();
      toast('Name saved');
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  }
  const save = h('button', { class: 'button primary' }, 'Save');
  return h('form', { class: 'name-form', onsubmit }, field('Nickname', input), save, problem);
}

export function nameDialog() {
  const opened = dialog(
    'Your name',
    nameForm(() => opened.close()),
  );
  opened.querySelector('input')?.select();
}
