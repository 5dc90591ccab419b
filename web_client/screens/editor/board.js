/** The draft on screen: zoom, pan, and the mouse, fingers and keys that draw on it. */
import { Element as E } from '../../games/caves/numbers.js';
import { h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { createPicture } from './picture.js';
import { boxOf } from './shapes.js';

/** @import { Point } from './draft.js' */
/** @import { DraftEditor } from './draft_editor.js' */
/** @import { Project } from './project.js' */
/** @import { Box } from './shapes.js' */

const [MIN_TILE, MAX_TILE, MARGIN] = [1, 64, 12];
/** Under this many pixels, rounding a tile down would waste much of the window. */
const SMALL_TILE = 6;
/** A finger needs this much, so a draft opens no smaller, and scrolls. Fit still shows all of it. */
const LEAST_TOUCH_TILE = 12;
const WHEEL_PER_DOUBLING = 300;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(element: HTMLElement, box: Box | null) => void} */
function place(element, box) {
  element.hidden = !box;
  if (!box) return;
  const { left, top, right, bottom } = box;
  const cells = { left, top, width: right - left + 1, height: bottom - top + 1 };
  for (const [side, count] of Object.entries(cells)) {
    element.style.setProperty(side, `calc(${count} * var(--tile))`);
  }
}

/** @type {(project: Project, signal: AbortSignal) => {element: HTMLElement, zoom: (factor: number) => void, fit: () => void}} */
export function createBoard({ editor, view }, signal) {
  const canvas = h('canvas');
  const draw = createPicture(canvas);
  const cursor = h('div', { class: 'editor-cursor' });
  const selection = h('div', { class: 'editor-selection' });
  const seen = h('div');
  const unseen = h('div', { class: 'editor-unseen' }, seen);
  const sheet = h('div', { class: 'editor-sheet' }, canvas, unseen, selection, cursor);
  const label = 'Cave. Arrows move the cursor; hold Space, or press Enter twice, to draw.';
  const element = h(
    'div',
    { class: 'editor-board', tabindex: 0, role: 'application', 'aria-label': label },
    sheet,
  );

  function fittingTile() {
    const across = (element.offsetWidth - 2 * MARGIN) / editor.draft.width;
    const down = (element.offsetHeight - 2 * MARGIN) / editor.draft.height;
    const fitting = Math.max(MIN_TILE, Math.min(across, down, MAX_TILE));
    return fitting < SMALL_TILE ? fitting : Math.floor(fitting);
  }

  let leastTile = matchMedia('(pointer: coarse)').matches ? LEAST_TOUCH_TILE : MIN_TILE;
  const tile = () => view.tile ?? Math.max(leastTile, fittingTile());

  function show() {
    const { width, height } = editor.draft;
    sheet.style.setProperty('--tile', `${tile()}px`);
    canvas.style.width = `${width * tile()}px`;
    canvas.style.height = `${height * tile()}px`;
    element.dataset.tool = editor.tool;
    draw(editor.shown);
    place(cursor, boxOf(editor.cursor, editor.cursor));
    place(selection, editor.selection);
    place(seen, editor.draft.window ?? null);
  }

  /** @type {(on: Point) => Point} From the window's pixels to cells, with fractions. */
  function toCells({ x, y }) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: (x - left) / tile(), y: (y - top) / tile() };
  }

  /** @type {(factor: number, around?: Point) => void} */
  function zoom(factor, around) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const pivot = around ?? { x: left + width / 2, y: top + height / 2 };
    const before = toCells(pivot);
    view.tile = Math.max(MIN_TILE, Math.min(tile() * factor, MAX_TILE));
    show();
    const after = toCells(pivot);
    element.scrollBy((before.x - after.x) * tile(), (before.y - after.y) * tile());
  }

  function fit() {
    view.tile = null;
    leastTile = MIN_TILE;
    show();
  }

  followPointers(element, editor, toCells, zoom);
  followKeys(element, editor, cursor);
  editor.addEventListener('change', show, { signal });
  element.addEventListener('scroll', () =>
    Object.assign(view, { left: element.scrollLeft, top: element.scrollTop }),
  );
  const observer = new ResizeObserver(() => {
    show();
    element.scrollTo(view.left, view.top);
  });
  observer.observe(element, { box: 'border-box' });
  onAbort(signal, () => observer.disconnect());
  return { element, zoom, fit };
}

/** @type {(points: Point[]) => Point & {spread: number}} */
const gripOf = ([a, b = a]) => ({
  x: (a.x + b.x) / 2,
  y: (a.y + b.y) / 2,
  spread: Math.hypot(a.x - b.x, a.y - b.y) || 1,
});

/**
 * One pointer draws. Two fingers, the middle button and the pan tool move the view.
 * @param {HTMLElement} element
 * @param {DraftEditor} editor
 * @param {(on: Point) => Point} toCells
 * @param {(factor: number, around: Point) => void} zoom
 */
function followPointers(element, editor, toCells, zoom) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  let panning = false;
  /** @param {Point} on */
  const cellUnder = (on) => {
    const { x, y } = toCells(on);
    return { x: Math.floor(x), y: Math.floor(y) };
  };

  element.addEventListener('pointerdown', (event) => {
    const onScrollbar = event.target === element && event.pointerType === 'mouse';
    if (onScrollbar) return;
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    panning = down.size > 1 || event.button === MIDDLE_BUTTON || editor.tool === 'pan';
    if (panning && editor.drawing) editor.cancel();
    const eraser = event.button === RIGHT_BUTTON ? { element: E.DIRT } : {};
    if (!panning) editor.press(cellUnder(event), eraser);
  });
  element.addEventListener('pointermove', (event) => {
    if (panning && down.has(event.pointerId)) {
      const before = gripOf([...down.values()]);
      const after = gripOf([...down.set(event.pointerId, event).values()]);
      element.scrollBy(before.x - after.x, before.y - after.y);
      if (down.size > 1) zoom(after.spread / before.spread, after);
      return;
    }
    if (down.has(event.pointerId)) down.set(event.pointerId, event);
    const { x, y } = cellUnder(event);
    if (x !== editor.cursor.x || y !== editor.cursor.y) editor.moveTo({ x, y });
  });
  element.addEventListener(
    'pointerup',
    ({ pointerId }) => down.delete(pointerId) && editor.release(),
  );
  element.addEventListener(
    'pointercancel',
    ({ pointerId }) => down.delete(pointerId) && editor.cancel(),
  );
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  element.addEventListener('wheel', (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(2 ** (-event.deltaY / WHEEL_PER_DOUBLING), event);
  });
}

/**
 * Space is the mouse button. Enter latches it, for those who press one key at a time.
 * @type {(element: HTMLElement, editor: DraftEditor, cursor: HTMLElement) => void}
 */
function followKeys(element, editor, cursor) {
  element.addEventListener('keydown', (event) => {
    const { key, repeat, shiftKey, altKey, metaKey } = event;
    const step = altKey || metaKey ? undefined : ARROWS[key];
    if (step) {
      const [dx, dy] = step.map((cells) => cells * (shiftKey ? 5 : 1));
      editor.moveTo({ x: editor.cursor.x + dx, y: editor.cursor.y + dy });
      cursor.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    } else if (key !== ' ' && key !== 'Enter') {
      return;
    } else if (!repeat) {
      if (editor.drawing) editor.release();
      else editor.press(editor.cursor);
    }
    event.preventDefault();
  });
  element.addEventListener('keyup', ({ key }) => key === ' ' && editor.release());
  element.addEventListener('blur', () => editor.release());
}
