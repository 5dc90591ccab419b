/** The keyboard, during a game. */
import { COMMANDS, actionOf } from './bindings.js';

/** @import { Bindings } from './bindings.js' */
/** @import { Keys } from './keys.js' */

/** @typedef {Partial<Record<keyof typeof COMMANDS, () => void>>} Commands */

/** @param {KeyboardEvent} event True for typing, dialogs and the browser's own shortcuts. */
function belongsToPage(event) {
  const { target } = event;
  const inField = target instanceof Element && target.closest('input, textarea, select, dialog');
  const shortcut = event.metaKey || (event.ctrlKey && event.code.startsWith('Key'));
  return Boolean(inField || shortcut);
}

/**
 * @param {AbortSignal} signal
 * @param {() => Commands} commands Those that apply now.
 */
export function listenForCommands(signal, commands) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.repeat || event.altKey || belongsToPage(event)) return;
    const name = /** @type {keyof Commands | undefined} */ (actionOf(COMMANDS, event.code));
    const command = name && commands()[name];
    if (!command) return;
    event.preventDefault();
    command();
  }
  addEventListener('keydown', onKeyDown, { signal });
}

/**
 * @param {AbortSignal} signal
 * @param {Keys} keys
 * @param {() => Bindings | null} bindings Null while the keys are the menus'.
 */
export function listenForKeys(signal, keys, bindings) {
  /** Keys that went down in play stay ours until they come up, or a held Space would press
   * the button of a panel that has just appeared. */
  const taken = new Set();

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    // A repeat shows that a key is still down, after a lost connection let go of them all.
    if (!event.repeat || taken.has(event.code)) {
      const current = belongsToPage(event) ? null : bindings();
      const key = current && actionOf(current, event.code);
      if (key) taken.add(event.code);
      else if (!event.repeat) taken.delete(event.code);
      if (key) keys.set(event.code, key);
    }
    if (taken.has(event.code)) event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  function onKeyUp(event) {
    if (taken.delete(event.code)) event.preventDefault();
    keys.set(event.code, null);
    // macOS reports no other key coming up while Command is down.
    if (event.key === 'Meta') keys.releaseAll();
  }

  addEventListener('keydown', onKeyDown, { signal, capture: true });
  addEventListener('keyup', onKeyUp, { signal, capture: true });
}
