// Any element as a small canvas, for use in pages. A disguise is shown with its mark.
import { seatPalette } from '../../../engine/render/palette.js';
import { PLAIN_COLORS, cavePalette } from '../art/palette.js';
import { createIcon } from '../painter/icons.js';
import { BEAT_MS } from '../painter/tiles.js';
import { LaterTiles } from './tiles.js';

/** A 16 by 16 canvas, for CSS to enlarge.
 * @type {(element: number, options?: {cave?: {key: string, colors?: string[]}, animated?: boolean}) => HTMLCanvasElement} */
export function laterIcon(element, { cave, animated } = {}) {
  const colors = cave?.colors ?? PLAIN_COLORS;
  const tiles = new LaterTiles({ colors });
  /** @param {number} nowMs */
  const spriteAt = (nowMs) => {
    tiles.beat = Math.floor(nowMs / BEAT_MS);
    return tiles.loose(element, 0, 0);
  };
  return createIcon(spriteAt, { ...seatPalette(0), ...cavePalette(colors) }, animated);
}
