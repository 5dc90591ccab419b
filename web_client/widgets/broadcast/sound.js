/** What a broadcast sounds like: one board in full, the others' big moments, stings and music. */
import { createBroadcastMix } from '../../engine/audio/broadcast_mix.js';
import { CUES } from '../../engine/audio/effects.js';
import { CaveEvent } from '../../games/caves/numbers.js';
import { playTick } from '../../games/caves/sound.js';
import { onAbort } from '../../lib/lifetime.js';
import {
  entrantOf,
  followDocuments,
  roomOf,
  shotOf,
  standingsOf,
} from '../../session/documents.js';
import { onTicks } from '../../wire/view.js';

/** @import { Tick } from '../../engine/audio/audio.js' */
/** @import { PlayEffect } from '../../engine/audio/effects.js' */
/** @import { View } from '../../wire/view.js' */
/** @import { Watched } from './feeds.js' */

/** @typedef {Record<'event' | 'stream', Pick<Watched, 'view' | 'roomMs'>>} Feeds */
/** @typedef {ReturnType<typeof createBroadcastMix>} Mix */

/** By the value of `?sound=`. @type {Record<string, {game: boolean, music: boolean}>} */
const SOUNDS = {
  all: { game: true, music: true },
  game: { game: true, music: false },
  music: { game: false, music: true },
};

const TIMER_MS = 100;
/** The least time for which one player is heard, however often the lead changes. */
const LISTEN_SECONDS = 4;
const OTHER_BOARDS_GAIN = 0.6;
/** @type {number[]} */
const BIG_MOMENTS = [CaveEvent.DEATH, CaveEvent.EXITED];

/** @type {(view: View, clock: {currentTime: number}, play: PlayEffect) => (tick: Tick) => void} */
function boardListener(view, clock, play) {
  let heard = { game: '', seat: -1, since: 0 };
  /** @type {PlayEffect} */
  const playQuietly = (effect, playing) => play(effect, { ...playing, gain: OTHER_BOARDS_GAIN });

  return (tick) => {
    const room = roomOf(view);
    if (!room) return;
    const [game, now] = [`${room.id} ${room.round}`, clock.currentTime];
    const best = standingsOf(view).find(({ status }) => status === 'playing')?.seat ?? heard.seat;
    if (game !== heard.game || (best !== heard.seat && now - heard.since >= LISTEN_SECONDS)) {
      heard = { game, seat: best, since: now };
    }
    const player = entrantOf(room, heard.seat);
    if (tick.board.index === (player?.board ?? 0)) {
      playTick(play, tick, player?.actor ?? null);
      return;
    }
    const events = tick.events.filter(({ kind }) => BIG_MOMENTS.includes(kind));
    if (events.length > 0) playTick(playQuietly, { ...tick, events, changes: [] }, null);
  };
}

/** Only what happens on air is marked: not a cut to a game that has ended, nor a late start.
 * @type {(feeds: Feeds, mix: Pick<Mix, 'play' | 'sting'>) => () => void} */
function cueCaller({ event, stream }, mix) {
  /** @type {{game?: string, phase?: string, count?: number}} */
  let last = {};
  let awaitsPodium = false;

  return () => {
    const shot = shotOf(stream.view);
    const room = shot === 'game' ? roomOf(stream.view) : undefined;
    const [game, phase] = [room && `${room.id} ${room.round}`, room?.phase];
    const endsMs = phase === 'countdown' && !room?.paused && room?.phase_ends_ms;
    const count = endsMs ? Math.ceil((endsMs - stream.roomMs()) / 1000) : 0;
    const before = game === last.game && last.phase;
    if (count > 0 && count <= 3 && count !== last.count) mix.play(CUES.countdown);
    if (before === 'countdown' && phase === 'playing') mix.play(CUES.go);
    if (before === 'playing' && phase === 'result') mix.sting('finish');
    last = { game, phase, count };

    const summary = event.view.documents.get('tournament');
    if (summary && summary.state !== 'finished') awaitsPodium = true;
    else if (awaitsPodium && summary?.podium.length > 0 && shot === 'bracket') {
      awaitsPodium = false;
      mix.sting('podium');
    }
  };
}

/**
 * Plays into any context, so that it can be measured offline.
 * @param {BaseAudioContext} context
 * @param {string} kind A key of SOUNDS.
 * @param {Feeds} feeds
 * @param {AbortSignal} signal
 * @returns {() => void} Call it several times a second.
 */
export function mixBroadcast(context, kind, feeds, signal) {
  const { view } = feeds.stream;
  const { game, music } = SOUNDS[kind];
  const mix = createBroadcastMix(context);
  const callCues = cueCaller(feeds, mix);
  const hear = boardListener(view, context, mix.play);
  if (game) onAbort(signal, onTicks(view, hear));
  followDocuments(view, signal, callCues);
  return () => {
    callCues();
    if (music) mix.keepMusicGoing(game && shotOf(view) !== 'bracket');
  };
}

/** @type {(asked: string | null, feeds: Feeds, signal: AbortSignal) => void} Silent unless asked. */
export function addBroadcastSound(asked, feeds, signal) {
  const kind = asked?.trim().toLowerCase() ?? '';
  if (!Object.hasOwn(SOUNDS, kind)) return;
  const context = new AudioContext();
  let playing = new AbortController();

  // A stopped clock would keep every sound, and play them all at once when it starts.
  function followState() {
    playing.abort();
    if (context.state !== 'running') return;
    playing = new AbortController();
    const timer = setInterval(mixBroadcast(context, kind, feeds, playing.signal), TIMER_MS);
    onAbort(playing.signal, () => clearInterval(timer));
  }

  context.addEventListener('statechange', followState, { signal });
  followState();
  // OBS lets a page sound at once. A browser waits for one of these.
  for (const type of ['click', 'keydown']) {
    addEventListener(type, () => void context.resume(), { signal });
  }
  onAbort(signal, () => {
    playing.abort();
    void context.close();
  });
}
