/** What the server says of one cave: see docs/reference/api.md. */
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { openRoom } from '../../session/rooms.js';
import { route } from '../../session/router.js';

/**
 * @typedef {{id: string, name: string, number: number, count: number, folder: string}} Holder
 *
 * @typedef {import('../../widgets/picker/listing.js').ListedCave & {remark: string, sets: Holder[]}} FullCave
 *
 * @typedef {object} FirstClear
 * @property {string} player
 * @property {string} name
 * @property {string} match
 * @property {number} level
 * @property {number} time_ms
 * @property {string} cleared_at
 *
 * @typedef {object} Stats
 * @property {number} plays
 * @property {number} likes
 * @property {number} clears
 * @property {boolean} liked
 * @property {boolean} cleared_by_me
 * @property {FirstClear | null} first_clear
 */

/** @type {(match: string, name: string) => HTMLElement[]} */
export const runButtons = (match, name) => [
  button([icon('eye'), h('span', {}, 'Watch')], route(['replay', match]), 'small', {
    'aria-label': `Watch ${name}`,
  }),
  button([icon('flag'), h('span', {}, 'Race')], () => openRoom({ ghost: match }), 'small', {
    'aria-label': `Race the ghost of ${name}`,
  }),
];
