import { INKS } from '../art/palette.js';
import { createSurface } from './canvas.js';

/** @import { Camera } from './camera.js' */
/** @import { Context } from './canvas.js' */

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

/** Draws a tag over a cell, and keeps it on screen.
 * @type {(context: Context, camera: Camera, tag: HTMLCanvasElement, cell: {x: number, y: number}) => void} */
export const drawNameTag = (context, camera, tag, { x, y }) => {
  const left = camera.screenX(x + 0.5) - (tag.width >> 1);
  const top = camera.screenY(y) - tag.height;
  const rightmost = camera.viewport.width - tag.width;
  context.drawImage(tag, Math.max(0, Math.min(left, rightmost)), Math.max(0, top));
};
