// Plays effects, each of which is one or more voices, and holds those of the pages themselves.

/** @import { Channel, Playing, Voice } from './synth.js' */

/** @satisfies {Record<string, Voice[]>} */
export const CUES = {
  countdown: [{ wave: 'square', hz: 440, ms: 350, gain: 0.13 }],
  go: [{ wave: 'square', hz: 880, notes: [0, 7], ms: 800, gain: 0.1 }],
  win: [
    { wave: 'square', hz: 523, notes: [0, 4, 7, 12, 9, 12, 16], stepMs: 105, ms: 480, gain: 0.1 },
    { wave: 'triangle', hz: 131, notes: [0, 7, 12], stepMs: 315, ms: 900, gain: 0.3 },
  ],
  best: [{ wave: 'square', hz: 1047, notes: [0, 4, 7, 12], stepMs: 70, ms: 420, gain: 0.08 }],
  medal: [
    { wave: 'square', hz: 784, notes: [0, 0, 0, 5, 9, 12, 17], stepMs: 100, ms: 520, gain: 0.08 },
    { wave: 'sine', hz: 2093, notes: [0, 7, 4, 12], stepMs: 200, ms: 900, gain: 0.07 },
    { wave: 'triangle', hz: 196, notes: [0, 5, -7], stepMs: 300, ms: 1000, gain: 0.28 },
  ],
  record: [
    {
      wave: 'square',
      hz: 523,
      notes: [7, 7, 7, 12, 12, 16, 19, 17, 16, 14, 19, 24],
      stepMs: 130,
      ms: 520,
      gain: 0.08,
    },
    { wave: 'sawtooth', hz: 262, notes: [4, 7, 9, 11, 12], stepMs: 360, ms: 1300, gain: 0.05 },
    { wave: 'triangle', hz: 131, notes: [0, 4, 5, 7, 0], stepMs: 360, ms: 1300, gain: 0.3 },
    { wave: 'noise', hz: 5000, notes: [0, 0, 0, 0], stepMs: 380, ms: 300, gain: 0.1 },
  ],
  lose: [{ wave: 'triangle', hz: 330, notes: [0, -2, -5, -12], stepMs: 210, ms: 800, gain: 0.3 }],
  tally: [{ wave: 'square', hz: 1320, ms: 60, gain: 0.07 }],
  chat: [{ wave: 'sine', hz: 784, notes: [0, 5], stepMs: 70, ms: 240, gain: 0.16 }],
};

/** @typedef {(effect: Voice[], playing?: Playing) => void} PlayEffect */

/** Copies of a sound closer than this would only add up to a louder one. */
const SAME_MOMENT_SECONDS = 0.035;

/** Plays each effect at most once a moment, however many things cause it.
 * @type {(channel: Pick<Channel, 'play'>, clock: {currentTime: number}) => PlayEffect} */
export const createEffectPlayer = (channel, clock) => {
  /** @type {Map<Voice[], number>} */
  const lastPlayed = new Map();
  return (effect, playing) => {
    if (clock.currentTime - (lastPlayed.get(effect) ?? -Infinity) < SAME_MOMENT_SECONDS) return;
    lastPlayed.set(effect, clock.currentTime);
    channel.play(effect, playing);
  };
};
