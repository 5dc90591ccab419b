/** A pasted list as the server reads it, for the organiser to put right before anyone is entered. */
import { checkbox, dialog, field } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { adminApi } from '../../session/admin.js';
import { form, select, submitButton } from '../../lib/forms.js';

/** @import { TournamentAdmin } from './tournament_admin.js' */

/**
 * @typedef {{separator: string, header_line: number, columns: number[], left_out: number[]}} Layout
 * @typedef {{line: number, cells: string[]}} Row
 *
 * @typedef {object} Preview
 * @property {Row[]} rows
 * @property {Layout} layout
 * @property {{line: number, name: string}[]} added
 * @property {{line: number, why: string}[]} skipped
 * @property {string | null} problem
 *
 * @typedef {(layout: Partial<Layout>) => void} Relayout
 */

const HEADER_CHOICES = 10;
const SEPARATORS = {
  tab: 'Tabs',
  comma: 'Commas',
  semicolon: 'Semicolons',
  bar: 'Bars',
  none: 'Nothing',
};

/** @param {Preview} preview */
const columnNumbers = ({ rows }) =>
  Array.from({ length: Math.max(1, ...rows.map(({ cells }) => cells.length)) }, (_, i) => i + 1);

/** @type {(label: string, options: Record<string, string>, chosen: string | number, onChange: (value: string) => void) => HTMLElement} */
function choice(label, options, chosen, onChange) {
  const control = select(options, chosen);
  control.dataset.key = label;
  control.addEventListener('change', () => onChange(control.value));
  return field(label, control);
}

/** @type {(preview: Preview, relayout: Relayout) => HTMLElement} */
function layoutControls(preview, relayout) {
  const { rows, layout } = preview;
  const headings = rows.find(({ line }) => line === layout.header_line)?.cells ?? [];
  const headers = rows.slice(0, HEADER_CHOICES).map(({ line }) => [line, `Line ${line}`]);
  const numbers = columnNumbers(preview);
  const columns = Object.fromEntries(numbers.map((n) => [n, headings[n - 1] || `Column ${n}`]));
  const [first = 0, second = 0] = layout.columns;
  /** @param {(string | number)[]} chosen */
  const useColumns = (...chosen) =>
    relayout({ ...layout, columns: chosen.map(Number).filter(Boolean) });
  return h(
    'div',
    { class: 'cards' },
    choice('Split at', SEPARATORS, layout.separator, (separator) => relayout({ separator })),
    choice('Header', { 0: 'None', ...Object.fromEntries(headers) }, layout.header_line, (line) =>
      relayout({ ...layout, header_line: Number(line) }),
    ),
    numbers.length > 1 && [
      choice('Name column', { 0: 'Automatic', ...columns }, first, (n) => useColumns(n, second)),
      choice('Followed by', { 0: 'Nothing', ...columns }, second, (n) => useColumns(first, n)),
    ],
  );
}

/** @type {(preview: Preview, row: Row, relayout: Relayout) => HTMLElement} */
function tableRow(preview, { line, cells }, relayout) {
  const { layout, added, skipped } = preview;
  const name = added.find((each) => each.line === line)?.name;
  const why = skipped.find((each) => each.line === line)?.why;
  const others = layout.left_out.filter((other) => other !== line);
  const wanted = h('input', {
    type: 'checkbox',
    checked: !why,
    disabled: Boolean(why) && !layout.left_out.includes(line),
    'aria-label': `Enter line ${line}`,
    'data-key': `line ${line}`,
    onchange: () => relayout({ ...layout, left_out: wanted.checked ? others : [...others, line] }),
  });
  const outcome = name ? h('b', { dir: 'auto' }, name) : h('i', {}, why ?? 'cannot be entered');
  return h(
    'tr',
    { class: why ? 'muted' : !name && 'error-text' },
    h('td', {}, h('label', { class: 'checkbox' }, wanted, line)),
    h('td', {}, outcome),
    columnNumbers(preview).map((n) =>
      h('td', { class: layout.columns.includes(n) && 'chosen', dir: 'auto' }, cells[n - 1]),
    ),
  );
}

/** @type {(preview: Preview, relayout: Relayout) => HTMLElement} */
function table(preview, relayout) {
  const headings = ['Line', 'Enters as', ...columnNumbers(preview).map((n) => `Column ${n}`)];
  const head = h(
    'tr',
    {},
    headings.map((text) => h('th', {}, text)),
  );
  const rows = preview.rows.map((row) => tableRow(preview, row, relayout));
  return h('table', { class: 'table' }, h('thead', {}, head), h('tbody', {}, rows));
}

/**
 * @param {TournamentAdmin} admin
 * @param {string} names
 * @param {(added: {entrant: number, token?: string}[]) => void} onEntered
 */
export async function reviewList(admin, names, onEntered) {
  let invite = false;
  /** @type {(layout: Partial<Layout>) => Promise<Preview>} */
  const read = (layout) =>
    adminApi.post(admin.path('entrants/preview'), { names, invite, ...layout });
  const controls = h('div');
  const sheet = h('div', { class: 'organise-sheet', tabindex: 0, role: 'group' });
  sheet.setAttribute('aria-label', 'The list as it was read');
  const problem = h('p', { class: 'error-text event-slot', role: 'alert' });
  const enter = submitButton('');
  let latest = read({}).then(({ layout }) => read(layout));

  /** @param {Preview} preview */
  function show(preview) {
    fill(controls, layoutControls(preview, relayout));
    fill(sheet, table(preview, relayout));
    fill(problem, preview.problem);
    fill(enter, `Enter ${plural(preview.added.length, 'player')}`);
    enter.toggleAttribute('disabled', Boolean(preview.problem) || preview.added.length === 0);
  }

  /** @type {Relayout} */
  function relayout(layout) {
    const asked = (latest = read(layout));
    asked.then(
      (preview) => asked === latest && show(preview),
      (error) => fill(problem, error.message),
    );
  }

  async function submit() {
    const { added } = await admin.act('entrants', { names, invite, ...(await latest).layout });
    opened.close();
    onEntered(added);
  }

  const inviting = checkbox('Enter claimed names as their owners', invite, async (on) => {
    invite = on;
    relayout((await latest).layout);
  });
  inviting.hidden = admin.event.settings.claimed_only;

  show(await latest);
  const opened = dialog('Check the list', form(submit, controls, sheet, inviting, problem, enter));
  opened.style.setProperty('--width', '760px');
}
