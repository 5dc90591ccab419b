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
/** @import { Project } from './project.js' */

/** @typedef {{problems: {fatal: boolean, message: string}[], cave: {key: string} | null}} Verdict */

/** Long enough that a run of strokes is checked once. */
const QUIET_MS = 400;
const NOT_SAVED =
  'Not saved: this browser’s storage is full or blocked. Export this draft, or delete others.';

/** @type {(draft: Draft) => Promise<Verdict>} */
export const check = (draft) => api.post('api/editor/check', { draft });

/** @type {(project: Project, verdict: Verdict) => boolean} Whether its win is on the cave as it is. */
export const isProven = ({ entry }, { cave }) => Boolean(cave && entry.proof?.key === cave.key);

/** @type {(project: Project, signal: AbortSignal) => HTMLElement} */
export function statusBar(project, signal) {
  const { editor } = project;
  const problems = h('div', { class: 'editor-problems', role: 'status' });
  const storage = h('p', { class: 'error-text', role: 'alert' });
  const position = h('p', { class: 'muted editor-position' });
  /** @type {Verdict | undefined} */
  let verdict;
  let timer = 0;

  const show = renderer(problems, (/** @type {[Verdict['problems'], boolean]} */ [list, won]) => [
    list.map(({ fatal, message }) =>
      h('p', {}, fatal ? badge('Problem', 'bad') : badge('Note', 'amber'), message),
    ),
    won
      ? h('p', {}, badge('Won', 'good'), 'Ready to publish.')
      : list.length === 0 && h('p', { class: 'muted' }, 'No problems found. Win it to publish it.'),
  ]);
  const showVerdict = () => verdict && show([verdict.problems, isProven(project, verdict)]);

  async function recheck() {
    const { draft } = editor;
    const answer = await check(draft).catch(({ message }) => ({
      problems: [{ fatal: false, message: `Not checked: ${message}` }],
      cave: null,
    }));
    if (draft === editor.draft) verdict = answer;
    showVerdict();
  }

  function checkSoon() {
    clearTimeout(timer);
    timer = setTimeout(recheck, QUIET_MS);
  }

  fill(problems, h('p', { class: 'muted' }, 'Checking…'));
  recheck();
  editor.addEventListener('edit', checkSoon, { signal });
  onAbort(signal, () => clearTimeout(timer));
  follow(editor, signal, () => {
    const { cursor, shown } = editor;
    setText(position, `${swatchOf(cellAt(shown, cursor)).name} · ${cursor.x}, ${cursor.y}`);
    setText(storage, draftStore.isSaved(project.entry.id) ? '' : NOT_SAVED);
    showVerdict();
  });
  return h('div', { class: 'editor-status' }, storage, problems, position);
}
