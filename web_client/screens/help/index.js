/** How to play, with the elements pictured. */
import { COMMANDS, codesOf, keyName } from '../../engine/input/bindings.js';
import { CAVE_KEYS, PRACTICE_KEYS } from '../../games/caves/keys.js';
import { FAMILIES } from '../../games/caves/later/families.js';
import { laterIcon } from '../../games/caves/later/icons.js';
import { elementIcon, minerIcon } from '../../games/caves/painter/icons.js';
import { EXPEDITION_KEYS } from '../../games/expedition/controls/keys.js';
import { MODES } from '../../games/modes.js';
import { button, pageHeader, panel } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { startPlaying } from '../../session/rooms.js';
import { settings } from '../../session/settings.js';

/** @import { Bindings } from '../../engine/input/bindings.js' */

export const title = 'How to play';

/** @typedef {Parameters<typeof elementIcon>[0] | 'miner' | 'space'} Sign */

/** @type {{name: string, scene: Sign[], text: string}[]} */
const STEPS = [
  {
    name: 'Dig',
    scene: ['miner', 'dirt', 'dirt', 'boulder'],
    text: 'Walk through dirt. Whatever you undermine falls, and whatever falls on you is fatal.',
  },
  {
    name: 'Collect',
    scene: ['miner', 'diamond', 'diamond', 'diamond'],
    text: 'The scoreline says how many diamonds you need. Any beyond that are often worth more.',
  },
  {
    name: 'Get out',
    scene: ['exit', 'space', 'miner', 'exit_open'],
    text: 'A flash means the exit is open. Reach it in time, and every second left becomes points.',
  },
];

/** @type {[Sign, string, string][]} */
const ELEMENTS = [
  ['dirt', 'Dirt', 'Holds things up until you dig it away.'],
  ['boulder', 'Boulder', 'Falls, and rolls off round things. Lean on it to push it sideways.'],
  ['diamond', 'Diamond', 'What you came for. It falls like a boulder, and hurts as much.'],
  ['wall', 'Wall', 'Things roll off it. An explosion breaks it.'],
  ['steel', 'Steel', 'Nothing gets through.'],
  ['exit_open', 'Exit', 'Opens once you have enough diamonds.'],
  [
    'firefly',
    'Firefly',
    'Follows walls and explodes beside you. Drop a boulder on it to blast a hole.',
  ],
  ['butterfly', 'Butterfly', 'Just as deadly, but it bursts into diamonds.'],
  [
    'amoeba',
    'Amoeba',
    'Grows. Shut it in and it turns to diamonds; let it sprawl and it turns to boulders.',
  ],
  [
    'magic_wall',
    'Magic wall',
    'For a while, mills falling boulders into diamonds, and diamonds into boulders.',
  ],
  ['slime', 'Slime', 'Boulders and diamonds seep through it, in their own time.'],
  ['expanding_wall', 'Expanding wall', 'Grows into any space you open beside it.'],
  ['doll', 'Doll', 'A stand-in for you. Keep the creatures away from it.'],
];

const DEVICES = [
  ['Grab', 'Hold it with a direction to dig or collect without moving.'],
  ['Touch', 'Slide a thumb over the pad, and hold Grab with the other.'],
  [
    'Gamepad',
    'Stick or cross to move, A to grab, Start to pause, Y to retry. In menus, A chooses and B goes back.',
  ],
];

const EXPEDITION = [
  ['The way down', 'Beat every foe on a floor, and a portal opens. Coins outlast a death.'],
  ['Boomerang', 'It fetches coins, and falls if you fail to catch it. Shields turn it aside.'],
  ['Dash', 'Nothing hurts you during it, and it smashes growth and rocks.'],
  ['Mouse', 'The left button throws towards the pointer, and the right one dashes.'],
  ['Touch and gamepad', 'The left stick walks and the right one throws. Hold it to keep throwing.'],
];

/** @param {string[][]} rows */
const notes = (rows) =>
  rows.map(([name, text]) => h('p', { class: 'muted' }, h('b', {}, name), ' ', text));

/** @param {Sign} name */
function picture(name) {
  if (name === 'space') return h('span');
  return name === 'miner'
    ? minerIcon(0, { animated: true })
    : elementIcon(name, { animated: true });
}

/** @type {(sign: Node, name: string, text: string) => HTMLElement} */
const entry = (sign, name, text) =>
  h('li', { class: 'help-entry' }, sign, h('p', { class: 'muted' }, h('b', {}, name), text));

const laterElements = () => [
  h(
    'p',
    { class: 'muted' },
    'Some caves have more than the above, and name it as they start. Disguises go unnamed, and in a cave they lack the marks shown here.',
  ),
  Object.entries(FAMILIES).map(([group, families]) => [
    h('h3', { class: 'label' }, group),
    h(
      'ul',
      { class: 'help-columns' },
      families.map(({ first, name, text }) =>
        entry(laterIcon(first, { animated: true }), name, text),
      ),
    ),
  ]),
];

/** @param {Bindings} bindings */
const keyList = (bindings) =>
  h(
    'dl',
    { class: 'help-keys' },
    Object.entries(bindings).map(([action, { label }]) => [
      h('dt', {}, label),
      h(
        'dd',
        { class: 'row tight' },
        codesOf(bindings, action).map((code) => h('kbd', {}, keyName(code))),
      ),
    ]),
  );

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount({ root }) {
  const steps = STEPS.map(({ name, scene, text }, i) =>
    panel(
      `${i + 1}. ${name}`,
      h('div', { class: 'help-scene' }, scene.map(picture)),
      h('p', {}, text),
    ),
  );
  const elements = ELEMENTS.map(([element, name, text]) => entry(picture(element), name, text));
  const modes = Object.values(MODES).map(
    (mode) => mode.pitch && entry(icon(mode.icon), mode.label, mode.pitch),
  );
  fill(
    root,
    pageHeader(
      title,
      null,
      button([icon('play'), 'Play'], () => startPlaying(settings.level), 'primary'),
    ),
    h('div', { class: 'help-columns' }, steps),
    panel('In the caves', h('ul', { class: 'help-columns' }, elements)),
    panel(
      'Getting faster',
      h(
        'div',
        { class: 'help-columns' },
        h(
          'p',
          {},
          'Once you have cleared a cave, your best run plays beside you as a ghost, and each diamond shows who is ahead. Beat the cave’s times for bronze, silver and gold.',
        ),
        h(
          'p',
          {},
          'Stuck? Pause, and choose Practise: no lives, no ranking, and these three keys. A hint shows the solver’s next moves.',
        ),
        keyList(PRACTICE_KEYS),
      ),
    ),
    panel(
      'Controls',
      h(
        'div',
        { class: 'help-columns' },
        keyList(CAVE_KEYS),
        keyList(COMMANDS),
        h(
          'div',
          { class: 'stack tight help-devices' },
          notes(DEVICES),
          h('a', { href: '#/settings' }, 'Change the keys'),
        ),
      ),
    ),
    panel('With others', h('ul', { class: 'help-columns' }, modes)),
    panel(
      'Expedition',
      h(
        'div',
        { class: 'help-columns' },
        h('div', { class: 'stack tight help-devices' }, notes(EXPEDITION)),
        keyList(EXPEDITION_KEYS),
      ),
    ),
    panel('In later caves', laterElements()),
  );
}
