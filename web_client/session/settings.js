/** The player's preferences, kept in this browser and shared by its tabs. */

const STORAGE_KEY = 'cavecast.settings.1';

const DEFAULTS = {
  effects: 0.8,
  music: 0.35,
  muted: false,
  smooth: true,
  minimap: true,
  /** A theme of games/caves/themes, or '' for each cave's own. */
  theme: '',
  /** The figure that others see, or '' for the usual one. */
  miner: '',
  debug: false,
  /** The longest press of a key or a gamepad's button that is one step. */
  tapMs: 110,
  /** Tournament pages hide results until asked. */
  noSpoilers: false,
  /** @type {string[]} Which ghosts a solo run has: any of best, above and record. */
  ghosts: ['best'],
  /** The difficulty last chosen. */
  level: 1,
  /** @type {string[]} The ids of players whose chat is muted. */
  silenced: [],
  /** @type {Record<string, string[]>} KeyboardEvent codes by action, where they were rebound. */
  keys: {},
  /** @type {Record<string, Record<string, string>>} By a gamepad's id, the signal of each rebound control. */
  pads: {},
  /** @type {string[]} The ids of gamepads that are switched off. */
  padsOff: [],
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Partial<Settings>} What a blocked or full storage refused. It lasts until the page closes. */
let unsaved = {};

/** @returns {Settings} As they are now, whichever tab changed them last. */
function load() {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}'), ...unsaved };
  } catch {
    return { ...DEFAULTS, ...unsaved };
  }
}

/** @type {Readonly<Settings>} */
export const settings = load();

const changes = new EventTarget();

function reload() {
  Object.assign(settings, load());
  changes.dispatchEvent(new Event('change'));
}

globalThis.addEventListener?.('storage', ({ key }) => key === STORAGE_KEY && reload());

/** @param {Partial<Settings>} values */
export function changeSettings(values) {
  unsaved = { ...unsaved, ...values };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(load()));
    unsaved = {};
  } catch {
    // They stay in `unsaved`.
  }
  reload();
}

/**
 * Calls `apply` now and after every change.
 * @param {AbortSignal} signal
 * @param {() => void} apply
 */
export function followSettings(signal, apply) {
  changes.addEventListener('change', apply, { signal });
  apply();
}
