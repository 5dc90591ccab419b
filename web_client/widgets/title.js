// The product's name in pixel letters, with a passing glint.
import { contextOf } from '../engine/render/canvas.js';
import { onVisibleFrame, prefersReducedMotion } from '../engine/render/frame_loop.js';
import { INKS } from '../engine/render/palette.js';
import { repaint } from '../engine/render/sprite.js';
import { spritePixels } from '../engine/render/sprite_sheet.js';
import { LETTERS, PITCH } from './title_art.js';

const WIDTH = 112;
const HEIGHT = 24;
const FRAME_MS = 40;
const CYCLE_FRAMES = 120;

/** A band of light crosses the word, and each letter hops as it passes.
 * @type {(context: CanvasRenderingContext2D, shine: number) => void} */
const paint = (context, shine) => {
  context.clearRect(0, 0, WIDTH, HEIGHT);
  LETTERS.forEach((sprite, place) => {
    const left = place * PITCH;
    const hop = Math.max(0, Math.round(3 - Math.abs(left + 10 - shine) / 6));
    const shining = repaint(sprite, (letter, x, y) =>
      'YODC'.includes(letter) && Math.abs(left + x + y / 2 - shine) < 2.5 ? 'F' : letter,
    );
    context.putImageData(spritePixels(shining, INKS), left, 4 - hop);
  });
};

/** The animated logo, 112 by 24 pixels; CSS sets how large it shows.
 * @type {(canvas: HTMLCanvasElement) => {destroy: () => void}} */
export const createTitle = (canvas) => {
  Object.assign(canvas, { width: WIDTH, height: HEIGHT });
  canvas.style.imageRendering = 'pixelated';
  const context = contextOf(canvas);
  const resting = WIDTH + 24;
  let painted = resting;
  paint(context, resting);
  const destroy = onVisibleFrame(canvas, (nowMs) => {
    const sweep = (Math.floor(nowMs / FRAME_MS) % CYCLE_FRAMES) * 4 - 12;
    const shine = prefersReducedMotion() ? resting : Math.min(sweep, resting);
    if (shine !== painted) paint(context, (painted = shine));
  });
  return { destroy };
};
