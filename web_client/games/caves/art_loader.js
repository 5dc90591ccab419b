// Fetches what a cave is drawn with, for a page that knows the cave before it has a board.
import { loadLater } from './later_loader.js';
import { loadTheme } from './themes/loader.js';

/** @param {{set: string, number: number, unusual?: number[]} | null | undefined} cave */
export const loadArt = (cave) =>
  Promise.all([cave && loadTheme(cave), cave?.unusual?.length && loadLater()]);
