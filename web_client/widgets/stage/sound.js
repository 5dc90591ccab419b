/** Gives a stage its sound: that of the board in focus, music during play, and a few cues. */
import { createAudio } from '../../engine/audio/audio.js';
import { onFrame } from '../../engine/render/frame_loop.js';
import { onAbort } from '../../lib/lifetime.js';
import { roomOf } from '../../session/documents.js';
import { followSettings, settings } from '../../session/settings.js';

/** @import { Stage } from './stage.js' */

const TALLY_CUE_MS = 70;

/**
 * @template Value
 * @param {(value: Value, previous: Value | undefined) => void} react Called only on a change.
 * @returns {(value: Value) => void}
 */
function onChange(react) {
  /** @type {Value | undefined} */
  let last;
  return (value) => {
    if (value !== last) react(value, last);
    last = value;
  };
}

/** @type {(stage: Stage, signal: AbortSignal) => void} */
export function addSound(stage, signal) {
  const { view, game } = stage;
  const audio = createAudio();
  let detach = () => {};
  const listenTo = onChange((/** @type {string} */ place) => {
    const [board, actor] = place.split(' ').map(Number);
    detach();
    detach = audio.attach(view, board, (play, tick) => game.current()?.playTick(play, tick, actor));
  });
  const count = onChange((text) => text && audio.cue('countdown'));
  const tally = onChange(() => audio.cue('tally'));
  const playMusic = onChange((/** @type {boolean} */ on) => audio.music(on));
  const enterPhase = onChange((phase, previous) => {
    if (previous === 'countdown' && phase === 'playing') audio.cue('go');
    if (previous !== 'playing' || (phase !== 'result' && phase !== 'over')) return;
    const status = stage.moment()?.standing?.status;
    audio.cue(status === 'exited' || status === 'unopposed' ? 'win' : 'lose');
  });

  const stopFrames = onFrame((nowMs) => {
    const now = stage.moment();
    if (!now) return;
    listenTo(`${now.board.index} ${now.actor}`);
    count(stage.countdown.textContent);
    if (now.game.isTallying?.(now.board)) tally(Math.floor(nowMs / TALLY_CUE_MS));
  });
  const stopNotes = view.on('note', ({ topic }) => topic === 'chat' && audio.cue('chat'));
  const stopCues = stage.cues.on('cue', audio.cue);
  followSettings(signal, () => audio.set(settings));
  game.follow(() => {
    const room = game.current() && roomOf(view);
    enterPhase(room?.phase);
    playMusic(room?.phase === 'playing' && !room.paused);
  });
  onAbort(signal, () => {
    stopFrames();
    stopNotes();
    stopCues();
    detach();
    audio.destroy();
  });
}
