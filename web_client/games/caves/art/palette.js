// Turns a cave's colours into the ramps that tint its sprites.
import { ramp, tintOf } from '../../../engine/render/color.js';
import { INKS } from '../../../engine/render/palette.js';

/** @import { Tint } from '../../../engine/render/color.js' */
/** @import { Palette } from '../../../engine/render/sprite.js' */

const EARTH = '#96562c';
const MOSS = '#56c04d';
const OOZE = '#4a6cf0';

/** For pictures that belong to no cave. */
export const PLAIN_COLORS = ['#000000', '#000000', EARTH, '#6c7280', '#d8b890', MOSS, OOZE];

/** Living things are never grey, which would pass for stone.
 * @type {(hex: string, ifGrey: string) => Tint} */
const vivid = (hex, ifGrey) => {
  const { hue } = tintOf(tintOf(hex, 1).chroma < 0.04 ? ifGrey : hex, 1);
  return { hue, chroma: 0.15 };
};

/** @type {(tint: Tint) => Tint} */
const opposite = ({ hue, chroma }) => ({ hue: hue + Math.PI, chroma });

/** A cave's seven colours give hues only. Lightness is fixed here, from dark floor through dirt
 * and walls to bright boulders, so even black on black stays readable.
 * @type {(colors: readonly string[]) => Palette} */
export const cavePalette = ([, background, dirt, stone, highlight, amoeba, slime]) => ({
  ...INKS,
  ...ramp('789', tintOf(background, 0.03), [0.155, 0.2, 0.24]),
  ...ramp('12345', tintOf(dirt, 0.075), [0.29, 0.365, 0.415, 0.47, 0.56]),
  ...ramp('abcdef', tintOf(stone, 0.045), [0.3, 0.5, 0.63, 0.75, 0.87, 0.95]),
  ...ramp('mnopq', tintOf(stone, 0.03), [0.22, 0.33, 0.42, 0.52, 0.7]),
  ...ramp('rstu', tintOf(highlight, 0.07), [0.27, 0.5, 0.61, 0.73]),
  ...ramp('hijk', vivid(amoeba, MOSS), [0.45, 0.65, 0.77, 0.92]),
  ...ramp('%&*=', opposite(vivid(amoeba, MOSS)), [0.45, 0.63, 0.76, 0.92]),
  ...ramp('wxyz', vivid(slime, OOZE), [0.38, 0.54, 0.68, 0.88]),
});
