/** Secrets that last as long as the tab or, where storage is blocked, until the page reloads. */

/** @type {Map<string, string>} */
const kept = new Map();

/** @type {(key: string) => string} Empty if there is none. */
export function recall(key) {
  try {
    return kept.get(key) ?? sessionStorage.getItem(key) ?? '';
  } catch {
    return '';
  }
}

/** @type {(key: string, value: string) => void} */
export function remember(key, value) {
  kept.set(key, value);
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // The copy in memory serves this page.
  }
}
