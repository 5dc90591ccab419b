/** A list of every element, for a setting that names one. Its values are BDCFF's names. */
import { Element as E } from '../../games/caves/later/numbers.js';
import { h } from '../../lib/dom.js';
import { api } from '../../session/player.js';
import { LATER_PALETTE, PALETTE } from './elements.js';

/** The stages that settings mostly name. */
const BURSTS = [
  { element: E.EXPLOSION_1, name: 'An explosion' },
  { element: E.DIAMOND_BIRTH_1, name: 'A burst of diamonds' },
  { element: E.BOULDER_BIRTH_1, name: 'A burst of boulders' },
  { element: E.STEEL_BIRTH_1, name: 'A burst of steel' },
  { element: E.CLOCK_BIRTH_1, name: 'A burst of clocks' },
  { element: E.NUT_CRACK_1, name: 'A cracking nut' },
];

/** @type {string[]} By element. */
let names = [];

/** Call it before making a list. */
export async function loadElementNames() {
  if (names.length === 0) ({ names } = await api.get('api/editor/elements'));
}

/** @returns {HTMLElement[]} */
export const elementOptions = () =>
  Object.entries({ Bursts: BURSTS, ...PALETTE, ...LATER_PALETTE }).map(([label, items]) =>
    h(
      'optgroup',
      { label },
      items.map(({ element, name }) => h('option', { value: names[element] }, name)),
    ),
  );
