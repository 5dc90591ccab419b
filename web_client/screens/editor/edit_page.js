/** The editor's page: it lays the parts out and gives them their keys. */
import { LEVELS, button, dialog, segmented } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { navigate, setTitle } from '../../session/router.js';
import { createBoard } from './board.js';
import { nameOf } from './draft.js';
import { draftsDialog } from './drafts_dialog.js';
import { SWATCHES } from './elements.js';
import { acceptFiles, exportDraft, importDialog, warningList } from './files.js';
import { palettePanel } from './palette_panel.js';
import { publishDialog } from './publish_dialog.js';
import { settingsPanel } from './settings_panel.js';
import { listenForShortcuts } from './shortcuts.js';
import { askSolver } from './solver_dialog.js';
import { statusBar } from './status.js';
import { follow, toolCommands, toolStrip } from './toolbox.js';

/** @import { DraftEditor } from './draft_editor.js' */
/** @import { Project } from './project.js' */

const ELEMENTS = SWATCHES.map(({ element }) => element);

/** @type {(editor: DraftEditor, step: number) => void} */
function stepElement(editor, step) {
  const index = ELEMENTS.indexOf(editor.brush.element) + step;
  editor.setBrush({ element: ELEMENTS.at(index % ELEMENTS.length) });
}

/** @type {(project: Project, signal: AbortSignal) => HTMLElement} */
function header(project, signal) {
  const { editor } = project;
  const title = h('h1', { class: 'clip' });
  const level = h(
    'select',
    {
      'aria-label': 'Difficulty to try',
      onchange: () => project.update({ level: Number(level.value) }),
    },
    LEVELS.map((value) => h('option', { value }, `Difficulty ${value}`)),
  );
  level.value = String(project.entry.level);
  follow(editor, signal, () => {
    if (title.textContent !== nameOf(editor.draft)) setTitle(`Editing ${nameOf(editor.draft)}`);
    setText(title, nameOf(editor.draft));
  });
  /** @type {() => Promise<void>} */
  const solve = () => askSolver(project, signal, publish);
  const publish = () => publishDialog(project, solve);
  return h(
    'div',
    { class: 'editor-header' },
    h(
      'div',
      {},
      button(icon('back'), '#/', 'quiet square editor-home', { 'aria-label': 'Lobby' }),
      title,
      button('Drafts', () => draftsDialog(project), 'small'),
      button('Import', () => importDialog(), 'quiet small editor-wide'),
      button('Export', () => exportDraft(project.entry), 'quiet small editor-wide'),
      level,
    ),
    h(
      'div',
      {},
      button([icon('play'), 'Play'], project.route('play'), 'primary small', { title: 'Play (T)' }),
      button('Ask the solver', solve, 'small'),
      button('Publish', publish, 'small'),
    ),
  );
}

/** @type {(editor: DraftEditor, signal: AbortSignal) => HTMLElement} */
function sidebar(editor, signal) {
  const [palette, settings] = [palettePanel(editor, signal), settingsPanel(editor, signal)];
  /** @param {HTMLElement} chosen */
  const show = (chosen) => [palette, settings].forEach((page) => (page.hidden = page !== chosen));
  show(palette);
  const tabs = segmented(
    'Panel',
    [
      [palette, 'Elements'],
      [settings, 'Settings'],
    ],
    palette,
    show,
  );
  return h('div', { class: 'editor-side' }, tabs, palette, settings);
}

/** @type {(context: import('../../session/router.js').ScreenContext, project: Project) => void} */
export function showEditPage({ root, signal }, project) {
  const { editor } = project;
  const board = createBoard(project, signal);
  const commands = toolCommands(editor, board);
  root.classList.add('editor');
  fill(
    root,
    header(project, signal),
    toolStrip(editor, commands, signal),
    board.element,
    statusBar(project, signal),
    sidebar(editor, signal),
  );
  const shortcuts = Object.fromEntries(commands.map(({ key, run }) => [key, run]));
  listenForShortcuts(signal, {
    ...shortcuts,
    '=': shortcuts['+'],
    'Ctrl+Shift+Z': editor.redo,
    '[': () => stepElement(editor, -1),
    ']': () => stepElement(editor, 1),
    Delete: () => editor.eraseSelection(),
    Backspace: () => editor.eraseSelection(),
    Escape: () => editor.cancel(),
    T: () => navigate(project.route('play')),
  });
  acceptFiles(signal);
  const warnings = warningList(project.warnings.splice(0));
  if (warnings) dialog('How this copy differs', warnings);
}
