// The page's sound: effects for a board and for the menus, and music.
import { playTick as playCaveTick } from '../../games/caves/sound.js';
import { gameOf } from '../../games/index.js';
import { roomOf } from '../../session/documents.js';
import { createEffectPlayer } from './effects.js';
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
  const cue = (name, playing) => {
    if (audible(levels.effects)) playEffect(name, playing);
  };

  const scheduleMusic = () => {
    if (!audible(levels.music) || document.hidden) return;
    tune.schedule(context.currentTime, context.currentTime + MUSIC_AHEAD_SECONDS);
  };

  return {
    cue,

    /** @param {Partial<Levels>} changes */
    set(changes) {
      const { effects, music, muted } = Object.assign(levels, changes);
      effectsChannel.volume = muted ? 0 : effects;
      musicChannel.volume = muted ? 0 : music;
    },

    /**
     * Plays one board of a View as `actor` hears it. Returns a function that stops it.
     * @param {View} view
     * @param {{board?: number, actor?: number | null}} listener
     */
    attach(view, { board = 0, actor = null } = {}) {
      /** @param {Tick} tick */
      const hear = (tick) => {
        const room = roomOf(view);
        if (!room || tick.board.index !== board || document.hidden) return;
        (gameOf(room).playTick ?? playCaveTick)(cue, tick, actor);
      };
      const stops = [
        view.on('delta', hear),
        // A board that restarts brings its tick's events in a keyframe.
        view.on('keyframe', (start) => start.events.length > 0 && hear({ ...start, changes: [] })),
      ];
      return () => stops.forEach((stop) => stop());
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
