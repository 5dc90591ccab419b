// The rules give no cause for a miner who is eaten, so it is read from what took the miner's place.
import { Element as E } from './numbers.js';

/** @type {number[]} */
const BITERS = [E.BITER_LEFT, E.BITER_UP, E.BITER_RIGHT, E.BITER_DOWN];

/** @param {number} detail */
export function deathBy(detail) {
  if (detail === E.ACID) return 'dissolved by acid';
  return BITERS.includes(detail) ? 'eaten by a biter' : undefined;
}
