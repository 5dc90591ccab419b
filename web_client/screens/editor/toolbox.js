/** The tools and their options. */
import { button, checkbox } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { pixelIcon } from '../../lib/icons.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { DraftEditor, ToolName } from './draft_editor.js' */

/** @typedef {{label: string, key: string, run: () => unknown, art?: string, tool?: ToolName}} Command */

/** @type {[ToolName, string, string, string][]} Name, label, key and icon. */
// prettier-ignore
const TOOL_BUTTONS = [
  ['pencil', 'Pencil', 'P', '......##. .....#### ....##### ...#####. ..#####.. .#####... #.###.... #..#..... ###......'],
  ['line', 'Line', 'L', '.......## ......### .....###. ....###.. ...###... ..###.... .###..... ###...... ##.......'],
  ['rectangle', 'Rectangle', 'R', '......... ######### #.......# #.......# #.......# #.......# #.......# ######### .........'],
  ['fill', 'Fill', 'F', '....#.... ....#.... ...###... ..#####.. .#######. .#.#####. .#.#####. ..#..##.. ...###...'],
  ['scatter', 'Random fill', 'N', '##....##. ##....##. ...##.... ...##.... .......## ##.....## ##....... ....##... ....##...'],
  ['select', 'Select and move', 'S', '##.###.## #.......# ......... #.......# #.......# #.......# ......... #.......# ##.###.##'],
  ['pick', 'Pick an element', 'I', '....#.... ..#####.. .#..#..#. .#.....#. ###.#.### .#.....#. .#..#..#. ..#####.. ....#....'],
  ['pan', 'Pan', 'H', '....#.... ...###... ....#.... .#..#..#. ######### .#..#..#. ....#.... ...###... ....#....'],
];

// prettier-ignore
const ART = {
  undo: '..#...... .##...... #######.. .##....#. ..#.....# ........# .......#. ..#####.. .........',
  redo: '......#.. ......##. ..####### .#....##. #.....#.. #........ .#....... ..#####.. .........',
  out: '......... ......... ......... ......... .#######. ......... ......... ......... .........',
  in: '......... ....#.... ....#.... ....#.... .#######. ....#.... ....#.... ....#.... .........',
  fit: '###...### #.......# #.......# ...###... ...###... ...###... #.......# #.......# ###...###',
};

const ZOOM_STEP = 1.5;

/** @type {(editor: DraftEditor, board: {zoom: (factor: number) => void, fit: () => void}) => Command[]} */
export const toolCommands = (editor, board) => [
  ...TOOL_BUTTONS.map(([tool, label, key, art]) => ({
    tool,
    label,
    key,
    art,
    run: () => editor.take(tool),
  })),
  { label: 'Undo', key: 'Ctrl+Z', art: ART.undo, run: editor.undo },
  { label: 'Redo', key: 'Ctrl+Y', art: ART.redo, run: editor.redo },
  { label: 'Zoom out', key: '-', art: ART.out, run: () => board.zoom(1 / ZOOM_STEP) },
  { label: 'Zoom in', key: '+', art: ART.in, run: () => board.zoom(ZOOM_STEP) },
  { label: 'Fit', key: '0', art: ART.fit, run: board.fit },
];

/** @type {(editor: DraftEditor, signal: AbortSignal, show: () => void) => void} Now, and on each change. */
export function follow(editor, signal, show) {
  show();
  editor.addEventListener('change', show, { signal });
}

/** @type {Partial<Record<ToolName, (editor: DraftEditor) => Child>>} */
const TOOL_OPTIONS = {
  rectangle: (editor) =>
    checkbox('Filled', editor.brush.solid, (solid) => editor.setBrush({ solid })),
  scatter(editor) {
    const range = { type: 'range', min: 0.02, max: 0.8, step: 0.01, value: editor.brush.density };
    const slider = h('input', range);
    slider.addEventListener('input', () => editor.setBrush({ density: slider.valueAsNumber }));
    return h('label', { class: 'checkbox' }, 'Density', slider);
  },
  select: (editor) => [
    checkbox('Leave a copy', editor.brush.copy, (copy) => editor.setBrush({ copy })),
    button('Erase', () => editor.eraseSelection(), 'small'),
  ],
};

/** @type {(editor: DraftEditor, commands: Command[], signal: AbortSignal) => HTMLElement} */
export function toolStrip(editor, commands, signal) {
  const buttons = commands.map(({ label, key, art = '', run, tool }) => {
    const attributes = { 'aria-label': label, title: `${label} (${key})` };
    const element = button(pixelIcon(art), run, 'quiet square', attributes);
    const steps = () => ({ Undo: editor.past, Redo: editor.future })[label];
    follow(editor, signal, () => {
      if (tool) element.setAttribute('aria-pressed', String(editor.tool === tool));
      element.setAttribute('aria-disabled', String(steps()?.length === 0));
    });
    return element;
  });
  const options = h('div', { class: 'row editor-tool-options' });
  const showOptions = renderer(options, (/** @type {ToolName} */ tool) => [
    h('span', { class: 'label' }, commands.find((command) => command.tool === tool)?.label),
    TOOL_OPTIONS[tool]?.(editor),
  ]);
  follow(editor, signal, () => showOptions(editor.tool));
  const [tools, others] = [
    buttons.slice(0, TOOL_BUTTONS.length),
    buttons.slice(TOOL_BUTTONS.length),
  ];
  return h('div', { class: 'editor-tools' }, h('div', {}, tools), options, h('div', {}, others));
}
