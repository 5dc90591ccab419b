/** Makes one video of stretches of replays, frame by frame, as fast as the machine can. */
import { CUES, createEffectPlayer } from '../../engine/audio/effects.js';
import { Music } from '../../engine/audio/music.js';
import { FRAME_RATE, createEncoder } from '../../engine/video/encoder.js';
import { Soundtrack } from '../../engine/video/soundtrack.js';
import { loadArt } from '../../games/caves/art_loader.js';
import { followGame } from '../../games/index.js';
import { roomOf } from '../../session/documents.js';
import { ReplayPlayer } from '../../wire/replay.js';
import { onTicks } from '../../wire/view.js';
import { createPicture, loadFont } from './picture.js';

/** @import { Tick } from '../../engine/audio/audio.js' */
/** @import { Codecs } from '../../engine/video/encoder.js' */
/** @import { Game } from '../../games/game.js' */
/** @import { View } from '../../wire/view.js' */

/**
 * @typedef {object} Stretch
 * @property {() => Promise<Uint8Array>} loadFeed
 * @property {number} fromMs
 * @property {number} toMs Past the game's end, its last picture stays.
 * @property {number} [seat] Whom to follow, if not everyone.
 * @property {string} [caption]
 */

const FRAME_MS = 1000 / FRAME_RATE;
const [EFFECTS_VOLUME, MUSIC_VOLUME] = [1, 0.3];
/** Drawn before the first frame, which a chat shows as the cover, so that the opening wipe is over. */
const WARM_UP_MS = 2000;
/** Of the progress bar. The rest is for the sound. */
const PICTURES_SHARE = 0.9;

/** @param {Stretch} stretch */
const framesOf = ({ fromMs, toMs }) => Math.max(1, Math.round((toMs - fromMs) / FRAME_MS));

/** @type {(view: View, signal: AbortSignal) => Promise<Game>} */
const gameOf = (view, signal) =>
  new Promise((resolve) => {
    const source = followGame(view, signal);
    source.follow(() => {
      const game = source.current();
      if (game) resolve(game);
    });
  });

/**
 * Plays a stretch, and gives its canvas once for each frame.
 * @param {Stretch} stretch
 * @param {Soundtrack} soundtrack
 * @param {number} startSeconds Where it begins in the video.
 * @param {AbortSignal} signal
 */
async function* shoot(stretch, soundtrack, startSeconds, signal) {
  const player = new ReplayPlayer(await stretch.loadFeed());
  const { view } = player;
  const [game] = await Promise.all([gameOf(view, signal), loadArt(roomOf(view)?.cave), loadFont()]);
  player.seek(stretch.fromMs);
  const picture = createPicture(view, game, stretch);
  const clock = {
    get currentTime() {
      return startSeconds + Math.max(0, view.timeMs - stretch.fromMs) / 1000;
    },
  };
  const play = createEffectPlayer(soundtrack.channel(EFFECTS_VOLUME, clock), clock);
  /** @param {Tick} tick */
  function hear(tick) {
    const { board, actor } = picture.moment();
    if (tick.board.index === board.index) game.playTick(play, tick, actor);
  }
  onTicks(view, hear);
  view.on('document', ({ topic }) => {
    if (topic !== 'room' || roomOf(view)?.phase !== 'result') return;
    const status = picture.moment().standing?.status;
    play(status === 'exited' || status === 'unopposed' ? CUES.win : CUES.lose);
  });

  picture.draw(0);
  for (let frame = 0; frame < framesOf(stretch); frame++) {
    player.advanceTo(stretch.fromMs + frame * FRAME_MS);
    picture.draw(WARM_UP_MS + frame * FRAME_MS);
    yield picture.canvas;
  }
}

/**
 * @param {Stretch[]} stretches
 * @param {Codecs} codecs
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal Makes it throw.
 */
export async function film(stretches, codecs, onProgress, signal) {
  const total = stretches.reduce((sum, stretch) => sum + framesOf(stretch), 0);
  const [encoder, soundtrack] = [createEncoder(codecs, total), new Soundtrack()];
  /** @param {number} share */
  function report(share) {
    signal.throwIfAborted();
    onProgress(share);
  }
  try {
    let done = 0;
    for (const stretch of stretches) {
      for await (const canvas of shoot(stretch, soundtrack, done / FRAME_RATE, signal)) {
        await encoder.addFrame(canvas);
        report((PICTURES_SHARE * ++done) / total);
      }
    }
    const seconds = total / FRAME_RATE;
    new Music(soundtrack.channel(MUSIC_VOLUME, { currentTime: 0 })).schedule(0, seconds);
    const sound = await soundtrack.render(seconds, (share) =>
      report(PICTURES_SHARE + (1 - PICTURES_SHARE) * share),
    );
    return await encoder.finish(sound);
  } finally {
    encoder.close();
  }
}
