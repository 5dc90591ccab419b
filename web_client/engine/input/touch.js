/** On-screen controls: a pad that a thumb slides over, and buttons. */
import { h } from '../../lib/dom.js';
import { TOUCH_TAP_MS } from './keys.js';

/** @import { Keys } from './keys.js' */

/** The middle of the pad, as a part of its radius, where no direction is held. */
const DEAD_ZONE = 0.18;
/** How much the other axis must lead to turn, so that a thumb on a diagonal does not flutter. */
const TURN_BIAS = 1.25;

/** @type {(x: number, y: number, current: string | null) => string | null} x and y in radii. */
function padDirection(x, y, current) {
  if (Math.hypot(x, y) < DEAD_ZONE) return null;
  const horizontal = x < 0 ? 'left' : 'right';
  const vertical = y < 0 ? 'up' : 'down';
  const across = Math.abs(x) * (current === horizontal ? TURN_BIAS : 1);
  const along = Math.abs(y) * (current === vertical ? TURN_BIAS : 1);
  return across > along ? horizontal : vertical;
}

/**
 * Reports the latest pointer to press `element` wherever it goes, and null once it has lifted.
 * @param {HTMLElement} element
 * @param {(event: PointerEvent | null) => void} report
 * @param {() => void} [onCancel] Called first if the system took the pointer away.
 */
export function followPointer(element, report, onCancel) {
  /** @type {number | null} */
  let pointer = null;
  /** @param {PointerEvent} event */
  const end = (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    if (event.type === 'pointercancel') onCancel?.();
    report(null);
  };
  element.addEventListener('pointerdown', (event) => {
    pointer = event.pointerId;
    element.setPointerCapture(pointer);
    report(event);
  });
  element.addEventListener('pointermove', (event) => event.pointerId === pointer && report(event));
  element.addEventListener('pointerup', end);
  element.addEventListener('pointercancel', end);
  return element;
}

/**
 * Makes `element` hold the key that `keyAt` names for the finger on it.
 * @param {HTMLElement} element
 * @param {Keys} keys
 * @param {string} source
 * @param {(event: PointerEvent, current: string | null) => string | null} keyAt
 */
function followFinger(element, keys, source, keyAt) {
  /** @param {PointerEvent | null} event */
  const hold = (event) => {
    const key = event && keyAt(event, element.dataset.held || null);
    element.dataset.held = key ?? '';
    keys.set(source, key, TOUCH_TAP_MS);
  };
  return followPointer(element, hold, keys.releaseAll);
}

/** @param {Keys} keys */
function slidingPad(keys) {
  const arrows = ['up', 'right', 'down', 'left'].map((name) => h('i', { class: name }));
  const pad = h('div', { class: 'touch-pad' }, arrows);
  return followFinger(pad, keys, 'pad', (event, current) => {
    const { left, top, width } = pad.getBoundingClientRect();
    const radius = width / 2;
    const [x, y] = [event.clientX - left, event.clientY - top].map((at) => at / radius - 1);
    return padDirection(x, y, current);
  });
}

/** @type {(keys: Keys, button: {key: string, label: string}) => HTMLElement} */
export const touchButton = (keys, { key, label }) =>
  followFinger(h('div', { class: 'touch-button' }, label), keys, `touch ${key}`, () => key);

/** @param {HTMLElement[]} controls */
export function touchArea(...controls) {
  const element = h('div', { class: 'touch', 'aria-hidden': 'true' }, controls);
  // iOS zooms on a double tap and magnifies on a long one, whatever touch-action says.
  for (const type of ['touchstart', 'contextmenu']) {
    element.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  return element;
}

/** @type {(keys: Keys, buttons?: {key: string, label: string}[]) => HTMLElement} */
export const touchControls = (keys, buttons = []) =>
  touchArea(
    slidingPad(keys),
    h(
      'div',
      { class: 'touch-buttons' },
      buttons.map((button) => touchButton(keys, button)),
    ),
  );
