import { createSurface } from './canvas.js';
import { INKS } from './palette.js';

/** @import { Camera, Point } from './camera.js' */

const LONGEST_EMS = 11;

/** A plate in a seat's colour with a point on its lower edge.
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

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

/** Over its owner and then under, each kept from leaving the screen sideways.
 * @type {(camera: Camera, tag: Size, cell: Point) => Box[]} */
function placesFor(camera, { width, height }, { x, y }) {
  const middle = camera.screenX(x + 0.5) - (width >> 1);
  const left = Math.max(0, Math.min(middle, camera.viewport.width - width));
  const tops = [camera.screenY(y) - height, camera.screenY(y + 1)];
  return tops.filter((top) => top >= 0).map((top) => ({ left, top, width, height }));
}

/**
 * Puts each tag beside its owner, where it covers no other tag and no player. A tag with no such
 * place is left out, so a crowd never grows a pile.
 * @template {Point & {tag: Size}} Owner
 * @param {Camera} camera
 * @param {Owner[]} owners The first have the first choice.
 * @param {Point[]} players Those who must stay in sight.
 */
export function placeTags(camera, owners, players) {
  const inset = camera.tile / 4; // or a neighbour's slightest bob would chase a tag away
  const side = camera.tile - 2 * inset;
  /** @type {Box[]} */
  const taken = players.map(({ x, y }) => ({
    left: camera.screenX(x) + inset,
    top: camera.screenY(y) + inset,
    width: side,
    height: side,
  }));
  return owners.flatMap((owner) => {
    const box = placesFor(camera, owner.tag, owner).find(
      (place) => !taken.some((other) => overlap(place, other)),
    );
    if (box) taken.push(box);
    return box ? [{ owner, box }] : [];
  });
}
