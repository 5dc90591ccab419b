/** Moving the focus by direction, as arrows do in an element marked `data-menu`. */

/** @typedef {[number, number]} Step */

/** @type {Record<string, Step | undefined>} */
export const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

const CONTROLS = 'a[href], summary, :is(button, input, select):not(:disabled)';

const COMPOSING_KEY_CODE = 229;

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
export function moveFocus(scope, step) {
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

/** A key that an input method is using, such as the Enter that picks a word, is no key of ours.
 * Safari sends that Enter after the composition has ended, marked only by its code.
 * @param {KeyboardEvent} event */
function hideComposingKey(event) {
  if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE) event.stopImmediatePropagation();
}

export function startMenuInput() {
  addEventListener('keydown', hideComposingKey, { capture: true });
  addEventListener('keydown', onArrow);
  addEventListener('gamepadconnected', () => import('./pad_menus.js'), { once: true });
}
