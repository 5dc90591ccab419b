/** Pictures of caves, fetched as they scroll into sight. */
import { drawThumbnail } from '../../games/caves/painter/thumbnail.js';
import { h } from '../../lib/dom.js';
import { api } from '../../session/player.js';

/** @import { Cave } from '../../session/documents.js' */

/** @typedef {Pick<Cave, 'set' | 'number' | 'key'>} Place */

const MAX_CACHED = 120;

/** @type {Map<string, Promise<any>>} */
const grids = new Map();

/** @type {(cave: Place, level: number) => Promise<any>} */
function caveWithGrid({ set, number, key: version }, level) {
  const path = `api/sets/${encodeURIComponent(set)}/caves/${number}`;
  const key = `${path} ${version} ${level}`;
  if (grids.size > MAX_CACHED) grids.clear();
  const grid = grids.get(key) ?? api.get(path, { level });
  grids.set(key, grid);
  grid.catch(() => grids.delete(key));
  return grid;
}

/** It stays dark if it cannot be had.
 * @type {(cave: Place & Pick<Cave, 'playable'>, level: number, fits?: (found: Cave) => boolean) => HTMLCanvasElement} */
export function caveThumbnail(cave, level, fits = () => true) {
  const canvas = h('canvas', { class: 'thumbnail', width: 1, height: 1, 'aria-hidden': 'true' });
  const sight = new IntersectionObserver(
    async (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      sight.disconnect();
      const full = await caveWithGrid(cave, level).catch(() => null);
      if (full?.grid && fits(full)) drawThumbnail(canvas, full);
    },
    { rootMargin: '200px' },
  );
  if (cave.playable) sight.observe(canvas);
  return canvas;
}

/** For a stored game's cave, whose place in its set another may have taken since.
 * @type {(cave: Place, level: number) => HTMLCanvasElement} */
export const playedCaveThumbnail = (cave, level) =>
  caveThumbnail({ ...cave, playable: true }, level, ({ key }) => key === cave.key);
