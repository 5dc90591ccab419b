/** A sound and a buzz, to call a player who is looking elsewhere. */
import { createAudio } from '../engine/audio/audio.js';
import { settings } from '../session/settings.js';

const BUZZ_MS = [200, 100, 200];
const RING_MS = 2000;

/** Browsers allow neither until the page has been used. */
export function ring() {
  if (!navigator.userActivation?.hasBeenActive) return;
  const audio = createAudio();
  audio.set(settings);
  audio.cue('go');
  setTimeout(audio.destroy, RING_MS);
  navigator.vibrate?.(BUZZ_MS);
}
