// What a later cave adds to the sound: effects for its events, and the noises of what is nearby.
import { EFFECTS } from '../effects.js';
import { CaveEvent, DeathCause } from '../numbers.js';
import { Element as E, Extra, Flag, beltsRun, workingsOf } from './numbers.js';

/** @import { PlayEffect } from '../../../engine/audio/effects.js' */
/** @import { Voice } from '../../../engine/audio/synth.js' */
/** @import { Board, BoardEvent } from '../../../wire/view.js' */

/** @satisfies {Record<string, Voice[]>} */
// prettier-ignore
export const LATER_EFFECTS = {
  key: [{ wave: 'sine', hz: 2100, notes: [0, 5, 2, 9], stepMs: 40, ms: 200, gain: 0.12 }],
  door: [
    { wave: 'square', hz: 330, notes: [0, -5], stepMs: 70, ms: 60, gain: 0.1 },
    { wave: 'sawtooth', hz: 95, slide: 1.7, attackMs: 140, ms: 300, gain: 0.14 },
  ],
  release: [{ wave: 'triangle', hz: 660, notes: [0, 4, 7, 12, 16, 19], stepMs: 50, ms: 600, gain: 0.16 }],
  clock: [{ wave: 'sine', hz: 1980, notes: [0, -2, 0, -2, 0, -2], stepMs: 45, ms: 140, gain: 0.12 }],
  sweet: [{ wave: 'triangle', hz: 392, notes: [0, 4, 7, 12], stepMs: 80, slide: 1.2, ms: 220, gain: 0.24 }],
  bones: [{ wave: 'triangle', hz: 740, notes: [0, 6, 1, 8, 3], stepMs: 42, ms: 55, gain: 0.3 }],
  pickUp: [
    { wave: 'square', hz: 220, notes: [0, 7], stepMs: 70, ms: 130, gain: 0.1 },
    { wave: 'noise', hz: 4000, ms: 50, gain: 0.15 },
  ],
  stir: [{ wave: 'sine', hz: 240, notes: [0, 5, 2], stepMs: 90, slide: 2, ms: 130, gain: 0.2 }],
  click: [{ wave: 'square', hz: 1200, notes: [0, -7], stepMs: 45, ms: 35, gain: 0.1 }],
  teleport: [
    { wave: 'sine', hz: 1500, slide: 0.15, ms: 240, gain: 0.2 },
    { wave: 'triangle', hz: 260, slide: 7, attackMs: 150, ms: 260, gain: 0.2 },
  ],
  gravity: [
    { wave: 'sawtooth', hz: 55, slide: 4, attackMs: 200, ms: 800, gain: 0.2 },
    { wave: 'sine', hz: 880, slide: 0.12, attackMs: 60, ms: 900, gain: 0.2 },
  ],
  warning: [{ wave: 'sine', hz: 520, notes: [0, -5], stepMs: 90, ms: 140, gain: 0.14 }],
  fuse: [{ wave: 'noise', hz: 9000, attackMs: 20, ms: 220, gain: 0.12 }],
  launch: [{ wave: 'noise', hz: 600, slide: 9, attackMs: 30, ms: 480, gain: 0.5 }],
  hammer: [{ wave: 'square', hz: 82, notes: [0, 0, 0], stepMs: 45, ms: 45, gain: 0.22 }],
  crumble: [{ wave: 'noise', hz: 1900, notes: [0, -5, -10], stepMs: 60, slide: 0.3, ms: 220, gain: 0.35 }],
  crack: [
    { wave: 'noise', hz: 6500, notes: [0, -4], stepMs: 40, ms: 45, gain: 0.45 },
    { wave: 'triangle', hz: 620, slide: 0.6, ms: 90, gain: 0.2 },
  ],
  knock: [{ wave: 'triangle', hz: 420, slide: 0.6, ms: 110, gain: 0.26 }],
  plop: [{ wave: 'noise', hz: 650, slide: 0.35, ms: 170, gain: 0.4 }],
  boom: [
    { wave: 'sine', hz: 85, slide: 0.4, ms: 520, gain: 0.5 },
    { wave: 'noise', hz: 600, slide: 0.15, ms: 340, gain: 0.45 },
  ],
  rattle: [{ wave: 'triangle', hz: 1250, notes: [0, 1, 0], stepMs: 35, ms: 70, gain: 0.14 }],
  bang: [
    { wave: 'noise', hz: 5200, slide: 0.04, ms: 520, gain: 0.85 },
    { wave: 'sine', hz: 170, slide: 0.2, ms: 380, gain: 0.5 },
  ],
  roar: [
    { wave: 'noise', hz: 7000, slide: 0.015, ms: 1500, gain: 0.85 },
    { wave: 'sawtooth', hz: 70, slide: 0.35, ms: 1000, gain: 0.3 },
  ],
  shriek: [
    { wave: 'sine', hz: 1400, notes: [0, 1], slide: 0.2, attackMs: 30, ms: 900, gain: 0.16 },
    { wave: 'noise', hz: 2400, slide: 0.1, ms: 500, gain: 0.3 },
  ],
  splat: [
    { wave: 'noise', hz: 1400, slide: 0.08, ms: 420, gain: 0.7 },
    { wave: 'sine', hz: 420, slide: 0.15, ms: 300, gain: 0.3 },
  ],
  burn: [
    { wave: 'noise', hz: 8000, slide: 0.12, attackMs: 40, ms: 1100, gain: 0.35 },
    { wave: 'sawtooth', hz: 330, slide: 0.12, ms: 1100, gain: 0.16 },
  ],
  chomp: [{ wave: 'square', hz: 190, notes: [0, -4], stepMs: 55, slide: 0.5, ms: 60, gain: 0.09 }],
  fizz: [{ wave: 'noise', hz: 6000, slide: 1.6, attackMs: 40, ms: 300, gain: 0.1 }],
  pop: [{ wave: 'sine', hz: 480, slide: 4, ms: 90, gain: 0.24 }],
  copy: [{ wave: 'square', hz: 520, notes: [0, 12], stepMs: 50, slide: 0.7, ms: 90, gain: 0.06 }],
  moo: [{ wave: 'sawtooth', hz: 128, notes: [0, 0.2], slide: 0.78, attackMs: 220, ms: 900, gain: 0.07 }],
  wail: [{ wave: 'sine', hz: 480, notes: [0, 0.4], slide: 1.5, attackMs: 350, ms: 800, gain: 0.06 }],
  whirr: [{ wave: 'sawtooth', hz: 185, slide: 1.1, attackMs: 60, ms: 260, gain: 0.04 }],
  grind: [{ wave: 'noise', hz: 260, attackMs: 60, ms: 320, gain: 0.6 }],
  trickle: [{ wave: 'sine', hz: 820, notes: [0, 7, 3], stepMs: 70, slide: 1.7, ms: 70, gain: 0.06 }],
  simmer: [{ wave: 'sine', hz: 75, slide: 2.4, attackMs: 50, ms: 260, gain: 0.24 }],
  clatter: [{ wave: 'triangle', hz: 150, notes: [0, 3], stepMs: 90, ms: 60, gain: 0.1 }],
  squelch: [{ wave: 'triangle', hz: 430, slide: 0.4, attackMs: 15, ms: 160, gain: 0.12 }],
};
const S = LATER_EFFECTS;

