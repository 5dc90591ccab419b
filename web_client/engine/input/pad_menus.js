/** Moving through any page with a gamepad. It starts on loading, which waits for the first pad. */
import { onUnusedPress } from './gamepad.js';
import { STEPS, moveFocus } from './menus.js';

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

addEventListener('pointerdown', () => document.body.classList.remove('using-gamepad'));
onUnusedPress(onPadButton);
