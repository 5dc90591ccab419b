/** On-screen controls: a pad that a thumb slides over, and buttons. */
import { h, useStyles } from '../ui/dom.js';

/** @import { Keys } from './keys.js' */

useStyles(new URL('touch.css', import.meta.url));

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
 * Makes `element` hold the key that `keyAt` names for the finger on it.
 * @param {HTMLElement} element
 * @param {Keys} keys
 * @param {string} source
 * @param {(event: PointerEvent, current: string | null) => string | null} keyAt
 */
function followFinger(element, keys, source, keyAt) {
  /** @type {number | null} */
  let finger = null;
  /** @param {string | null} key */
  const hold = (key) => {
    element.dataset.held = key ?? '';
    keys.set(source, key);
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId === finger) hold(keyAt(event, element.dataset.held || null));
  };
  /** @type {(event: PointerEvent, letGo: () => void) => void} */
  const end = (event, letGo) => {
    if (event.pointerId !== finger) return;
    finger = null;
    letGo();
    hold(null);
  };
  element.addEventListener('pointerdown', (event) => {
    finger = event.pointerId;
    element.setPointerCapture(finger);
    move(event);
  });
  element.addEventListener('pointermove', move);
  element.addEventListener('pointerup', (event) => end(event, () => {}));
  element.addEventListener('pointercancel', (event) => end(event, keys.releaseAll));
  return element;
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

/**
 * @param {Keys} keys
 * @param {{key: string, label: string}[]} buttons
 */
export function touchControls(keys, buttons) {
  const element = h(
    'div',
    { class: 'touch', 'aria-hidden': 'true' },
    slidingPad(keys),
    h(
      'div',
      { class: 'touch-buttons' },
      buttons.map(({ key, label }) =>
        followFinger(h('div', { class: 'touch-button' }, label), keys, `touch ${key}`, () => key),
      ),
    ),
  );
  // iOS zooms on a double tap and magnifies on a long one, whatever touch-action says.
  for (const type of ['touchstart', 'contextmenu']) {
    element.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }
  return element;
}
