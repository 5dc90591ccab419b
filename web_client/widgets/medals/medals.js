/** Medals, as they are shown on a cave, a set or a result. */
import { h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { FACES, FACE_AT, MEDAL } from './art.js';
import { MEDALS, MEDAL_NAMES, timeFor } from './times.js';

/** @import { CaveMedals, Medal } from './times.js' */

/**
 * @typedef {Record<Medal | 'cleared', number>} MedalCounts
 * @typedef {MedalCounts & {items: CaveMedals[]}} MedalList
 */

const SVG = 'http://www.w3.org/2000/svg';

/** @type {(picture: string, ink: string, at: {x: number, y: number}) => SVGElement} */
function inkPath(picture, ink, at) {
  const pixels = picture
    .trim()
    .split(/\s/)
    .flatMap((row, y) =>
      [...row].map((pixel, x) => (pixel === ink ? `M${at.x + x} ${at.y + y}h1v1h-1z` : '')),
    );
  const path = document.createElementNS(SVG, 'path');
  path.setAttribute('d', pixels.join(''));
  path.setAttribute('class', `ink-${ink}`);
  return path;
}

/** @param {Medal} medal */
function medalPicture(medal) {
  const svg = document.createElementNS(SVG, 'svg');
  svg.setAttribute('viewBox', '0 0 18 18');
  svg.append(
    ...[...'abdlm'].map((ink) => inkPath(MEDAL, ink, { x: 0, y: 0 })),
    inkPath(FACES[medal], 'e', FACE_AT),
  );
  return svg;
}

/**
 * @param {{set?: string, caves?: string[], level: number, player?: string}} which A set, or up to
 *   50 caves' keys. The player is this one, unless named.
 * @returns {Promise<MedalList>}
 */
export const loadMedals = ({ caves, ...rest }) =>
  api.get('api/medals', { ...rest, caves: caves?.join(',') });

/** @type {(medal: Medal, won?: boolean) => HTMLElement} */
export const medalIcon = (medal, won = true) =>
  h(
    'span',
    {
      class: `medal ${medal} ${won ? '' : 'unwon'}`,
      role: 'img',
      'aria-label': `${MEDAL_NAMES[medal]}${won ? '' : ', not won'}`,
    },
    medalPicture(medal),
  );

/** @param {CaveMedals} cave The three times to beat; nothing while the cave has no par. */
export function medalLadder(cave) {
  if (cave.par_ms === null) return null;
  const best = cave.medal ? MEDALS.indexOf(cave.medal) : -1;
  return h(
    'ul',
    { class: 'medal-ladder', 'aria-label': 'Medal times' },
    MEDALS.map((medal, i) =>
      h(
        'li',
        { class: i <= best ? 'won' : '', 'data-medal': medal },
        medalIcon(medal, i <= best),
        formatDuration(timeFor(cave, medal), 1),
      ),
    ),
  );
}

/** @param {MedalCounts} counts */
export const medalCounts = (counts) =>
  h(
    'span',
    { class: 'medal-counts' },
    [...MEDALS]
      .reverse()
      .map((medal) =>
        h('span', {}, medalIcon(medal, counts[medal] > 0), formatNumber(counts[medal])),
      ),
  );

/** @type {(counts: MedalCounts, total: number) => HTMLElement} How much of a set is won, and how. */
export function medalProgress(counts, total) {
  const { gold, silver, bronze, cleared } = counts;
  const parts = { gold, silver, bronze, cleared: cleared - gold - silver - bronze };
  return h(
    'div',
    { class: 'medal-progress' },
    h(
      'div',
      { class: 'medal-track', 'aria-hidden': 'true' },
      Object.entries(parts).map(([name, count]) =>
        h('i', { class: name, style: { width: `${(100 * count) / Math.max(1, total)}%` } }),
      ),
    ),
    medalCounts(counts),
    h('span', {}, icon('check'), `${formatNumber(cleared)} of ${formatNumber(total)} cleared`),
  );
}
