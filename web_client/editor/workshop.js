/** The editor's page: it lays the parts out and gives them their keys. */
import { navigate, setTitle } from '../shell/router.js';
import { LEVELS, button, dialog, segmented } from '../ui/components.js';
import { fill, h, setText } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { createBoard } from './board.js';
import { nameOf } from './draft.js';
import { draftsDialog } from './drafts_dialog.js';
import { PALETTE } from './elements.js';
import { acceptFiles, exportDraft, importDialog, warningList } from './files.js';
import { publishDialog } from './publish_dialog.js';
import { settingsPanel } from './settings_panel.js';
import { listenForShortcuts } from './shortcuts.js';
import { askSolver } from './solver_dialog.js';
import { statusBar } from './status.js';
import { follow, palettePanel, toolCommands, toolStrip } from './toolbox.js';

/** @import { Bench } from './bench.js' */
/** @import { Project } from './project.js' */

const ELEMENTS = Object.values(PALETTE).flatMap((group) => group.map(({ element }) => element));

/** @type {(bench: Bench, step: number) => void} */
function stepElement(bench, step) {
  const index = ELEMENTS.indexOf(bench.brush.element) + step;
  bench.setBrush({ element: ELEMENTS.at(index % ELEMENTS.length) });
}

/** @type {(project: Project, signal: AbortSignal) => HTMLElement} */
function header(project, signal) {
  const { bench } = project;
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
  follow(bench, signal, () => {
    if (title.textContent !== nameOf(bench.draft)) setTitle(`Editing ${nameOf(bench.draft)}`);
    setText(title, nameOf(bench.draft));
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
      button('Export', () => exportDraft(bench.draft), 'quiet small editor-wide'),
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

/** @type {(bench: Bench, signal: AbortSignal) => HTMLElement} */
function sidebar(bench, signal) {
  const [palette, settings] = [palettePanel(bench, signal), settingsPanel(bench, signal)];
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

/** @type {(context: import('../shell/router.js').ScreenContext, project: Project) => void} */
export function showWorkshop({ root, signal }, project) {
  const { bench } = project;
  const board = createBoard(project, signal);
  const commands = toolCommands(bench, board);
  root.classList.add('editor');
  fill(
    root,
    header(project, signal),
    toolStrip(bench, commands, signal),
    board.element,
    statusBar(project, signal),
    sidebar(bench, signal),
  );
  const shortcuts = Object.fromEntries(commands.map(({ key, run }) => [key, run]));
  listenForShortcuts(signal, {
    ...shortcuts,
    '=': shortcuts['+'],
    'Ctrl+Shift+Z': bench.redo,
    '[': () => stepElement(bench, -1),
    ']': () => stepElement(bench, 1),
    Delete: () => bench.eraseSelection(),
    Backspace: () => bench.eraseSelection(),
    Escape: () => bench.cancel(),
    T: () => navigate(project.route('play')),
  });
  acceptFiles(signal);
  const warnings = warningList(project.warnings.splice(0));
  if (warnings) dialog('How this copy differs', warnings);
}
