/** How the control for a setting maps to a draft's keys. No DOM. */
import { withKeys } from './draft.js';

/** @import { Draft } from './draft.js' */

/**
 * @typedef {object} Option
 * @property {'text' | 'levels' | 'numbers' | 'colors' | 'flag' | 'choice' | 'element'} kind
 * @property {string} key
 * @property {string} label
 * @property {string} usual The whole key's value when it is left out; in cells if that is the unit.
 * @property {string} [text] An explanation.
 * @property {string[]} [parts] The names of a key's words.
 * @property {number} [word] Which of the key's words its first control is for, if not the first.
 * @property {number[]} [range]
 * @property {'percent' | 'cells'} [unit] The key holds a fraction: of 1, or of the cave's area.
 * @property {Record<string, string>} [choices]
 * @property {string} [displaces] A key that would override this one.
 */

const LEVEL_COUNT = 5;

/** @type {Option} */
export const COLORS = {
  kind: 'colors',
  key: 'Colors',
  label: 'Colours',
  usual: '#000000 #000000 #8e5029 #4a4a4a #ffffff #56ac4d #2e2c9b',
  parts: ['', 'Floor', 'Dirt', 'Stone', 'Brick', 'Amoeba', 'Slime'],
  text: 'They give the hues. Brightness is fixed, so that the cave stays readable.',
};

/** @type {(draft: Draft, option: Option) => number} What a fraction of 1 is shown as. */
const wholeOf = ({ width, height }, { unit }) => (unit === 'cells' ? width * height : 100);

/** @type {(draft: Draft, option: Option, shown: string) => string} */
const toWord = (draft, option, shown) =>
  option.unit
    ? String(Number(Math.min(1, Number(shown) / wholeOf(draft, option)).toFixed(6)))
    : shown;

/** @type {(draft: Draft, option: Option, word: string) => string} */
function toShown(draft, option, word) {
  const decimals = option.unit === 'cells' ? 0 : 4;
  return option.unit
    ? String(Number((Number(word) * wholeOf(draft, option)).toFixed(decimals)))
    : word;
}

/** @type {(draft: Draft, option: Option) => string[]} All the key's words, given or not. */
function wordsOf(draft, option) {
  const { kind, key, unit } = option;
  const usual = unit === 'cells' ? toWord(draft, option, option.usual) : option.usual;
  const value = draft.keys[key] ?? usual;
  if (kind === 'text') return [value];
  const words = value.split(' ');
  if (kind !== 'levels') return [...words, ...usual.split(' ').slice(words.length)];
  return Array.from({ length: LEVEL_COUNT }, (_, i) => words[Math.min(i, words.length - 1)]);
}

/** @type {(draft: Draft, option: Option) => string[]} Empty while another key is in its place. */
export function readOption(draft, option) {
  const displaced = option.displaces && option.displaces in draft.keys;
  const words = wordsOf(draft, option).slice(option.word);
  return words.map((word) => (displaced ? '' : toShown(draft, option, word)));
}

/**
 * An empty text is left out. Every other word and key stays as it is.
 * @type {(draft: Draft, option: Option, index: number, value: string) => Draft}
 */
export function writeOption(draft, option, index, value) {
  const { kind, key, displaces, word = 0 } = option;
  if (value === '') return kind === 'text' ? withKeys(draft, { [key]: null }) : draft;
  const words = wordsOf(draft, option);
  words[word + index] = toWord(draft, option, value);
  return withKeys(draft, { ...(displaces && { [displaces]: null }), [key]: words.join(' ') });
}

/** @param {Draft} draft */
export const colorsOf = (draft) => wordsOf(draft, COLORS);
