// Which theme a cave is shown in. Each is fetched when it is first needed.
import { reportLoadFailure } from '../../../lib/load_failure.js';
import { settings } from '../../../session/settings.js';
import { EARTH } from './earth.js';

/** @import { Theme } from './earth.js' */
/** @typedef {{set?: string, number?: number}} Place */

/** @type {Record<string, {label: string, load: () => Promise<{theme: Theme}>}>} */
export const THEMES = {
  earth: { label: 'Earth', load: async () => ({ theme: EARTH }) },
  roots: { label: 'Roots', load: () => import('./roots.js') },
  ruins: { label: 'Ruins', load: () => import('./ruins.js') },
  glacier: { label: 'Glacier', load: () => import('./glacier.js') },
  furnace: { label: 'Furnace', load: () => import('./furnace.js') },
  eightbit: { label: '8-bit', load: () => import('./eight_bit.js') },
};

/** The first cave of each theme, in order. It is kept out of the caves' files, and so of their keys.
 * @type {Map<string | undefined, Record<string, number>>} */
const CAMPAIGNS = new Map([
  ['campaign', { earth: 1, roots: 4, ruins: 7, glacier: 11, furnace: 17 }],
  ['old_workings', { roots: 1, glacier: 4, earth: 6, ruins: 9, furnace: 11 }],
]);

/** @type {(place: Place) => string} */
export const ownThemeName = ({ set, number = 1 }) =>
  Object.entries(CAMPAIGNS.get(set) ?? {}).findLast(([, first]) => first <= number)?.[0] ?? 'earth';

/** @param {Place} place */
const themeName = (place) =>
  Object.hasOwn(THEMES, settings.theme) ? settings.theme : ownThemeName(place);

const loaded = new Map([['earth', EARTH]]);
/** @type {Map<string, Promise<Theme>>} */
const loading = new Map();

/** One that cannot be had is Earth for as long as the page lasts. @param {string} name */
export function loadThemeNamed(name) {
  const arrival =
    loading.get(name) ??
    THEMES[name]
      .load()
      .catch(() => {
        reportLoadFailure();
        return { theme: EARTH };
      })
      .then(({ theme }) => {
        loaded.set(name, theme);
        return theme;
      });
  loading.set(name, arrival);
  return arrival;
}

/** @param {Place} place */
export const loadTheme = (place) => loadThemeNamed(themeName(place));

/** None while it is on its way. @param {Place} place */
export function themeFor(place) {
  void loadTheme(place);
  return loaded.get(themeName(place));
}
