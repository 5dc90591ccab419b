// What is fixed to the screen: hearts, boomerangs, the boss's health, captions and pointers.
import { INKS } from '../../../engine/render/palette.js';
import { TILE_PIXELS } from '../../../engine/render/sprite_sheet.js';
import { BOOMERANGS, HEARTS, HEAVY_BOOMERANGS } from '../art/things.js';
import { Counter } from '../numbers.js';
import { drawText } from './brush.js';

/** @import { Camera, Point } from '../../../engine/render/camera.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Brush } from './brush.js' */

const ICONS_TO_A_ROW = 8;
/** In art pixels. */
const ICON_PITCH = 13;
const MARGIN = 4;

/** @param {Camera} camera The side of one of the display's art pixels, whatever the zoom. */
const pixelOf = ({ viewport: { width, height, ratio } }) =>
  Math.round(ratio * (Math.min(width, height) / ratio > 480 ? 3 : 2));

/** @type {<Item>(length: number, make: (at: number) => Item) => Item[]} */
const list = (length, make) => Array.from({ length }, (_, at) => make(at));

/** Hearts, and under them the boomerangs, dim while they are out of hand.
 * @type {(context: Context, brush: Brush, counters: number[]) => void} */
export function drawKit(context, brush, counters) {
  const pixel = pixelOf(brush.camera);
  const sheet = brush.sheet(pixel * TILE_PIXELS);
  const dimmed = brush.sheet(pixel * TILE_PIXELS, brush.palette.a);
  const hearts = list(counters[Counter.MAX_HEALTH] / 2, (at) => ({
    sprite: HEARTS[Math.max(0, Math.min(2, counters[Counter.HEALTH] - 2 * at))],
    dim: false,
  }));
  /** @type {(frames: typeof BOOMERANGS, owned: number, held: number) => typeof hearts} */
  const rack = ([sprite], owned, held) =>
    list(counters[owned], (at) => ({ sprite, dim: at >= counters[held] }));
  const boomerangs = [
    ...rack(HEAVY_BOOMERANGS, Counter.OWNED_HEAVY, Counter.HELD_HEAVY),
    ...rack(BOOMERANGS, Counter.OWNED, Counter.HELD),
  ];
  let row = 0;
  for (const icons of [hearts, boomerangs]) {
    icons.forEach(({ sprite, dim }, at) => {
      const place = [at % ICONS_TO_A_ROW, row + Math.floor(at / ICONS_TO_A_ROW)];
      const [x, y] = place.map((count) => (MARGIN + count * ICON_PITCH) * pixel);
      context.drawImage((dim ? dimmed : sheet).image(sprite), x, y);
    });
    row += Math.ceil(icons.length / ICONS_TO_A_ROW);
  }
}

/** @type {(context: Context, camera: Camera, counters: number[], raisedBy: number) => void} */
export function drawBossHealth(context, camera, counters, raisedBy) {
  if (counters[Counter.BOSS_HEALTH] <= 0) return;
  const pixel = pixelOf(camera);
  const { width, height } = camera.viewport;
  const length = Math.round(Math.min(width * 0.7, 160 * pixel));
  const [left, top] = [(width - length) >> 1, height - raisedBy - 10 * pixel];
  const filled = (length * counters[Counter.BOSS_HEALTH]) / counters[Counter.BOSS_MAX_HEALTH];
  context.fillStyle = INKS['#'];
  context.fillRect(left - pixel, top - pixel, length + 2 * pixel, 6 * pixel);
  context.fillStyle = INKS.K;
  context.fillRect(left, top, length, 4 * pixel);
  context.fillStyle = INKS.O;
  context.fillRect(left, top, Math.ceil(filled), 4 * pixel);
  drawText(context, 'Magpie', width / 2, top - 3 * pixel, 7 * pixel, INKS.W);
}

/** Returns its height. @type {(context: Context, camera: Camera, text: string) => number} */
export function drawCaption(context, camera, text) {
  const pixel = pixelOf(camera);
  const { width, height } = camera.viewport;
  const band = 17 * pixel;
  context.fillStyle = `${INKS['#']}c0`;
  context.fillRect(0, height - band, width, band);
  drawText(context, text, width / 2, height - 5 * pixel, 10 * pixel, INKS.W);
  return band;
}

/** An arrow at the screen's edge towards something beyond it.
 * @type {(context: Context, camera: Camera, target: Point & {color: string}) => void} */
export function drawPointer(context, camera, { x, y, color }) {
  const pixel = pixelOf(camera);
  const [middleX, middleY] = [camera.viewport.width / 2, camera.viewport.height / 2];
  const [across, down] = [camera.screenX(x) - middleX, camera.screenY(y) - middleY];
  if (Math.abs(across) < middleX && Math.abs(down) < middleY) return;
  const inset = 7 * pixel;
  const share = Math.min((middleX - inset) / Math.abs(across), (middleY - inset) / Math.abs(down));
  context.save();
  context.translate(middleX + across * share, middleY + down * share);
  context.rotate(Math.atan2(down, across));
  context.scale(pixel, pixel);
  const arrow = new Path2D('M4 0L-3 4L-1 0L-3 -4Z');
  Object.assign(context, { fillStyle: color, strokeStyle: INKS['#'], lineWidth: 2 });
  context.stroke(arrow);
  context.fill(arrow);
  context.restore();
}
