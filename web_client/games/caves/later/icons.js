// Any element as a small canvas, for use in pages. A disguise is shown with its mark.
import { seatPalette } from '../../../engine/render/palette.js';
import { PLAIN_COLORS } from '../art/palette.js';
import { createIcon } from '../painter/icons.js';
import { BEAT_MS } from '../painter/tiles.js';
import { EARTH } from '../themes/earth.js';
import { LaterTiles } from './tiles.js';

/** A 16 by 16 canvas, for CSS to enlarge.
 * @type {(element: number, options?: {cave?: {key: string, colors?: string[]}, animated?: boolean, theme?: typeof EARTH}) => HTMLCanvasElement} */
export function laterIcon(element, { cave, animated, theme = EARTH } = {}) {
  const colors = cave?.colors ?? PLAIN_COLORS;
  const tiles = new LaterTiles({ colors }, theme);
  /** @param {number} nowMs */
  const spriteAt = (nowMs) => {
    tiles.beat = Math.floor(nowMs / BEAT_MS);
    return tiles.loose(element, 0, 0);
  };
  return createIcon(spriteAt, { ...seatPalette(0), ...theme.palette(colors) }, animated);
}
