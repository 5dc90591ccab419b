// The colours that sprites have in every game, by their letter.
import { ramp, tintOf } from './color.js';
import { playerColor } from './player_colors.js';

/** @import { Palette } from './sprite.js' */

/** The pages' background, which also surrounds a board. */
export const NIGHT = '#0e0b12';

/** The letters that never change. @type {Palette} */
export const INKS = {
  '#': '#120c18', // outlines
  _: '#07040c66', // shadows
  '<': '#1206202b', // seams in dirt
  '>': '#ffc88c10',
  '(': '#3cc8e638', // the glow of gems
  ')': '#3cc8e618',
  A: '#14527f', // gems, dark to light
  B: '#1f93c4',
  C: '#3cc8e6',
  D: '#8af0f5',
  E: '#e2fffd',
  F: '#ffffff',
  K: '#7a2233', // fire
  R: '#e0452f',
  O: '#ff9a2e',
  Y: '#ffdf5e',
  W: '#fffbe6',
  V: '#6236b8', // magic
  P: '#c95cf0',
  Q: '#ffb0f2',
  S: '#ffd0a6', // skin
  T: '#de9070',
  M: '#6b3d2a', // wood and leather
  N: '#b0753f',
  U: '#d9d2c5', // cloth
  G: '#7dff9b', // the way out
  L: '#1d7a44', // greens
  X: '#43c455',
  Z: '#d6f545',
  0: '#2a2638', // iron
  6: '#5a5772',
  g: '#9d9bb4',
  '[': '#1f49a6', // water
  '|': '#2a63cf',
  ']': '#7fb2ff',
};

/** The inks, with H, I and J as the shades of a seat's colour. @type {(seat: number) => Palette} */
export const seatPalette = (seat) => ({
  ...INKS,
  ...ramp('HJ', tintOf(playerColor(seat), 0.15), [0.56, 0.93]),
  I: playerColor(seat),
});