/** By the event's kind, then its value. @type {Record<number, Record<number, Voice[]>>} */
const BY_VALUE = {
  [CaveEvent.TAKE]: {
    ...{ [E.KEY_1]: S.key, [E.KEY_2]: S.key, [E.KEY_3]: S.key },
    ...{ [E.DOOR_1]: S.door, [E.DOOR_2]: S.door, [E.DOOR_3]: S.door },
    [E.RELEASE_KEY]: S.release,
    [E.CLOCK]: S.clock,
    [E.SWEET]: S.sweet,
    [E.SKELETON]: S.bones,
    [E.POT]: S.stir,
  },
  [CaveEvent.USE]: {
    [E.LIT_BOMB_1]: S.fuse,
    [E.HAMMER_ACTIVE_LEFT]: S.hammer,
    [E.HAMMER_ACTIVE_RIGHT]: S.hammer,
  },
  [CaveEvent.THUD]: {
    [E.DIRT_BALL]: S.plop,
    [E.LOOSE_DIRT]: S.plop,
    [E.MEGA_BOULDER]: S.boom,
    [E.FLYING_DIAMOND]: EFFECTS.clink,
    [E.NUT]: S.knock,
    [E.NITRO]: S.rattle,
  },
  [CaveEvent.BREAK]: { [E.NUT]: S.crack },
  [CaveEvent.WORK]: { [E.BITER_LEFT]: S.chomp, [E.ACID]: S.fizz, [E.REPLICATOR]: S.copy },
  [CaveEvent.DEATH]: { [DeathCause.LAVA]: S.burn },
};

