// What an expedition's ticks sound like.
import { EFFECTS } from '../caves/effects.js';
import { Event, healthIsLow } from './numbers.js';

/** @import { PlayTick } from '../../engine/audio/audio.js' */
/** @import { Voice } from '../../engine/audio/synth.js' */

/** Sounds fade over this many cells, to nothing. */
const EARSHOT_CELLS = 22;
const HEARTBEAT_TICKS = 32;

/** @type {Voice[]} */
const HEARTBEAT = [
  { wave: 'sine', hz: 90, slide: 0.6, notes: [0, -2], stepMs: 170, ms: 220, gain: 0.5 },
];

/** By event. @type {Record<number, Voice[]>} */
export const SOUNDS = {
  [Event.THROW]: [{ wave: 'noise', hz: 900, slide: 4, attackMs: 40, ms: 200, gain: 0.3 }],
  [Event.CATCH]: [{ wave: 'triangle', hz: 392, slide: 1.5, ms: 110, gain: 0.22 }],
  [Event.DROP]: [{ wave: 'triangle', hz: 300, notes: [0, -3, -7], stepMs: 60, ms: 90, gain: 0.2 }],
  [Event.BOUNCE]: [{ wave: 'triangle', hz: 240, slide: 0.6, ms: 100, gain: 0.25 }],
  [Event.DEFLECT]: [{ wave: 'square', hz: 1480, notes: [0, 6], ms: 260, gain: 0.06 }],
  [Event.HIT]: [
    { wave: 'square', hz: 260, slide: 0.4, ms: 130, gain: 0.15 },
    { wave: 'noise', hz: 3000, slide: 0.3, ms: 100, gain: 0.3 },
  ],
  [Event.KILL]: [
    { wave: 'sine', hz: 520, slide: 0.15, ms: 320, gain: 0.4 },
    { wave: 'noise', hz: 2000, slide: 0.1, ms: 340, gain: 0.4 },
  ],
  [Event.HURT]: [{ wave: 'sawtooth', hz: 330, slide: 0.35, ms: 380, gain: 0.28 }, ...EFFECTS.thud],
  [Event.DEATH]: EFFECTS.death,
  [Event.DASH]: [{ wave: 'noise', hz: 5000, slide: 0.1, attackMs: 30, ms: 600, gain: 0.35 }],
  [Event.DASH_READY]: [{ wave: 'sine', hz: 988, notes: [0, 5], stepMs: 50, ms: 200, gain: 0.12 }],
  [Event.SMASH]: EFFECTS.dig,
  [Event.COIN]: [{ wave: 'square', hz: 1175, notes: [0, 5], stepMs: 55, ms: 220, gain: 0.06 }],
  [Event.HEAL]: [{ wave: 'sine', hz: 523, notes: [0, 4, 7, 12], stepMs: 70, ms: 380, gain: 0.22 }],
  [Event.BUY]: EFFECTS.collect,
  [Event.REFUSE]: [{ wave: 'square', hz: 165, notes: [0, -2], stepMs: 120, ms: 160, gain: 0.12 }],
  [Event.RUSH]: [{ wave: 'triangle', hz: 160, slide: 3, attackMs: 20, ms: 240, gain: 0.22 }],
  [Event.LAND]: EFFECTS.thud,
  [Event.PORTAL]: EFFECTS.open,
  [Event.ARRIVE]: EFFECTS.exit,
  [Event.STEAL]: [
    { wave: 'sawtooth', hz: 880, slide: 0.7, notes: [0, 0, -2], stepMs: 110, ms: 130, gain: 0.13 },
  ],
  [Event.ENRAGE]: [{ wave: 'sawtooth', hz: 220, slide: 0.25, attackMs: 150, ms: 1600, gain: 0.35 }],
  [Event.WIN]: EFFECTS.hatch,
};

/** As the miner hears it. @type {PlayTick} */
export const playTick = (play, { board: { actors, counters, subcells, tick }, events }) => {
  const [miner] = actors;
  for (const { kind, x, y } of events) {
    const [across, down] = [(x - miner.x) / subcells, (y - miner.y) / subcells];
    const gain = 1 - Math.hypot(across, down) / EARSHOT_CELLS;
    const pan = Math.tanh(across / (EARSHOT_CELLS / 2));
    if (gain > 0) play(SOUNDS[kind], { gain, pan, semitones: Math.random() - 0.5 });
  }
  if (healthIsLow(counters) && tick % HEARTBEAT_TICKS === 0) play(HEARTBEAT);
};
