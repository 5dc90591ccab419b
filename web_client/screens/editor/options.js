/** The settings that have controls, and how each maps to a draft's keys. No DOM. */
import { withKeys } from './draft.js';

/** @import { Draft } from './draft.js' */

/**
 * @typedef {object} Option
 * @property {'text' | 'levels' | 'numbers' | 'colors' | 'flag' | 'choice'} kind
 * @property {string} key
 * @property {string} label
 * @property {string} usual Shown when the key is left out.
 * @property {string} [text] An explanation.
 * @property {string[]} [parts] The names of a key's words.
 * @property {number[]} [range]
 * @property {boolean} [percent] The key holds a fraction.
 * @property {Record<string, string>} [choices]
 * @property {string} [displaces] A key that would override this one.
 */

const LEVEL_COUNT = 5;
const SECONDS = { range: [0, 99999] };
const POINTS = { range: [0, 9999] };
const PERCENT = { range: [0, 100], percent: true };

/** @type {(kind: Option['kind']) => (key: string, label: string, usual: string, more?: Partial<Option>) => Option} */
const maker = (kind) => (key, label, usual, more) => ({ kind, key, label, usual, ...more });
const [text, levels, numbers, flag, choice] = /** @type {const} */ ([
  'text',
  'levels',
  'numbers',
  'flag',
  'choice',
]).map(maker);

const COLORS = maker('colors')(
  'Colors',
  'Colours',
  '#000000 #000000 #8e5029 #4a4a4a #ffffff #56ac4d #2e2c9b',
  {
    parts: ['', 'Floor', 'Dirt', 'Stone', 'Brick', 'Amoeba', 'Slime'],
    text: 'They give the hues. Brightness is fixed, so that the cave stays readable.',
  },
);

const REMAINS = {
  SPACE: 'Space',
  DIRT: 'Dirt',
  BOULDER: 'Boulders',
  DIAMOND: 'Diamonds',
  WALL: 'Brick',
};
const BLASTS = {
  EXPLOSION1: 'Space',
  DIAMONDBIRTH1: 'Diamonds',
  BOULDERBIRTH1: 'Boulders',
  STEELWALLBIRTH1: 'Steel',
};

/** @type {Record<string, Option[]>} */
// prettier-ignore
export const OPTIONS = {
  'Name and colours': [
    text('Name', 'Name', ''),
    text('Description', 'Hint', '', { text: 'One line for the player.' }),
    COLORS,
  ],
  'Quota, time and speed': [
    levels('DiamondsRequired', 'Diamonds needed', '10', { range: [-999999, 999999], text: '0 means all of them, and -3 all but three.' }),
    levels('CaveTime', 'Time limit in seconds', '999', SECONDS),
    levels('FrameTime', 'Milliseconds a step', '180 160 140 120', { range: [10, 60000], displaces: 'CaveScheduling', text: 'Lower is faster. Setting it ends an imported cave’s old-machine timing.' }),
  ],
  Points: [
    numbers('DiamondValue', 'Points for a diamond', '0 0', { ...POINTS, parts: ['Exit shut', 'Exit open'] }),
    levels('TimeValue', 'Points for each second left', '1 2 3 4 5', POINTS),
  ],
  Miner: [
    numbers('PushingBoulderProb', 'Chance that a push works, %', '0.25', { ...PERCENT, parts: ['Each try'] }),
    flag('DiagonalMovement', 'Can move diagonally', 'false'),
    choice('SnapEffect', 'A grab leaves', 'SPACE', { choices: REMAINS }),
    flag('Intermission', 'Bonus cave: failing costs no life', 'false'),
  ],
  Flies: [
    choice('FireflyExplodeTo', 'A firefly explodes into', 'EXPLOSION1', { choices: BLASTS }),
    choice('ButterflyExplodeTo', 'A butterfly explodes into', 'DIAMONDBIRTH1', { choices: BLASTS }),
  ],
  Amoeba: [
    levels('AmoebaTime', 'Seconds of slow growth', '999', SECONDS),
    numbers('AmoebaGrowthProb', 'Chance of growing, %', '0.03125 0.25', { ...PERCENT, parts: ['While slow', 'Afterwards'] }),
    levels('AmoebaThreshold', 'Too large at, % of the cave', '', { ...PERCENT, text: 'Left empty, it is 200 cells.' }),
    choice('AMOEBADIAMONDeffect', 'Sealed in, it turns to', 'DIAMOND', { choices: REMAINS }),
    choice('AMOEBABOULDEReffect', 'Too large, it turns to', 'BOULDER', { choices: REMAINS }),
  ],
  'Walls and slime': [
    levels('MagicWallTime', 'Seconds that a magic wall works', '999', { ...SECONDS, text: 'From the first thing that falls on it.' }),
    flag('MagicWallProperties.convertamoeba', 'A working magic wall turns amoeba to diamonds', 'false'),
    flag('ExpandingWallDirection.changed', 'Widening and rising walls swap ways', 'false'),
    levels('SlimePermeability', 'Chance that slime is open, %', '', { ...PERCENT, displaces: 'SlimePermeabilityC64', text: 'Each step. Left empty, it is always open or keeps its imported pattern.' }),
  ],
  Doll: [
    flag('DummyProperties.destructable', 'Can be blown up', 'true'),
    flag('DummyProperties.diamondcollector', 'Collects diamonds that fall on it', 'false'),
    flag('DummyProperties.alwayskillsplayer', 'Always takes the miner with it', 'false'),
    flag('DummyProperties.penalty', 'Can be crushed, at a cost in time', 'false'),
    levels('PenaltyTime', 'Seconds that it costs', '30', SECONDS),
  ],
};

/** @type {(draft: Draft, option: Option) => string[]} A word for each of the option's controls. */
function wordsOf({ keys }, { kind, key, usual }) {
  const value = keys[key] ?? usual;
  if (kind === 'text') return [value];
  const words = value.split(' ');
  if (kind !== 'levels') return [...words, ...usual.split(' ').slice(words.length)];
  return Array.from({ length: LEVEL_COUNT }, (_, i) => words[Math.min(i, words.length - 1)]);
}

/** @type {(word: string, factor: number) => string} */
const scaled = (word, factor) => word && String(Number((Number(word) * factor).toFixed(6)));

/** @type {(draft: Draft, option: Option) => string[]} */
export const readOption = (draft, option) =>
  wordsOf(draft, option).map((word) => (option.percent ? scaled(word, 100) : word));

/**
 * An empty value goes back to the default. Every other word and key stays as it is.
 * @type {(draft: Draft, option: Option, index: number, value: string) => Draft}
 */
export function writeOption(draft, option, index, value) {
  const { key, displaces, percent } = option;
  if (value === '') return withKeys(draft, { [key]: null });
  const word = percent ? scaled(value, 0.01) : value;
  const words = wordsOf(draft, option).map((old, i) => (i === index ? word : old || word));
  return withKeys(draft, { ...(displaces && { [displaces]: null }), [key]: words.join(' ') });
}

/** @param {Draft} draft */
export const colorsOf = (draft) => wordsOf(draft, COLORS);

const CONTROLLED = new Set(Object.values(OPTIONS).flatMap((group) => group.map(({ key }) => key)));

/** @param {Draft} draft */
export const otherKeys = ({ keys }) => Object.entries(keys).filter(([key]) => !CONTROLLED.has(key));
