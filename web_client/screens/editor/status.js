/** The line under the board: what the server finds wrong, whether the draft is safe, and the cursor. */
import { badge } from '../../lib/components.js';
import { fill, h, renderer, setText } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';
import { cellAt } from './draft.js';
import { swatchOf } from './elements.js';
import { draftStore } from './project.js';
import { follow } from './toolbox.js';

/** @import { Draft } from './draft.js' */
/** @import { Entry } from './draft_store.js' */
/** @import { Project } from './project.js' */

/**
 * @typedef {object} Verdict
 * @property {{fatal: boolean, message: string}[]} problems
 * @property {{key: string} | null} cave
 * @property {boolean} [entrance]
 * @property {{ready: boolean, reason: string | null}} [publishing] Only with a win on this very cave.
 */

/** Long enough that a run of strokes is checked once. */
const QUIET_MS = 400;
const NOT_SAVED =
  'Not saved: this browser’s storage is full or blocked. Export this draft, or delete others.';
const SET_NOT_SAVED =
  'This browser has no room for the rest of the imported set. Export it before you close the page.';

/** @type {(draft: Draft) => Promise<Verdict>} */
export const check = (draft) => api.post('api/editor/check', { draft });

/** @type {(entry: Entry) => Promise<Verdict>} The check, and whether its win would be accepted. */
export async function judge({ draft, proof }) {
  const verdict = await check(draft);
  if (!proof || proof.key !== verdict.cave?.key) return verdict;
  return { ...verdict, publishing: await api.post('api/editor/readiness', { draft, ...proof }) };
}

/** @param {Verdict} verdict */
function verdictLines({ problems, publishing }) {
  const lines = problems.map(({ fatal, message }) =>
    h('p', {}, fatal ? badge('Problem', 'bad') : badge('Note', 'amber'), message),
  );
  if (publishing?.ready) return [lines, h('p', {}, badge('Won', 'good'), 'Ready to publish.')];
  if (publishing) {
    // Its reason may repeat a problem that is already shown.
    const reason = publishing.reason ?? '';
    const said = problems.some(
      ({ message }) => message.includes(reason) || reason.includes(message),
    );
    return [
      lines,
      h('p', {}, badge('Won', 'amber'), `Not ready to publish${said ? '' : `: ${reason}`}.`),
    ];
  }
  return lines.length
    ? lines
    : h('p', { class: 'muted' }, 'No problems found. Win it to publish it.');
}

/** @param {Entry} entry */
function storageWarning(entry) {
  if (!draftStore.isSaved(entry.id)) return NOT_SAVED;
  return draftStore.isSourceSaved(entry) ? '' : SET_NOT_SAVED;
}

/** @type {(project: Project, signal: AbortSignal) => HTMLElement} */
export function statusBar(project, signal) {
  const { editor } = project;
  const problems = h('div', { class: 'editor-problems', role: 'status' });
  const storage = h('p', { class: 'error-text', role: 'alert' });
  const position = h('p', { class: 'muted editor-position' });
  const show = renderer(problems, verdictLines);
  let timer = 0;
  /** @type {Entry['proof']} */
  let judgedProof;

  async function recheck() {
    const { draft, proof } = project.entry;
    judgedProof = proof;
    const verdict = await judge(project.entry).catch(({ message }) => ({
      problems: [{ fatal: false, message: `Not checked: ${message}` }],
      cave: null,
    }));
    if (draft === editor.draft && proof === judgedProof) show(verdict);
  }

  function checkSoon() {
    clearTimeout(timer);
    timer = setTimeout(recheck, QUIET_MS);
  }

  fill(problems, h('p', { class: 'muted' }, 'Checking…'));
  recheck();
  editor.addEventListener('edit', checkSoon, { signal });
  addEventListener('focus', checkSoon, { signal }); // the server may have restarted meanwhile
  onAbort(signal, () => clearTimeout(timer));
  follow(editor, signal, () => {
    const { cursor, shown } = editor;
    setText(position, `${swatchOf(cellAt(shown, cursor)).name} · ${cursor.x}, ${cursor.y}`);
    setText(storage, storageWarning(project.entry));
    if (project.entry.proof !== judgedProof) recheck();
  });
  return h('div', { class: 'editor-status' }, storage, problems, position);
}