/** For any other value. @type {Record<number, Voice[]>} */
const BY_KIND = {
  [CaveEvent.TAKE]: S.pickUp,
  [CaveEvent.SWITCH]: S.click,
  [CaveEvent.TELEPORT]: S.teleport,
  [CaveEvent.USE]: S.launch,
  [CaveEvent.THUD]: EFFECTS.thud,
  [CaveEvent.BREAK]: S.crumble,
  [CaveEvent.WORK]: S.pop,
};

/** By the first of four stages. @type {[number, Voice[]][]} */
const BLASTS = [
  [E.BOMB_EXPLOSION_1, S.bang],
  [E.GHOST_EXPLOSION_1, S.shriek],
  [E.NITRO_EXPLOSION_1, S.roar],
  [E.AMOEBA_2_EXPLOSION_1, S.splat],
];

/** None where the classic sound serves. @type {(event: BoardEvent, board: Board) => Voice[] | undefined} */
export function soundOf({ kind, value, x, y }, { details, cells, width }) {
  if (kind !== CaveEvent.EXPLOSION) return BY_VALUE[kind]?.[value] ?? BY_KIND[kind];
  const left = (details ?? cells)[y * width + x];
  return BLASTS.find(([first]) => first <= left && left < first + 4)?.[1];
}

const EARSHOT_CELLS = 7;

/** The first and last element that make a noise, and the ticks between two of it.
 * @type {[number, number, Voice[], number][]} */
const NOISES = [
  [E.CHASING_BOULDER, E.CHASING_BOULDER, S.grind, 4],
  [E.ALT_FIREFLY_LEFT, E.DRAGONFLY_DOWN, S.whirr, 7],
  [E.COW_LEFT, E.COW_DOWN, S.moo, 41],
  [E.COW_ENCLOSED_1, E.COW_ENCLOSED_1, S.moo, 1],
  [E.GHOST, E.GHOST, S.wail, 19],
  [E.LAVA, E.LAVA, S.simmer, 9],
  [E.WATER_1, E.WATER_16, S.trickle, 5],
  [E.CONVEYOR_LEFT, E.CONVEYOR_RIGHT, S.clatter, 3],
  [E.HAMMER_ACTIVE_LEFT, E.HAMMER_ACTIVE_RIGHT, S.hammer, 1],
  [E.LIT_BOMB_1, E.LIT_BOMB_7, S.fuse, 1],
  [E.PLAYER_STIRRING, E.PLAYER_STIRRING, S.stir, 4],
];

/** The step from the ear to the nearest element of a range, if one is within earshot.
 * @type {(board: Board, ear: {x: number, y: number}, first: number, last: number) => {dx: number, distance: number} | undefined} */
function nearest({ details, cells, width, height }, ear, first, last) {
  let found;
  const [top, bottom] = [
    Math.max(0, ear.y - EARSHOT_CELLS),
    Math.min(height, ear.y + EARSHOT_CELLS),
  ];
  const [left, right] = [
    Math.max(0, ear.x - EARSHOT_CELLS),
    Math.min(width, ear.x + EARSHOT_CELLS),
  ];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const element = (details ?? cells)[y * width + x];
      if (element < first || element > last) continue;
      const distance = Math.hypot(x - ear.x, y - ear.y);
      if (distance < (found?.distance ?? EARSHOT_CELLS)) found = { dx: x - ear.x, distance };
    }
  }
  return found;
}

/** What has no place, and what is near the ear.
 * @type {(play: PlayEffect, tick: {board: Board, events: BoardEvent[]}, ear: {x: number, y: number}) => void} */
export function playSurroundings(play, { board, events }, ear) {
  const workings = workingsOf(board);
  for (const { kind } of events) {
    if (kind === CaveEvent.GRAVITY) play(S.gravity);
    if (kind === CaveEvent.TIMER && board.extras?.[Extra.NEXT_GRAVITY]) play(S.warning);
  }
  if (workings.flags & Flag.AMOEBA_2_GROWING && board.tick % 3 === 1) {
    play(S.squelch, { semitones: 12 * Math.random() });
  }
  for (const [first, last, effect, ticks] of NOISES) {
    const due = board.tick % ticks === 0 && (first !== E.CONVEYOR_LEFT || beltsRun(workings));
    const source = due && nearest(board, ear, first, last);
    if (!source) continue;
    const [gain, pan] = [1 - source.distance / EARSHOT_CELLS, source.dx / EARSHOT_CELLS];
    play(effect, { gain, pan, semitones: 2 * Math.random() - 1 });
  }
}
