// Elements and miners as small canvases, for use in pages.
import { createSurface } from '../../../engine/render/canvas.js';
import { onFrame, prefersReducedMotion } from '../../../engine/render/frame_loop.js';
import { seatPalette } from '../../../engine/render/palette.js';
import { TILE_PIXELS, spritePixels } from '../../../engine/render/sprite_sheet.js';
import { figureNamed, idleMiner } from '../art/miner.js';
import { PLAIN_COLORS, cavePalette } from '../art/palette.js';
import { Element as E } from '../numbers.js';
import { BEAT_MS, looseSprite } from './tiles.js';

/** @import { Palette, Sprite } from '../../../engine/render/sprite.js' */

const ELEMENTS = {
  dirt: E.DIRT,
  wall: E.WALL,
  steel: E.STEEL,
  magic_wall: E.MAGIC_WALL,
  expanding_wall: E.EXPANDING_WALL,
  boulder: E.BOULDER,
  diamond: E.DIAMOND,
  firefly: E.FIREFLY_UP,
  butterfly: E.BUTTERFLY_UP,
  amoeba: E.AMOEBA,
  slime: E.SLIME,
  doll: E.DOLL,
  gravestone: E.GRAVESTONE,
  entrance: E.INBOX,
  exit: E.EXIT,
  exit_open: E.EXIT_OPEN,
  explosion: E.EXPLOSION_3,
  clock: E.TIME_PENALTY,
};

/** @typedef {keyof typeof ELEMENTS} IconName */

/** An animated icon stops for good once it has been off the page for this long. */
const FORGOTTEN_MS = 2000;

/** @type {(spriteAt: (nowMs: number) => Sprite | null, palette: Palette, animated?: boolean) => HTMLCanvasElement} */
export const createIcon = (spriteAt, palette, animated) => {
  const context = createSurface(TILE_PIXELS, TILE_PIXELS);
  const { canvas } = context;
  canvas.style.imageRendering = 'pixelated';
  canvas.setAttribute('aria-hidden', 'true');
  /** @type {Sprite | null} */
  let shown = null;
  /** @param {Sprite | null} sprite */
  const show = (sprite) => {
    if (!sprite || sprite === shown) return;
    shown = sprite;
    context.putImageData(spritePixels(sprite, palette), 0, 0);
  };
  show(spriteAt(0));
  if (!animated || prefersReducedMotion()) return canvas;

  let seenMs = performance.now();
  const stop = onFrame((nowMs) => {
    if (canvas.isConnected) show(spriteAt((seenMs = nowMs)));
    else if (nowMs - seenMs > FORGOTTEN_MS) stop();
  });
  return canvas;
};

/** A 16 by 16 canvas, for CSS to enlarge.
 * @type {(name: IconName, options?: {cave?: {colors: string[]}, animated?: boolean}) => HTMLCanvasElement} */
export const elementIcon = (name, { cave, animated } = {}) =>
  createIcon(
    (nowMs) => looseSprite(ELEMENTS[name], Math.floor(nowMs / BEAT_MS)),
    cavePalette(cave?.colors ?? PLAIN_COLORS),
    animated,
  );

/** @type {(seat: number, options?: {animated?: boolean, miner?: string}) => HTMLCanvasElement} */
export const minerIcon = (seat, { animated, miner } = {}) =>
  createIcon((nowMs) => idleMiner(nowMs, figureNamed(miner)), seatPalette(seat), animated);
