/** Turns any picture that the browser can show into the small PNG that the server takes. */
import { h } from '../../lib/dom.js';

const MAX_FILE_MB = 20;
const BOX = { width: 520, height: 280 };
/** The server's 72 KiB, in base64. */
const MAX_URL_LENGTH = 96 << 10;
const SHRINK = 0.85;
/** Of 255. A logo that is darker on average, and see-through, would vanish on air. */
const DARK = 70;
const PLATE_MARGIN = 0.08;

/** @param {File} file An <img> runs no script, also from an SVG. */
async function decode(file) {
  const image = h('img', { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    throw new Error(`${file.name} is not a picture. Use PNG, JPEG, WebP, GIF or SVG.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** @type {(image: HTMLImageElement, scale: number, onPlate: boolean) => CanvasRenderingContext2D} */
function draw(image, scale, onPlate) {
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const margin = onPlate ? Math.ceil(Math.min(width, height) * PLATE_MARGIN) : 0;
  const canvas = h('canvas', { width: width + 2 * margin, height: height + 2 * margin });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.fillStyle = '#fff';
  if (onPlate) context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, margin, margin, width, height);
  return context;
}

/** @param {CanvasRenderingContext2D} context */
function needsPlate(context) {
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  let [light, cover] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    light += alpha * Math.max(data[at], data[at + 1], data[at + 2]);
    cover += alpha;
  }
  return light < DARK * cover && cover < 0.9 * (data.length / 4);
}

/** @param {File} file Resolves with a data: URL. */
export async function logoFrom(file) {
  if (file.size > MAX_FILE_MB << 20) throw new Error(`A logo may have at most ${MAX_FILE_MB} MB.`);
  const image = await decode(file);
  if (!image.width || !image.height) throw new Error(`${file.name} has no width or no height.`);
  const fit = Math.min(BOX.width / image.width, BOX.height / image.height);
  let scale = file.type === 'image/svg+xml' ? fit : Math.min(1, fit);
  const onPlate = needsPlate(draw(image, scale, false));
  for (; ; scale *= SHRINK) {
    const url = draw(image, scale, onPlate).canvas.toDataURL('image/png');
    if (url.length <= MAX_URL_LENGTH) return url;
  }
}
