/** Everything a player steers with, feeding one connection. */
import { settings } from '../../session/settings.js';
import { COMMANDS } from './bindings.js';
import { onGamepad } from './gamepad.js';
import { listenForKeys } from './keyboard.js';
import { createKeys } from './keys.js';

/** @import { Bindings } from './bindings.js' */
/** @import { Commands } from './keyboard.js' */
/** @import { KeySink } from './keys.js' */
/** @import { PadButton } from './pad_layout.js' */

/** @type {(bindings: Bindings, button: PadButton) => string | undefined} */
const padAction = (bindings, button) =>
  Object.keys(bindings).find((action) => bindings[action].pad?.includes(button));

/**
 * @param {AbortSignal} signal
 * @param {KeySink} sink
 * @param {object} game
 * @param {() => Bindings | null} game.bindings Null while the controls are the menus'.
 * @param {() => Commands} game.commands
 * @param {() => void} game.onAway The window lost the focus or was hidden.
 */
export function startControls(signal, sink, { bindings, commands, onAway }) {
  const keys = createKeys(sink, () => settings.tapMs);
  listenForKeys(signal, keys, bindings);

  onGamepad((button, down) => {
    if (!down) keys.set(`gamepad ${button}`, null);
    if (!down || document.querySelector('dialog[open]')) return false;
    const name = /** @type {keyof Commands | undefined} */ (padAction(COMMANDS, button));
    const current = bindings();
    if (name) commands()[name]?.();
    else if (current) keys.set(`gamepad ${button}`, padAction(current, button) ?? null);
    return Boolean(name || current);
  }, signal);

  const away = () => {
    keys.releaseAll();
    onAway();
  };
  addEventListener('blur', away, { signal });
  document.addEventListener('visibilitychange', () => document.hidden && away(), { signal });
  signal.addEventListener('abort', keys.releaseAll);
  return keys;
}
