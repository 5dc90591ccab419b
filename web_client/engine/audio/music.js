// An endless tune: a walk on the minor pentatonic scale, over a bass line and a simple beat.

/** @import { Channel, Voice } from './synth.js' */

const STEP_SECONDS = 0.15;
const BAR_STEPS = 16;
const SCALE = [0, 3, 5, 7, 10];
const HIGHEST_DEGREE = 9;
/** The bass note of each bar, in semitones. */
const ROOTS = [0, 0, -4, -2, 0, 3, -4, -5];
/** A phrase is heard this many times before the next is made up, so that it can be remembered. */
const PHRASE_REPEATS = 2;
const PHRASE_STEPS = 2 * BAR_STEPS;

/** @type {Voice[]} a plucked note and its echoes off the cave walls */
const LEAD = [{ wave: 'triangle', hz: 220, ms: 700, gain: 0.14 }];
const ECHOES = [1, 0.35, 0.12];

/** The steps of a bar on which each part plays. @type {{on: string, voices: Voice[]}[]} */
const BEAT = [
  { on: 'x.......x.x.....', voices: [{ wave: 'sine', hz: 120, slide: 0.3, ms: 240, gain: 0.2 }] },
  { on: '....x.......x...', voices: [{ wave: 'noise', hz: 2400, ms: 130, gain: 0.09 }] },
  { on: '..x...x...x...xx', voices: [{ wave: 'noise', hz: 11000, ms: 40, gain: 0.035 }] },
];
/** @type {{on: string, voices: Voice[]}} */
const BASS = {
  on: 'x..x..x.x.....x.',
  voices: [{ wave: 'triangle', hz: 110, ms: 600, gain: 0.14 }],
};

/** Semitones for each step of a phrase, or null for a rest.
 * @type {(random: () => number) => (number | null)[]} */
export const composePhrase = (random) => {
  let degree = SCALE.length;
  return Array.from({ length: PHRASE_STEPS }, (_, step) => {
    const chance = step >= PHRASE_STEPS - 6 ? 0 : [0.9, 0.1, 0.55, 0.25][step % 4];
    if (random() >= chance) return null;
    const leap = [-2, -1, -1, 1, 1, 2][Math.floor(random() * 6)];
    degree += degree + leap < 0 || degree + leap > HIGHEST_DEGREE ? -leap : leap;
    return 12 * Math.floor(degree / SCALE.length) + SCALE[degree % SCALE.length];
  });
};

export class Music {
  #channel;
  #step = 0;
  #nextAt = 0;
  /** @type {(number | null)[]} */
  #phrase = [];

  /** @param {Pick<Channel, 'play'>} channel */
  constructor(channel) {
    this.#channel = channel;
  }

  /**
   * Schedules the steps between two times of the audio clock. Any that were missed are left out.
   * @param {number} now
   * @param {number} until
   */
  schedule(now, until) {
    this.#nextAt = Math.max(this.#nextAt, now);
    for (; this.#nextAt < until; this.#nextAt += STEP_SECONDS)
      this.#play(this.#step++, this.#nextAt);
  }

  /**
   * @param {number} step
   * @param {number} at
   */
  #play(step, at) {
    if (step % (PHRASE_STEPS * PHRASE_REPEATS) === 0) this.#phrase = composePhrase(Math.random);
    const inBar = step % BAR_STEPS;
    for (const { on, voices } of BEAT) if (on[inBar] === 'x') this.#channel.play(voices, { at });
    if (BASS.on[inBar] === 'x') {
      const semitones = ROOTS[Math.floor(step / BAR_STEPS) % ROOTS.length];
      this.#channel.play(BASS.voices, { at, semitones });
    }
    const semitones = this.#phrase[step % PHRASE_STEPS];
    if (semitones === null) return;
    ECHOES.forEach((gain, echo) => {
      const pan = [0, -0.6, 0.6][echo];
      this.#channel.play(LEAD, { at: at + 3 * echo * STEP_SECONDS, gain, pan, semitones });
    });
  }
}
