/** Which physical key does what. Codes are positions, so WASD is in its place on any layout. */
import { changeSettings, settings } from '../../session/settings.js';

/**
 * @typedef {object} Binding
 * @property {string} label
 * @property {string[]} codes KeyboardEvent codes, until the player rebinds them.
 * @property {import('./pad_layout.js').PadButton[]} [pad]
 *
 * @typedef {Record<string, Binding>} Bindings
 */

/** What the page does, in any game. A game's own keys are in its folder under games/. */
export const COMMANDS = /** @satisfies {Bindings} */ ({
  pause: { label: 'Pause', codes: ['KeyP', 'Escape'], pad: ['start'] },
  retry: { label: 'Retry', codes: ['KeyR'], pad: ['north'] },
  chat: { label: 'Chat', codes: ['KeyT'] },
  overview: { label: 'Whole view or one player', codes: ['KeyV'] },
  fullscreen: { label: 'Full screen', codes: ['KeyF'] },
  mute: { label: 'Mute', codes: ['KeyM'] },
  screenshot: { label: 'Screenshot', codes: ['KeyC'] },
  debug: { label: 'Debug overlay', codes: ['KeyI'] },
});

/** @type {(bindings: Bindings, action: string) => string[]} */
export const codesOf = (bindings, action) => settings.keys[action] ?? bindings[action].codes;

/** @type {(bindings: Bindings, code: string) => string | undefined} */
export const actionOf = (bindings, code) =>
  Object.keys(bindings).find((action) => codesOf(bindings, action).includes(code));

/**
 * Puts `code` in one of an action's slots, and takes it from whatever had it.
 * @param {Bindings} bindings
 * @param {string} action
 * @param {number} slot
 * @param {string} code
 * @returns {string[]} The other actions that lost it.
 */
export function rebind(bindings, action, slot, code) {
  const keys = { ...settings.keys };
  const holders = Object.keys(bindings).filter((other) => codesOf(bindings, other).includes(code));
  for (const holder of holders) {
    keys[holder] = codesOf(bindings, holder).filter((other) => other !== code);
  }
  const codes = [...codesOf(bindings, action)];
  codes[Math.min(slot, codes.length)] = code;
  keys[action] = [...new Set(codes)];
  changeSettings({ keys });
  return holders.filter((holder) => holder !== action);
}

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc' };

/** @param {string} code */
export const keyName = (code) =>
  KEY_NAMES[code] ?? code.replace(/^(Key|Digit)/, '').replace(/^(.+)(Left|Right)$/, '$2 $1');
