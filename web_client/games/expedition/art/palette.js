// The colours of an expedition's floors and creatures.
import { ramp, tintOf } from '../../../engine/render/color.js';
import { NIGHT, seatPalette } from '../../../engine/render/palette.js';

/** @import { Palette } from '../../../engine/render/sprite.js' */

/** The hues of ground, bedrock and growth: the camp, then two floors to a row. */
const DEPTHS = [
  ['#96562c', '#7a6a70', '#8fae3c'],
  ['#a0683a', '#6c7280', '#2fae8c'],
  ['#4f8a78', '#56708c', '#c8a030'],
  ['#5570b0', '#6a60a0', '#30b8c8'],
  ['#8a58a8', '#605890', '#e070b0'],
  ['#a04c48', '#70505c', '#e08a30'],
];

/** The ground is lighter than a cave's, so that shadows show on it.
 * @type {(floor: number) => Palette} */
export const floorPalette = (floor) => {
  const [ground, bedrock, growth] = DEPTHS[Math.ceil(floor / 2)];
  return {
    ...seatPalette(0),
    ...ramp('12345', tintOf(ground, 0.05), [0.3, 0.375, 0.415, 0.455, 0.53]),
    ...ramp('6789', tintOf('#d8b070', 0.075), [0.5, 0.59, 0.64, 0.71]),
    ...ramp('abcdef', tintOf('#6c7280', 0.03), [0.3, 0.5, 0.63, 0.75, 0.87, 0.95]),
    l: NIGHT,
    ...ramp('mnopq', tintOf(bedrock, 0.04), [0.2, 0.26, 0.34, 0.45, 0.6]),
    ...ramp('rstu', tintOf(growth, 0.11), [0.33, 0.47, 0.59, 0.75]),
    ...ramp('hijk', tintOf('#56e04d', 0.19), [0.5, 0.7, 0.81, 0.94]),
    ...ramp('wxyz', tintOf('#ff3040', 0.2), [0.42, 0.6, 0.7, 0.88]),
    '[': '#62d85430', // trails
    ']': '#ff403c38',
    '=': '#0c06104c',
  };
};

/** Every colour but the outline's as one, for a flash or an afterimage.
 * @type {(palette: Palette, color: string) => Palette} */
export const silhouette = (palette, color) =>
  Object.fromEntries(
    Object.entries(palette).map(([letter, own]) => [letter, letter === '#' ? own : color]),
  );
