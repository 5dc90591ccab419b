/** What the archive calls the elements that a cave holds. */
import { familyOf } from '../../games/caves/later/families.js';
import { Element as E } from '../../games/caves/numbers.js';

/** @type {Record<number, string>} By the element that stands for each family. */
const CLASSIC = {
  [E.MAGIC_WALL]: 'Magic wall',
  [E.EXPANDING_WALL]: 'Expanding wall',
  [E.BOULDER]: 'Boulder',
  [E.DIAMOND]: 'Diamond',
  [E.FIREFLY_LEFT]: 'Firefly',
  [E.BUTTERFLY_LEFT]: 'Butterfly',
  [E.AMOEBA]: 'Amoeba',
  [E.SLIME]: 'Slime',
  [E.DOLL]: 'Doll',
};

/** @type {(element: number) => string | undefined} None for what no player would look for. */
export const elementName = (element) => CLASSIC[element] ?? familyOf(element)?.name;
