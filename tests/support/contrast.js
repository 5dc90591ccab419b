// Whether a cave's colours leave its elements easy to tell apart.
import { cavePalette } from '../../web_client/games/caves/art/palette.js';

/** The main palette letter of each element. */
const LETTERS = {
  floor: '8',
  dirt: '3',
  brick: 't',
  boulder: 'c',
  diamond: 'C',
  amoeba: 'i',
  slime: 'x',
};

/** The least WCAG contrast ratio between elements that meet. */
const PAIRS = [
  ['dirt', 'floor', 1.7],
  ['brick', 'dirt', 1.8],
  ['boulder', 'dirt', 2],
  ['boulder', 'floor', 4],
  ['diamond', 'dirt', 3.5],
  ['amoeba', 'dirt', 1.7],
  ['slime', 'floor', 2.8],
];

function luminance(hex) {
  const [r, g, b] = [1, 3, 5].map((at) => {
    const value = parseInt(hex.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** Describes each pair whose contrast is too low. */
export function unreadablePairs(colors) {
  const palette = cavePalette(colors);
  const light = (name) => luminance(palette[LETTERS[name]]) + 0.05;
  return PAIRS.flatMap(([over, under, least]) => {
    const ratio = light(over) / light(under);
    return ratio >= least ? [] : `${over} on ${under}: ${ratio.toFixed(2)}`;
  });
}
