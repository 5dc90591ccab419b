// Notes down sounds with their times, and then synthesises them faster than they play.
import { Channel, createLimiter } from '../audio/synth.js';
import { SAMPLE_RATE } from './mp4.js';

/** @import { Playing, Voice } from '../audio/synth.js' */

/** A context works on every sound for its whole length, so each is given only a few seconds' worth. */
const SLICE_SECONDS = 2;
/** Longer than any sound. */
const RING_SECONDS = 3;

/** @param {number} seconds */
const createContext = (seconds) =>
  new OfflineAudioContext(2, Math.round(seconds * SAMPLE_RATE), SAMPLE_RATE);

export class Soundtrack {
  /** @type {{voices: Voice[], playing: Playing, at: number}[][]} */
  #slices = [];

  /** Stands in for a Channel. A sound with no time of its own takes the clock's.
   * @type {(volume: number, clock: {currentTime: number}) => Pick<Channel, 'play'>} */
  channel = (volume, clock) => ({
    play: (voices, { at = clock.currentTime, gain = 1, ...rest } = {}) => {
      const slice = (this.#slices[Math.floor(at / SLICE_SECONDS)] ??= []);
      slice.push({ voices, playing: { ...rest, gain: gain * volume }, at: at % SLICE_SECONDS });
    },
  });

  /**
   * @param {number} seconds
   * @param {(share: number) => void} onProgress It may throw, to stop the work.
   */
  async render(seconds, onProgress) {
    const mix = createContext(seconds);
    const limiter = createLimiter(mix);
    for (const [index, sounds] of this.#slices.entries()) {
      onProgress(index / this.#slices.length);
      if (!sounds) continue;
      const context = createContext(SLICE_SECONDS + RING_SECONDS);
      const channel = new Channel(context.destination);
      for (const { voices, playing, at } of sounds) channel.play(voices, { ...playing, at });
      const source = new AudioBufferSourceNode(mix, { buffer: await context.startRendering() });
      source.connect(limiter);
      source.start(index * SLICE_SECONDS);
    }
    return mix.startRendering();
  }
}
