// Whether a cave's colours leave its elements easy to tell apart, in each theme and to each eye.
import { linearOf } from '../../web_client/engine/render/color.js';
import { THEMES } from '../../web_client/games/caves/themes/loader.js';

/** Every theme, by name. */
export const themes = Object.fromEntries(
  await Promise.all(
    Object.entries(THEMES).map(async ([name, { load }]) => [name, (await load()).theme]),
  ),
);

/** The main palette letter of each element. */
export const LETTERS = {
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

/** A flat theme may not change a colour that shows, so each need only stand out from the floor. */
const FLAT_PAIRS = Object.keys(LETTERS)
  .slice(1)
  .map((name) => [name, 'floor', 1.5]);

/** What red, green and blue add to brightness. Those of the colour-blind are WCAG's weights through
 * the usual simulation matrices, at full severity. */
const EYES = {
  usual: [0.2126, 0.7152, 0.0722],
  protan: [0.114, 0.7827, 0.1033],
  deutan: [0.2776, 0.667, 0.0554],
  tritan: [0.2112, 0.6993, 0.0895],
};

/** The share of a pair's ratio that must be left to a colour-blind eye. */
const COLOR_BLIND_SHARE = 0.85;

function brightness(hex, weights) {
  return linearOf(hex).reduce((sum, value, channel) => sum + value * weights[channel], 0.05);
}

function faultsOf(theme, colors) {
  const palette = theme.palette(colors);
  return Object.entries(EYES).flatMap(([eye, weights]) =>
    (theme.flat ? FLAT_PAIRS : PAIRS).flatMap(([over, under, least]) => {
      const [one, other] = [over, under].map((name) => brightness(palette[LETTERS[name]], weights));
      const ratio = theme.flat ? Math.max(one / other, other / one) : one / other;
      const needed = eye === 'usual' ? least : least * COLOR_BLIND_SHARE;
      return ratio >= needed ? [] : `${over} on ${under}, ${eye}: ${ratio.toFixed(2)}`;
    }),
  );
}

/** Describes each pair whose contrast is too low. */
export const unreadablePairs = (colors) =>
  Object.entries(themes).flatMap(([name, theme]) =>
    faultsOf(theme, colors).map((fault) => `${name}: ${fault}`),
  );
