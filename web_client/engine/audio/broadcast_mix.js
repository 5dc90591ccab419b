// Sound for a stream: effects, stings and music that makes way for both, under one limiter.
import { createEffectPlayer } from './effects.js';
import { Music } from './music.js';
import { Channel, createLimiter } from './synth.js';

/** @import { PlayEffect } from './effects.js' */
/** @import { Voice } from './synth.js' */

/** @satisfies {Record<string, Voice[]>} */
const STINGS = {
  finish: [
    { wave: 'noise', hz: 9000, slide: 0.1, ms: 1400, gain: 0.22 },
    { wave: 'sine', hz: 110, slide: 0.4, ms: 900, gain: 0.45 },
    { wave: 'square', hz: 440, notes: [0, 7, 12, 15, 19], stepMs: 90, ms: 700, gain: 0.08 },
    { wave: 'sawtooth', hz: 220, notes: [0, 3, 7, 12], attackMs: 380, ms: 1900, gain: 0.05 },
  ],
  podium: [
    {
      wave: 'square',
      hz: 523,
      notes: [0, 0, 0, 7, 4, 7, 12, 12, 14, 16],
      stepMs: 190,
      ms: 620,
      gain: 0.09,
    },
    { wave: 'triangle', hz: 131, notes: [0, 0, 5, 7, 0], stepMs: 475, ms: 1500, gain: 0.3 },
    { wave: 'noise', hz: 5200, notes: [0, 0, 0, 0, 0], stepMs: 475, ms: 420, gain: 0.13 },
    { wave: 'sawtooth', hz: 262, notes: [0, 7, 12, 16], attackMs: 1900, ms: 3200, gain: 0.05 },
    { wave: 'sine', hz: 2093, notes: [0, 4, 7, 12, 7, 12, 16], stepMs: 380, ms: 900, gain: 0.04 },
  ],
};

/** The music's gain between games and during one, and the share of that left under other sounds. */
const MUSIC = { alone: 0.9, underPlay: 0.5, underEffect: 0.45, underSting: 0.08 };
/** The sum of its voices' gains from which an effect pushes the music down. */
const LOUD_EFFECT = 0.5;
/** Time constants, in seconds. */
const FADES = { down: 0.02, up: 0.35, scene: 0.6 };
const EFFECT_DUCK_SECONDS = 0.3;
const MUSIC_AHEAD_SECONDS = 1.5; // a hidden page's timers run once a second

/** @param {Voice[]} voices Until the last has died to a tenth. */
const secondsOf = (voices) =>
  Math.max(
    ...voices.map(
      ({ notes = [0], stepMs = 0, attackMs = 0, ms }) =>
        (notes.length - 1) * stepMs + attackMs + ms / 3,
    ),
  ) / 1000;

/** @param {BaseAudioContext} context */
export function createBroadcastMix(context) {
  const limiter = createLimiter(context);
  const [bed, ducker] = [new GainNode(context, { gain: MUSIC.alone }), new GainNode(context)];
  bed.connect(ducker).connect(limiter);
  const channel = new Channel(limiter);
  const playEffect = createEffectPlayer(channel, context);
  const tune = new Music(new Channel(bed));
  let ducked = { share: 1, until: 0 };

  /** @type {(share: number, seconds: number) => void} A deeper one that is under way stays. */
  function duck(share, seconds) {
    const now = context.currentTime;
    if (now < ducked.until && ducked.share < share) return;
    ducked = { share, until: now + seconds };
    ducker.gain.cancelScheduledValues(now);
    ducker.gain.setTargetAtTime(share, now, FADES.down);
    ducker.gain.setTargetAtTime(1, ducked.until, FADES.up);
  }

  return {
    /** @type {PlayEffect} */
    play(effect, playing) {
      const loudness = effect.reduce((sum, { gain }) => sum + gain, 0) * (playing?.gain ?? 1);
      if (loudness >= LOUD_EFFECT) duck(MUSIC.underEffect, EFFECT_DUCK_SECONDS);
      playEffect(effect, playing);
    },

    /** @param {keyof typeof STINGS} name */
    sting(name) {
      duck(MUSIC.underSting, secondsOf(STINGS[name]));
      channel.play(STINGS[name]);
    },

    /** Call it at least once a second, for as long as there is to be music.
     * @param {boolean} underPlay */
    keepMusicGoing(underPlay) {
      const now = context.currentTime;
      bed.gain.setTargetAtTime(underPlay ? MUSIC.underPlay : MUSIC.alone, now, FADES.scene);
      tune.schedule(now, now + MUSIC_AHEAD_SECONDS);
    },
  };
}
