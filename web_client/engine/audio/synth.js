// Sounds made from a few numbers each, and a mixer that cannot clip.

/**
 * @typedef {object} Voice
 * @property {OscillatorType | 'noise'} wave
 * @property {number} hz the pitch; for noise, where it is cut off
 * @property {number} ms how long it takes to die away
 * @property {number} gain
 * @property {number} [slide] the pitch at the end, as a multiple of `hz`
 * @property {number[]} [notes] semitones above `hz`, played one after another
 * @property {number} [stepMs] between notes
 * @property {number} [attackMs]
 */

/** @typedef {{at?: number, gain?: number, pan?: number, semitones?: number}} Playing */

const SILENT = 0.001;
const ATTACK_MS = 4;
const CEILING = 0.95;

/** Nearly straight for ordinary levels, and never past the ceiling. */
const SOFT_LIMIT = Float32Array.from({ length: 257 }, (_, i) => CEILING * Math.tanh(i / 128 - 1));

/** Connects a limiter to the speakers and returns its input.
 * @type {(context: BaseAudioContext) => AudioNode} */
export const createLimiter = (context) => {
  const compressor = new DynamicsCompressorNode(context, { threshold: -12, knee: 8, ratio: 12 });
  const shaper = new WaveShaperNode(context, { curve: SOFT_LIMIT });
  compressor.connect(shaper).connect(context.destination);
  return compressor;
};

/** Plays voices at a volume of its own. */
export class Channel {
  #context;
  #output;
  #noise;

  /** @param {AudioNode} destination */
  constructor(destination) {
    const { context } = destination;
    this.#context = context;
    this.#output = new GainNode(context);
    this.#output.connect(destination);
    this.#noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = this.#noise.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = 2 * Math.random() - 1;
  }

  /** From 0 to 1. Squared, so that a slider feels even. @param {number} volume */
  set volume(volume) {
    this.#output.gain.value = volume ** 2;
  }

  /**
   * @param {Voice[]} voices
   * @param {Playing} playing `at` is in seconds of the context's clock
   */
  play(voices, { at = this.#context.currentTime, gain = 1, pan = 0, semitones = 0 } = {}) {
    const panner = new StereoPannerNode(this.#context, { pan });
    panner.connect(this.#output);
    for (const voice of voices) {
      (voice.notes ?? [0]).forEach((note, step) => {
        const hz = voice.hz * 2 ** ((note + semitones) / 12);
        const start = at + (step * (voice.stepMs ?? 0)) / 1000;
        this.#sound({ ...voice, hz, gain: voice.gain * gain }, start).connect(panner);
      });
    }
  }

  /**
   * @param {Voice} voice
   * @param {number} start
   */
  #sound({ wave, hz, ms, gain, slide = 1, attackMs = ATTACK_MS }, start) {
    const context = this.#context;
    const end = start + (attackMs + ms) / 1000;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain, start + attackMs / 1000);
    envelope.gain.exponentialRampToValueAtTime(gain * SILENT, end);

    const source =
      wave === 'noise'
        ? new AudioBufferSourceNode(context, { buffer: this.#noise, loop: true })
        : new OscillatorNode(context, { type: wave });
    const pitched =
      source instanceof OscillatorNode ? source : source.connect(new BiquadFilterNode(context));
    const { frequency } = /** @type {OscillatorNode | BiquadFilterNode} */ (pitched);
    frequency.setValueAtTime(hz, start);
    frequency.exponentialRampToValueAtTime(hz * slide, end);
    source.start(start);
    source.stop(end);
    return pitched.connect(envelope);
  }
}
