// Turns pictures and sound into an MP4 with the browser's own encoders (WebCodecs). Nothing here
// waits for a timer or an animation frame, which a hidden tab would slow or stop.
import { SAMPLE_RATE, writeMp4 } from './mp4.js';

/** @import { Track } from './mp4.js' */

/** @typedef {{format: Track['format'], codec: string}} Codec */
/** @typedef {{video: Codec, audio: Codec}} Codecs */

export const PICTURE = { width: 1280, height: 720 };
export const FRAME_RATE = 30;

/** Chats take 10 MB. The rest is room for the index, and for an encoder that overshoots. */
const TARGET_BYTES = 8_500_000;
const MOST_BITRATE = 3_000_000;
const SOUND = { sampleRate: SAMPLE_RATE, numberOfChannels: 2, bitrate: 96_000 };
const KEY_FRAME_EVERY = 3 * FRAME_RATE;
const MOST_QUEUED = 4;

/** The most widely played first. H.264's baseline profile never reorders frames. @type {Codec[]} */
const VIDEO_CODECS = [
  { format: 'avc1', codec: 'avc1.42001f' },
  { format: 'vp09', codec: 'vp09.00.31.08' },
];
/** @type {Codec[]} */
const AUDIO_CODECS = [
  { format: 'mp4a', codec: 'mp4a.40.2' },
  { format: 'Opus', codec: 'opus' },
];

/** @type {(codecs: Codec[], ask: (codec: string) => Promise<{supported?: boolean}>) => Promise<Codec | undefined>} */
async function firstSupported(codecs, ask) {
  const answers = await Promise.all(codecs.map(({ codec }) => ask(codec)));
  return codecs.find((_, i) => answers[i].supported);
}

/** @returns {Promise<Codecs>} If there are none, it throws words that are fit to show. */
export async function chooseCodecs() {
  if (!isSecureContext) {
    throw new Error('Browsers make videos only on an HTTPS site, or at localhost.');
  }
  if ('VideoEncoder' in window && 'AudioEncoder' in window) {
    const [video, audio] = await Promise.all([
      firstSupported(VIDEO_CODECS, (codec) =>
        VideoEncoder.isConfigSupported({ codec, ...PICTURE }),
      ),
      firstSupported(AUDIO_CODECS, (codec) => AudioEncoder.isConfigSupported({ codec, ...SOUND })),
    ]);
    if (video && audio) return { video, audio };
  }
  throw new Error(
    'This browser cannot encode video with sound. Chrome, Edge and Firefox can on a computer, and an iPhone from iOS 26.',
  );
}

/** @type {(track: Track) => (chunk: EncodedVideoChunk | EncodedAudioChunk, about?: {decoderConfig?: {description?: any}}) => void} */
const collectInto = (track) => (chunk, about) => {
  const bytes = new Uint8Array(chunk.byteLength);
  chunk.copyTo(bytes);
  track.samples.push({ bytes, timeUs: chunk.timestamp, key: chunk.type === 'key' });
  const description = about?.decoderConfig?.description;
  if (description && !track.description.length) track.description = new Uint8Array(description);
};

/** Lets the page draw, and hear a click. */
const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });

/** @type {(sound: AudioBuffer) => AudioData} */
function audioDataOf(sound) {
  const data = new Float32Array(2 * sound.length);
  for (const side of [0, 1]) data.set(sound.getChannelData(side), side * sound.length);
  return new AudioData({
    ...SOUND,
    format: 'f32-planar',
    numberOfFrames: sound.length,
    timestamp: 0,
    data,
  });
}

/** @type {(codecs: Codecs, frameCount: number) => {addFrame: (canvas: HTMLCanvasElement) => Promise<void>, finish: (sound: AudioBuffer) => Promise<Blob>, close: () => void}} */
export function createEncoder(codecs, frameCount) {
  /** @type {Track[]} */
  const [pictures, sounds] = [codecs.video, codecs.audio].map(({ format }) => ({
    format,
    samples: [],
    description: new Uint8Array(),
  }));
  pictures.picture = PICTURE;
  /** @type {Error | undefined} */
  let failure;
  let wake = () => {};
  /** @param {DOMException} cause */
  function error(cause) {
    failure = new Error(`The browser’s encoder failed: ${cause.message}`);
    wake();
  }
  const video = new VideoEncoder({ output: collectInto(pictures), error });
  const audio = new AudioEncoder({ output: collectInto(sounds), error });
  const affordable = (8 * TARGET_BYTES * FRAME_RATE) / frameCount - SOUND.bitrate;
  const bitrate = Math.round(Math.min(MOST_BITRATE, affordable));
  video.configure({ codec: codecs.video.codec, ...PICTURE, framerate: FRAME_RATE, bitrate });
  video.ondequeue = () => wake();
  /** @param {number} frames */
  const timeUsOf = (frames) => Math.round((frames * 1e6) / FRAME_RATE);
  let added = 0;

  return {
    async addFrame(canvas) {
      const frame = new VideoFrame(canvas, { timestamp: timeUsOf(added), duration: timeUsOf(1) });
      if (!failure) video.encode(frame, { keyFrame: added++ % KEY_FRAME_EVERY === 0 });
      frame.close();
      await nextTask();
      while (!failure && video.encodeQueueSize > MOST_QUEUED) {
        await new Promise((resolve) => (wake = () => resolve(null)));
      }
      if (failure) throw failure;
    },

    async finish(sound) {
      const data = audioDataOf(sound);
      audio.configure({ codec: codecs.audio.codec, ...SOUND });
      audio.encode(data);
      data.close();
      await Promise.all([video.flush(), audio.flush()]);
      return writeMp4([pictures, sounds], timeUsOf(added));
    },

    close() {
      for (const encoder of [video, audio]) if (encoder.state !== 'closed') encoder.close();
    },
  };
}
