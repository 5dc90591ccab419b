/** The parts that screens share. Their looks are in lib/styles/components.css. */
import { fill, find, h } from './dom.js';
import { formatNumber } from './format.js';
import { icon } from './icons.js';

/** @import { Child } from './dom.js' */
/** @import { IconName } from './icons.js' */

/** @typedef {string | (() => unknown)} Action A URL to go to, or a function to call. */

export const LEVELS = [1, 2, 3, 4, 5];

const TOAST_MS = 4000;
const MAX_TOASTS = 3;

/**
 * @param {string} text
 * @param {'info' | 'error'} [kind]
 */
export function toast(text, kind = 'info') {
  // An open dialog covers everything outside it.
  const list = document.querySelector('dialog[open] .toasts') ?? find('body > .toasts');
  for (const shown of [...list.children]) if (shown.textContent === text) shown.remove();
  const element = list.appendChild(h('p', { class: `toast ${kind}` }, text));
  if (list.children.length > MAX_TOASTS) list.firstChild?.remove();
  setTimeout(() => element.remove(), TOAST_MS);
}

/** @param {unknown} error */
export const showError = (error) =>
  toast(error instanceof Error ? error.message : String(error), 'error');

/**
 * A link or a button. While a promise from `action` is pending, further clicks are ignored; if it
 * fails, its message is shown.
 * @param {Child} label
 * @param {Action} action
 * @param {string} [classes] Any of primary, quiet, danger, small, large and square.
 * @param {Record<string, unknown>} [attributes]
 * @returns {HTMLElement}
 */
export function button(label, action, classes = '', attributes = {}) {
  const shared = { class: `button ${classes}`, ...attributes };
  if (typeof action === 'string') return h('a', { ...shared, href: action }, label);
  const onclick = async () => {
    if (element.hasAttribute('aria-busy')) return;
    element.setAttribute('aria-busy', 'true');
    try {
      await action();
    } catch (error) {
      showError(error);
    }
    element.removeAttribute('aria-busy');
  };
  const element = h('button', { type: 'button', ...shared, onclick }, label);
  return element;
}

/** @type {(name: IconName, label: string, action: Action) => HTMLElement} */
export const iconButton = (name, label, action) =>
  button(icon(name), action, 'quiet square', {
    'aria-label': label,
    title: label,
    'data-key': name,
  });

/** @type {(text: Child, tone?: 'live' | 'amber' | 'cyan' | 'good' | 'bad' | '') => HTMLElement} */
export const badge = (text, tone = '') => h('span', { class: `badge ${tone}` }, text);

/** @type {(name: string, ...notes: Child[]) => HTMLElement} For a table: it never breaks a word. */
export const nameCell = (name, ...notes) =>
  h('div', { class: 'name-cell' }, h('bdi', { title: name }, name), ...notes);

/** @type {(title: Child, lead?: Child, ...actions: Child[]) => HTMLElement} A screen's h1. */
export const pageHeader = (title, lead, ...actions) =>
  h(
    'div',
    { class: 'page-header' },
    h('div', {}, h('h1', {}, title), lead && h('p', { class: 'muted' }, lead)),
    h('div', { class: 'row' }, ...actions),
  );

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) =>
  h('section', { class: 'panel stack' }, h('h2', {}, title), ...children);

/**
 * Stands in for content that is empty or has failed.
 * @type {(title: string, text: Child, ...actions: Child[]) => HTMLElement}
 */
export const notice = (title, text, ...actions) =>
  h(
    'div',
    { class: 'notice' },
    h('h2', {}, title),
    h('p', { class: 'muted' }, text),
    h('div', { class: 'row' }, ...actions),
  );

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) =>
  h('label', { class: 'field' }, h('span', { class: 'label' }, label), control);

/** @type {(label: string, checked: boolean, onChange: (checked: boolean) => void) => HTMLElement} */
export function checkbox(label, checked, onChange) {
  const input = h('input', { type: 'checkbox', checked, onchange: () => onChange(input.checked) });
  return h('label', { class: 'checkbox' }, input, label);
}

/**
 * A row of buttons of which one is chosen.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} onChange
 */
export function segmented(label, options, chosen, onChange) {
  const buttons = options.map(([value, text]) => {
    const onclick = () => {
      mark(value);
      onChange(value);
    };
    return h('button', { type: 'button', 'data-key': `${label} ${text}`, onclick }, text);
  });
  /** @param {Value} value */
  const mark = (value) =>
    buttons.forEach((item, i) => item.setAttribute('aria-pressed', `${options[i][0] === value}`));
  mark(chosen);
  return h(
    'div',
    { class: 'field', role: 'group', 'aria-label': label },
    h('span', { class: 'label' }, label),
    h('div', { class: 'segmented' }, buttons),
  );
}

/** @type {(level: number, onChange: (level: number) => void) => HTMLElement} */
export const levelPicker = (level, onChange) =>
  segmented(
    'Difficulty',
    LEVELS.map((value) => [value, String(value)]),
    level,
    onChange,
  );

/**
 * Previous and Next for a paged list; nothing if it has one page.
 * @param {{offset: number, limit: number, total: number}} page
 * @param {(offset: number) => unknown} onChange
 */
export function pager({ offset, limit, total }, onChange) {
  if (total <= limit && offset === 0) return null;
  const last = Math.min(offset + limit, total);
  /** @type {(label: string, to: number, disabled: boolean) => HTMLElement} */
  const step = (label, to, disabled) =>
    button(label, () => onChange(to), 'small', { disabled, 'data-key': label });
  return h(
    'div',
    { class: 'pager' },
    step('Previous', Math.max(0, offset - limit), offset === 0),
    `${formatNumber(offset + 1)}–${formatNumber(last)} of ${formatNumber(total)}`,
    step('Next', offset + limit, last === total),
  );
}

/**
 * Opens a modal dialog, which closes on Escape, on a click outside and on leaving the screen.
 * @param {string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const element = h('dialog', { class: 'dialog', 'aria-label': title });
  const close = () => element.close();
  fill(
    element,
    h(
      'div',
      { class: 'stack' },
      h('div', { class: 'row spread' }, h('h2', {}, title), iconButton('close', 'Close', close)),
      ...children,
    ),
    h('div', { class: 'toasts', role: 'status' }),
  );
  element.addEventListener('click', (event) => event.target === element && close());
  element.addEventListener('close', () => element.remove());
  find('.screen').append(element);
  element.showModal();
  return element;
}

/**
 * A button that asks first.
 * @param {string} verb
 * @param {string} object
 * @param {string} consequence
 * @param {() => Promise<unknown>} act
 */
export function confirmed(verb, object, consequence, act) {
  const label = `${verb} ${object}`;
  const ask = () => {
    const confirm = () => act().then(() => asking.close());
    const asking = dialog(`${label}?`, h('p', {}, consequence), button(verb, confirm, 'danger'));
  };
  return button(verb, ask, 'small', { 'aria-label': label, 'data-key': label });
}
