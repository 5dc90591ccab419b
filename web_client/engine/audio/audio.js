// The page's sound: effects for a board and for the menus, and music.
import { onTicks } from '../../wire/view.js';
import { CUES, createEffectPlayer } from './effects.js';
import { Music } from './music.js';
import { Channel, createLimiter } from './synth.js';

/** @import { Delta, View } from '../../wire/view.js' */
/** @import { PlayEffect } from './effects.js' */

/** Volumes are from 0 to 1. @typedef {{effects: number, music: number, muted: boolean}} Levels */

/** @typedef {Omit<Delta, 'previousActors'>} Tick */
/** @typedef {(play: PlayEffect, tick: Tick, actor: number | null) => void} PlayTick */

/** Browsers differ in which of these may start sound. */
const GESTURES = ['pointerdown', 'pointerup', 'touchend', 'keydown'];
const MUSIC_TIMER_MS = 100;
const MUSIC_AHEAD_SECONDS = 0.35;

export const createAudio = (context = new AudioContext()) => {
  const limiter = createLimiter(context);
  const [effectsChannel, musicChannel] = [new Channel(limiter), new Channel(limiter)];
  const playEffect = createEffectPlayer(effectsChannel, context);
  const tune = new Music(musicChannel);
  /** @type {Levels} */
  const levels = { effects: 1, music: 1, muted: false };
  let musicTimer = 0;

  // A stopped clock would keep every sound, and play them all at once when it starts again.
  /** @type {(volume: number) => boolean} */
  const audible = (volume) => context.state === 'running' && !levels.muted && volume > 0;

  // For good, and not only for the first gesture: a phone call stops the sound again.
  const listening = new AbortController();
  const resume = () => {
    if (context.state !== 'running') context.resume().catch(() => {}); // the next one tries again
  };
  for (const type of GESTURES) {
    addEventListener(type, resume, { capture: true, signal: listening.signal });
  }

  /** @type {PlayEffect} */
  const play = (effect, playing) => {
    if (audible(levels.effects)) playEffect(effect, playing);
  };

  const scheduleMusic = () => {
    if (!audible(levels.music) || document.hidden) return;
    tune.schedule(context.currentTime, context.currentTime + MUSIC_AHEAD_SECONDS);
  };

  return {
    /** @param {keyof typeof CUES} name */
    cue: (name) => play(CUES[name]),

    /** @param {Partial<Levels>} changes */
    set(changes) {
      const { effects, music, muted } = Object.assign(levels, changes);
      effectsChannel.volume = muted ? 0 : effects;
      musicChannel.volume = muted ? 0 : music;
    },

    /**
     * Sounds the ticks of one board of a View. Returns a function that stops it.
     * @param {View} view
     * @param {number} board
     * @param {(play: PlayEffect, tick: Tick) => void} playTick
     */
    attach(view, board, playTick) {
      return onTicks(view, (tick) => {
        if (tick.board.index === board && !document.hidden) playTick(play, tick);
      });
    },

    /** @param {boolean} on */
    music(on) {
      clearInterval(musicTimer);
      if (on) musicTimer = setInterval(scheduleMusic, MUSIC_TIMER_MS);
    },

    destroy() {
      clearInterval(musicTimer);
      listening.abort();
      void context.close();
    },
  };
};
