/** Import and export. The server reads and writes the files. */
import { button, dialog, field, levelPicker, showError } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural, sentence } from '../../lib/format.js';
import { api } from '../../session/player.js';
import { download } from '../../widgets/share.js';
import { nameOf } from './draft.js';
import { draftStore, openNew } from './project.js';

/** @import { Draft } from './draft.js' */
/** @import { Entry } from './draft_store.js' */
/** @import { Warning } from './project.js' */

/**
 * @typedef {object} Imported
 * @property {string} name
 * @property {string} author
 * @property {string | null} [source] The whole set, as BDCFF.
 * @property {{number: number, name: string, playable: boolean, reason: string}[]} caves
 * @property {number} number
 * @property {Draft | null} draft
 * @property {Warning[]} warnings
 * @property {string[]} [members] The sets in a zip.
 * @property {string} [member]
 * @property {string} [problem] Why that one cannot be read.
 *
 * @typedef {{cave?: number, level: number, member?: string}} Choice
 */

/** The limit of the import route. */
const MAX_FILE_MIB = 8;

/** @param {Entry} entry One that was imported goes back into its set, unless the author says not. */
export async function exportDraft({ draft, source }) {
  /** @type {(name: string, body: object) => Promise<void>} */
  const save = async (name, body) =>
    download(`${name}.bd`, await api.postForFile('api/editor/export', body));
  if (!source) return save(nameOf(draft), { draft });
  const { id, name, count, cave, level } = source;
  const bdcff = draftStore.sourceText(id);
  const whole = () => save(name || nameOf(draft), { draft, source: { bdcff, cave, level } });
  const alone = () =>
    save(nameOf(draft), { draft, source: bdcff ? { bdcff, cave, level, alone: true } : null });
  if (bdcff && count === 1) return whole();

  /** @type {(label: string, act: () => Promise<void>, classes: string) => HTMLElement} */
  const option = (label, act, classes) =>
    button(label, () => act().then(() => asking.close()), classes);
  const asking = dialog(
    'Export',
    bdcff
      ? h('p', {}, `This is cave ${cave} of ${count} in ${name ? `“${name}”` : 'its set'}.`)
      : h('p', { class: 'error-text' }, 'This browser no longer has the set that it came from.'),
    h(
      'div',
      { class: 'row' },
      bdcff && option('The whole set, with this edit', whole, 'primary'),
      option('This cave alone', alone, ''),
    ),
  );
}

/** @type {(file: Blob, query: Choice & {source?: number}) => Promise<Imported>} */
const upload = (file, query) =>
  api.upload('api/editor/import', file, {
    ...query,
    file: file instanceof File ? file.name : undefined,
  });

/** @type {(file: Blob, choice: Choice) => Promise<void>} Keeps the set too, for the export. */
async function openImported(file, choice) {
  const imported = await upload(file, { ...choice, source: 1 });
  const { draft, source: text, name, author, caves, number: cave, warnings } = imported;
  if (!draft) return;
  const { level } = choice;
  const source = text
    ? { id: draftStore.addSource(text), name, count: caves.length, cave, level }
    : undefined;
  const after = draft.keys.Author ?? author;
  openNew({ draft, warnings: source ? [] : warnings }, { level, source, after });
}

/** @param {Warning[]} warnings */
export const warningList = (warnings) =>
  warnings.length > 0 &&
  h(
    'ul',
    { class: 'editor-warnings', tabindex: 0, 'aria-label': plural(warnings.length, 'warning') },
    warnings.map(({ line, message }) =>
      h('li', {}, line ? [h('b', {}, `Line ${line}: `), message] : sentence(message)),
    ),
  );

/** @param {Blob} [given] A file that was dropped or pasted on the page. */
export function importDialog(given) {
  const result = h('div', { class: 'stack', 'aria-live': 'polite' });
  let asked = 0;

  /** @type {(file: Blob, query: Choice) => Promise<void>} */
  async function read(file, query) {
    const mine = ++asked;
    result.querySelector('.primary')?.setAttribute('disabled', '');
    try {
      if (file.size > MAX_FILE_MIB << 20)
        throw new Error(`The file is larger than ${MAX_FILE_MIB} MiB.`);
      const imported = await upload(file, query);
      if (mine !== asked) return;
      fill(result, setPicker(file, query.level, imported), preview(file, query.level, imported));
    } catch (error) {
      const text = `Not imported: ${/** @type {Error} */ (error).message}`;
      if (mine === asked) fill(result, h('p', { class: 'error-text' }, text));
    }
  }

  /** @type {(file: Blob, level: number, imported: Imported) => import('../../lib/dom.js').Child} */
  function setPicker(file, level, { members, member }) {
    if (!members) return null;
    const select = h(
      'select',
      { 'data-key': 'member', onchange: () => read(file, { member: select.value, level }) },
      members.map((name) => h('option', { value: name, selected: name === member }, name)),
    );
    return field(`Set (${members.length} in the zip)`, select);
  }

  /** @type {(file: Blob, level: number, imported: Imported) => import('../../lib/dom.js').Child} */
  function preview(file, level, { caves, number, draft, warnings, member, problem }) {
    if (problem) return h('p', { class: 'error-text' }, `Not imported: ${problem}`);
    const select = h(
      'select',
      {
        'data-key': 'cave',
        onchange: () => read(file, { cave: Number(select.value), level, member }),
      },
      caves.map((cave) =>
        h(
          'option',
          { value: cave.number, selected: cave.number === number },
          `${cave.number}. ${cave.name}${cave.playable ? '' : ' (not playable)'}`,
        ),
      ),
    );
    const reason = caves.find((cave) => cave.number === number)?.reason;
    return [
      field(`Cave (${caves.length} in the file)`, select),
      levelPicker(level, (chosen) => read(file, { cave: number, level: chosen, member })),
      warningList(warnings),
      draft &&
        h(
          'p',
          { class: 'muted' },
          'Export gives back the whole file, with only your edits changed.',
        ),
      draft
        ? button(
            'Open as a new draft',
            () => openImported(file, { cave: number, level, member }),
            'primary',
          )
        : h('p', { class: 'error-text' }, `Not playable: ${reason}`),
    ];
  }

  const picker = h('input', { type: 'file' });
  picker.addEventListener('change', () => picker.files?.[0] && read(picker.files[0], { level: 1 }));
  const text = h('textarea', { rows: 3, spellcheck: 'false', placeholder: '[BDCFF]' });
  const readText = () => read(new Blob([text.value]), { level: 1 });
  document.querySelector('dialog')?.close();
  dialog(
    'Import a cave',
    !given && [
      h(
        'p',
        { class: 'muted' },
        'A .bd, .gds or .zip file, or raw C64 data. You can also drop it on the page.',
      ),
      field('Choose a file', picker),
      field('Or paste its text', text),
      button('Read the text', readText),
    ],
    result,
  );
  if (given) read(given, { level: 1 }).catch(showError);
}

/** @param {AbortSignal} signal */
export function acceptFiles(signal) {
  /** @param {DragEvent} event */
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === 'drop' && file) importDialog(file);
  }
  /** @param {ClipboardEvent} event */
  function onPaste({ target, clipboardData }) {
    if (target instanceof Element && target.closest('input, textarea')) return;
    const file = clipboardData?.files[0] ?? new Blob([clipboardData?.getData('text') ?? '']);
    if (file.size > 0) importDialog(file);
  }
  addEventListener('dragover', onDrag, { signal });
  addEventListener('drop', onDrag, { signal });
  document.addEventListener('paste', onPaste, { signal });
}
