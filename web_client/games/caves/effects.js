// The caves' sound effects.

/** @satisfies {Record<string, import('../../engine/audio/synth.js').Voice[]>} */
export const EFFECTS = {
  step: [{ wave: 'noise', hz: 700, ms: 60, gain: 0.2 }],
  dig: [{ wave: 'noise', hz: 2600, slide: 0.25, ms: 170, gain: 0.3 }],
  push: [{ wave: 'noise', hz: 420, attackMs: 40, ms: 300, gain: 0.8 }],
  thud: [
    { wave: 'triangle', hz: 130, slide: 0.35, ms: 260, gain: 0.28 },
    { wave: 'noise', hz: 900, slide: 0.2, ms: 180, gain: 0.25 },
  ],
  clink: [{ wave: 'sine', hz: 1760, notes: [0, 7], stepMs: 25, ms: 300, gain: 0.1 }],
  collect: [{ wave: 'triangle', hz: 880, notes: [0, 7, 12], stepMs: 45, ms: 320, gain: 0.22 }],
  explosion: [
    { wave: 'noise', hz: 3200, slide: 0.03, ms: 1100, gain: 0.8 },
    { wave: 'sine', hz: 110, slide: 0.25, ms: 700, gain: 0.5 },
  ],
  death: [{ wave: 'sawtooth', hz: 440, slide: 0.12, ms: 1100, gain: 0.2 }],
  hatch: [{ wave: 'triangle', hz: 220, slide: 6, attackMs: 60, ms: 380, gain: 0.3 }],
  open: [
    { wave: 'triangle', hz: 440, notes: [0, 7, 12, 19, 24], stepMs: 60, ms: 900, gain: 0.2 },
    { wave: 'noise', hz: 7000, slide: 0.2, ms: 500, gain: 0.15 },
  ],
  exit: [{ wave: 'sine', hz: 330, slide: 5, attackMs: 30, ms: 450, gain: 0.3 }],
  mill: [{ wave: 'sine', hz: 1320, notes: [0, 5, 10, 17], stepMs: 35, ms: 220, gain: 0.07 }],
  amoeba: [{ wave: 'sine', hz: 170, slide: 2.6, attackMs: 15, ms: 160, gain: 0.16 }],
  hurry: [{ wave: 'square', hz: 880, notes: [0, 0], stepMs: 110, ms: 130, gain: 0.09 }],
};
