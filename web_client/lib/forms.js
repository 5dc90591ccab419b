/** Forms that show why they failed and keep what was typed. */
import { dialog } from './components.js';
import { h } from './dom.js';

/** @import { Child } from './dom.js' */

/** @type {(label: string, classes?: string) => HTMLElement} */
export const submitButton = (label, classes = 'primary') =>
  h('button', { class: `button ${classes}` }, label);

/** @type {(submit: () => Promise<unknown>, ...children: Child[]) => HTMLFormElement} */
export function form(submit, ...children) {
  const problem = h('p', { class: 'error-text', role: 'alert' });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (element.hasAttribute('aria-busy')) return;
    element.setAttribute('aria-busy', 'true');
    problem.textContent = '';
    await submit().catch((error) => (problem.textContent = error.message));
    element.removeAttribute('aria-busy');
  }
  const element = h('form', { class: 'stack form', onsubmit }, children, problem);
  return element;
}

/**
 * Asks before something that is hard to take back.
 * @param {string} title
 * @param {string} label Of the button that agrees.
 * @param {() => Promise<unknown>} proceed
 * @param {Child[]} children
 */
export function confirm(title, label, proceed, ...children) {
  const submit = () => proceed().then(() => asking.close());
  const asking = dialog(title, form(submit, children, submitButton(label)));
  return asking;
}

/** @type {(value: number, min: number, max: number) => HTMLInputElement} */
export const numberInput = (value, min, max) =>
  h('input', { type: 'number', value, min, max, required: true });

/** @type {(options: Record<string, string | number>, chosen: string | number) => HTMLSelectElement} */
export const select = (options, chosen) =>
  h(
    'select',
    {},
    Object.entries(options).map(([value, text]) =>
      h('option', { value, selected: value === String(chosen) }, text),
    ),
  );
