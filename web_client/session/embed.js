/** With `?embed`, the page has no chrome, knows no player and shows only what there is to watch. */
export const isEmbed = new URLSearchParams(globalThis.location?.search).has('embed');

const POWERFUL_SCREENS = ['admin', 'organise', 'caster', 'profile'];

/**
 * Any site may frame the game, and could trick a visitor into any click there.
 * @param {string} screen
 */
export const needsOwnTab = (screen) =>
  globalThis.top !== globalThis.window && POWERFUL_SCREENS.includes(screen);
