// Shades are mixed in Oklab, where lightness can be set without touching hue. That lets any colour
// tint the art while the art alone decides what is light and what is dark.

/** @import { Palette } from './sprite.js' */
/** @typedef {{hue: number, chroma: number}} Tint The hue is in radians. */

/** @type {(value: number) => number} */
const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** A linear channel, as sRGB from 0 to 255. @param {number} value */
export function toByte(value) {
  const encoded = value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
  return Math.round(255 * Math.min(1, Math.max(0, encoded)));
}

/** @param {number} value */
const toHexByte = (value) => toByte(value).toString(16).padStart(2, '0');

/** The linear red, green and blue of a #rrggbb colour. @param {string} hex */
export const linearOf = (hex) =>
  [1, 3, 5].map((at) => toLinear(parseInt(hex.slice(at, at + 2), 16) / 255));

/** The tint of a #rrggbb colour, no stronger than `maxChroma`.
 * @type {(hex: string, maxChroma: number) => Tint} */
export const tintOf = (hex, maxChroma) => {
  const [r, g, b] = linearOf(hex);
  const l = Math.cbrt(0.4122 * r + 0.5363 * g + 0.0515 * b);
  const m = Math.cbrt(0.2119 * r + 0.6807 * g + 0.1074 * b);
  const s = Math.cbrt(0.0883 * r + 0.2817 * g + 0.63 * b);
  const red = 1.978 * l - 2.4286 * m + 0.4506 * s;
  const yellow = 0.0259 * l + 0.7828 * m - 0.8087 * s;
  return { hue: Math.atan2(yellow, red), chroma: Math.min(maxChroma, Math.hypot(red, yellow)) };
};

/** A #rrggbb shade. As under a lamp, lights lean to amber and shadows to violet.
 * @type {(tint: Tint, lightness: number) => string} */
export const shade = ({ hue, chroma }, lightness) => {
  const strength = chroma * Math.min(1, lightness * 2.2, (1 - lightness) * 4.5);
  const red = strength * Math.cos(hue) + 0.016 * (1 - lightness);
  const yellow = strength * Math.sin(hue) + 0.07 * (lightness - 0.55);
  const l = (lightness + 0.3963 * red + 0.2158 * yellow) ** 3;
  const m = (lightness - 0.1056 * red - 0.0639 * yellow) ** 3;
  const s = (lightness - 0.0895 * red - 1.2915 * yellow) ** 3;
  const channels = [
    4.0767 * l - 3.3077 * m + 0.231 * s,
    -1.2684 * l + 2.6098 * m - 0.3413 * s,
    -0.0042 * l - 0.7034 * m + 1.7076 * s,
  ];
  return `#${channels.map(toHexByte).join('')}`;
};

/** One shade for each letter. @type {(letters: string, tint: Tint, levels: number[]) => Palette} */
export const ramp = (letters, tint, levels) =>
  Object.fromEntries(levels.map((lightness, i) => [letters[i], shade(tint, lightness)]));
