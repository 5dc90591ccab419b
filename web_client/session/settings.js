/** The player's preferences, kept in this browser. */

const STORAGE_KEY = 'cavecast.settings.1';

const DEFAULTS = {
  effects: 0.8,
  music: 0.35,
  muted: false,
  smooth: true,
  minimap: true,
  debug: false,
  /** Tournament pages hide results until asked. */
  noSpoilers: false,
  /** The difficulty last chosen. */
  level: 1,
  /** @type {string[]} The ids of players whose chat is muted. */
  silenced: [],
  /** @type {Record<string, string[]>} KeyboardEvent codes by action, where they were rebound. */
  keys: {},
};

/** @typedef {typeof DEFAULTS} Settings */

/** @returns {Settings} */
function load() {
  try {
    return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') };
  } catch {
    return { ...DEFAULTS };
  }
}

/** @type {Readonly<Settings>} */
export const settings = load();

const changes = new EventTarget();

/** @param {Partial<Settings>} values */
export function changeSettings(values) {
  Object.assign(settings, values);
  changes.dispatchEvent(new Event('change'));
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
  } catch {
    // Storage is blocked or full, so the change lasts until the page closes.
  }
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
