/** The form for a draft's size and keys. */
import { checkbox, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { elementOptions } from './element_select.js';
import { LATER_OPTIONS, OPTIONS, otherKeys } from './option_table.js';
import { readOption, writeOption } from './options.js';
import { section } from './section.js';
import { sizeForm } from './size_form.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { DraftEditor } from './draft_editor.js' */
/** @import { Option } from './options.js' */

/**
 * `show` runs now and after each edit, to keep a control true to the draft.
 * @typedef {object} Binding
 * @property {(index: number, value: string) => void} write
 * @property {(index: number, show: (value: string) => void) => void} follow
 */

const MAX_TEXT_LENGTH = 200;
const LEVEL_NAMES = ['1', '2', '3', '4', '5'];

/** @type {(binding: Binding, index: number, attributes: Record<string, unknown>) => HTMLElement} */
function input({ write, follow }, index, attributes) {
  const element = h('input', attributes);
  let [typing, known] = [false, ''];
  element.addEventListener('input', () => {
    if (!element.validity.valid) return;
    typing = true;
    const isNumber = element.type === 'number' && element.value !== '';
    write(index, isNumber ? String(element.valueAsNumber) : element.value);
    typing = false;
  });
  element.addEventListener('change', () => element.reportValidity());
  element.addEventListener('blur', () => (element.value = known));
  follow(index, (value) => {
    known = value;
    if (!typing) element.value = value;
  });
  return element;
}

/** @type {(option: Option, binding: Binding, names: string[], attributes: object) => Child} */
function inputs({ label, kind }, binding, names, attributes) {
  const controls = names.map((name, index) => {
    const spoken = `${label}: ${kind === 'levels' ? 'difficulty ' : ''}${name}`;
    const control = name && input(binding, index, { ...attributes, 'aria-label': spoken });
    return control && h('label', {}, control, h('small', {}, name));
  });
  return [h('span', { class: 'label' }, label), h('div', { class: 'editor-inputs' }, controls)];
}

/** @param {Option} option */
const numeric = ({ range: [min, max] = [], unit }) => ({
  type: 'number',
  min,
  max,
  step: unit === 'percent' ? 'any' : 1,
});

/** @type {(label: string, binding: Binding, options: HTMLElement[]) => HTMLElement} */
function list(label, { write, follow }, options) {
  const asSpelt = h('option', { hidden: true });
  const select = h('select', { onchange: () => write(0, select.value) }, options, asSpelt);
  follow(0, (chosen) => {
    // A file may spell an element in any letter case, or in a way of its own.
    asSpelt.textContent = asSpelt.value = chosen;
    const spelling = chosen.toLowerCase();
    select.selectedIndex = [...select.options].findIndex(
      ({ value }) => value.toLowerCase() === spelling,
    );
  });
  return field(label, select);
}

/** @type {Record<Option['kind'], (option: Option, binding: Binding) => Child>} */
const CONTROLS = {
  text: ({ label }, binding) => field(label, input(binding, 0, { maxlength: MAX_TEXT_LENGTH })),
  levels: (option, binding) => inputs(option, binding, LEVEL_NAMES, numeric(option)),
  numbers: (option, binding) => inputs(option, binding, option.parts ?? [], numeric(option)),
  colors: (option, binding) => inputs(option, binding, option.parts ?? [], { type: 'color' }),
  flag({ label }, { write, follow }) {
    const element = checkbox(label, false, (on) => write(0, String(on)));
    const [box] = element.getElementsByTagName('input');
    follow(0, (value) => (box.checked = value === 'true'));
    return element;
  },
  choice: ({ label, choices = {} }, binding) =>
    list(
      label,
      binding,
      Object.entries(choices).map(([value, text]) => h('option', { value }, text)),
    ),
  element: ({ label }, binding) => list(label, binding, elementOptions()),
};

/** @param {string} [text] */
const note = (text) => text && h('small', {}, text);

/** @type {(editor: DraftEditor, signal: AbortSignal) => HTMLElement} */
export function settingsPanel(editor, signal) {
  /** @param {() => void} show */
  const onEdit = (show) => {
    show();
    editor.addEventListener('edit', show, { signal });
  };

  /** @param {Option} option */
  function control(option) {
    const children = CONTROLS[option.kind](option, {
      write: (index, value) =>
        editor.commit(writeOption(editor.draft, option, index, value), `${option.label} ${index}`),
      follow: (index, show) => onEdit(() => show(readOption(editor.draft, option)[index])),
    });
    return h('div', { class: 'field' }, children, note(option.text));
  }

  const others = h('pre');
  const kept = section('Kept from the original', false, () => others);
  onEdit(() => {
    const lines = otherKeys(editor.draft).map((pair) => pair.join('='));
    others.textContent = lines.join('\n');
    kept.hidden = lines.length === 0;
  });

  /** @type {(groups: Record<string, Option[]>, openCount: number) => HTMLElement[]} */
  const sections = (groups, openCount) =>
    Object.entries(groups).map(([title, options], i) =>
      section(title, i < openCount, () => options.map(control)),
    );
  const [first, ...rest] = sections(OPTIONS, 2);
  const levelsNote = note('Rows of five numbers below are for difficulties 1 to 5.');
  return h(
    'div',
    { class: 'editor-settings' },
    first,
    section('Size', true, () => [sizeForm(editor, signal), levelsNote]),
    rest,
    kept,
    h('h2', { class: 'editor-later' }, 'Later elements'),
    sections(LATER_OPTIONS, 0),
  );
}
