/** Moving through any page with a gamepad, and through an element marked `data-menu` with arrows. */
import { onGamepad } from './gamepad.js';

/** @typedef {[number, number]} Step */

/** @type {Record<string, Step | undefined>} */
const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

const CONTROLS = 'a[href], summary, :is(button, input, select):not(:disabled)';

/** Straying from the line of travel counts this much more than distance along it. */
const SIDEWAYS_COST = 3;

/** @type {(from: DOMRect, to: DOMRect, step: Step) => number} */
function distance(from, to, [dx, dy]) {
  const gapX = Math.max(to.left - from.right, from.left - to.right);
  const gapY = Math.max(to.top - from.bottom, from.top - to.bottom);
  const [along, sideways] = dx ? [gapX, gapY] : [gapY, gapX];
  const ahead = (to.left - from.left) * dx + (to.top - from.top) * dy > 0 && along > -2;
  return ahead ? along + SIDEWAYS_COST * Math.max(0, sideways) : Infinity;
}

/**
 * @param {Element} scope
 * @param {Step} step
 */
function moveFocus(scope, step) {
  const controls = [
    .../** @type {NodeListOf<HTMLElement>} */ (scope.querySelectorAll(CONTROLS)),
  ].filter((control) => control.offsetWidth > 0);
  const current = controls.find((control) => control === document.activeElement);
  if (!current) return (controls.find((item) => item.matches('.primary')) ?? controls[0])?.focus();
  const from = current.getBoundingClientRect();
  const costs = controls.map((control) => distance(from, control.getBoundingClientRect(), step));
  const least = Math.min(...costs);
  if (least < Infinity) controls[costs.indexOf(least)].focus();
}

/** Left and right set a slider or a list. @param {number} dx */
function adjustFocused(dx) {
  const control = document.activeElement;
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + dx + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && control.type === 'range') {
    control.stepUp(dx);
  } else {
    return false;
  }
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
  return true;
}

/** @param {string} button */
function onPadButton(button) {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector('dialog[open]'));
  const step = STEPS[button];
  // Browsers show no focus ring for a focus that a script moved after a click.
  document.body.classList.add('using-gamepad');
  if (step && !(step[0] && adjustFocused(step[0]))) moveFocus(dialog ?? document.body, step);
  if (button === 'south') /** @type {HTMLElement | null} */ (document.activeElement)?.click();
  if (button === 'east' && dialog) dialog.close();
  else if (button === 'east' && location.hash.length > '#/'.length) history.back();
}

/** @param {KeyboardEvent} event */
function onArrow(event) {
  const step = STEPS[event.key.replace('Arrow', '').toLowerCase()];
  const { target } = event;
  if (!step || event.defaultPrevented || !(target instanceof Element)) return;
  const menu = target.closest('[data-menu]');
  if (!menu || target.matches('input, select')) return;
  event.preventDefault();
  moveFocus(menu, step);
}

export function startMenuInput() {
  addEventListener('keydown', onArrow);
  addEventListener('pointerdown', () => document.body.classList.remove('using-gamepad'));
  onGamepad((button, down) => {
    if (down) onPadButton(button);
    return true;
  });
}
