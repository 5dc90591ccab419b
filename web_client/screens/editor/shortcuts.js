/** Keys, named as in "Ctrl+Shift+Z". Command counts as Ctrl. */

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.length === 1 ? key.toUpperCase() : key;
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${name}` : name;
}

const TYPING = 'input:not([type=checkbox], [type=range]), textarea, select, dialog';

/** @type {(signal: AbortSignal, actions: Record<string, (() => unknown) | undefined>) => void} */
export function listenForShortcuts(signal, actions) {
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { target, altKey, defaultPrevented, repeat, ctrlKey, metaKey } = event;
    if (altKey || defaultPrevented || (target instanceof Element && target.closest(TYPING))) return;
    const action = actions[nameOf(event)];
    if (!action || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    if (!repeat || ctrlKey || metaKey) action();
  }
  addEventListener('keydown', onKeyDown, { signal });
}
