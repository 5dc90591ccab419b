import { createSurface } from './canvas.js';
import { INKS } from './palette.js';

/** @import { Camera, Point } from './camera.js' */

const LONGEST_EMS = 11;

/** A plate in a seat's colour that points down at its owner.
 * @type {(name: string, color: string, camera: Camera) => HTMLCanvasElement} */
export const createNameTag = (name, color, { tile, viewport }) => {
  const em = Math.round(Math.min(Math.max(tile * 0.34, 10 * viewport.ratio), 18 * viewport.ratio));
  const font = `700 ${em}px system-ui, sans-serif`;
  const [pad, plate, tip] = [0.45, 1.4, 0.3].map((ems) => Math.round(ems * em));
  const tag = createSurface(1, plate + tip);
  tag.font = font;
  const textWidth = Math.min(Math.ceil(tag.measureText(name).width), LONGEST_EMS * em);
  const width = (tag.canvas.width = textWidth + 2 * pad);
  tag.fillStyle = color;
  tag.roundRect(0, 0, width, plate, tip);
  tag.moveTo(width / 2 + tip, plate);
  tag.lineTo(width / 2, plate + tip);
  tag.lineTo(width / 2 - tip, plate);
  tag.fill();
  tag.font = font; // resizing forgot it
  tag.fillStyle = INKS['#'];
  tag.fillText(name, pad, Math.round(em * 1.05), textWidth);
  return tag.canvas;
};

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

/** Where a tag belongs: over its cell, and on screen.
 * @type {(camera: Camera, tag: {width: number, height: number}, cell: Point) => Box} */
export const tagBox = (camera, { width, height }, { x, y }) => {
  const left = Math.min(camera.screenX(x + 0.5) - (width >> 1), camera.viewport.width - width);
  return { left: Math.max(0, left), top: Math.max(0, camera.screenY(y) - height), width, height };
};

/** @type {(box: Box, taken: Box[]) => boolean} */
export const isClear = (box, taken) => !taken.some((other) => overlap(box, other));

/** Stacks a box above those in its way or, where the screen ends, under its owner.
 * @type {(box: Box, taken: Box[], tile: number) => Box} */
export const stacked = (box, taken, tile) => {
  const moved = { ...box };
  while (moved.top >= 0 && !isClear(moved, taken)) moved.top -= box.height;
  if (moved.top < 0) moved.top = box.top + box.height + tile;
  while (!isClear(moved, taken)) moved.top += box.height;
  return moved;
};
