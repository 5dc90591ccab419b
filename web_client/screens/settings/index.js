/** Name, sound, picture, keys and gamepads. Every change takes effect at once. */
import { createAudio } from '../../engine/audio/audio.js';
import { TOUCH_TAP_MS } from '../../engine/input/keys.js';
import { checkbox, field, pageHeader, panel, segmented } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { identity, syncName } from '../../session/player.js';
import { relaysOrigin } from '../../session/relay.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';
import { nameForm } from '../../widgets/name_form.js';
import { keyTable } from './key_table.js';
import { looksPanel } from './looks.js';
import { padPanel } from './pad_panel.js';

export const title = 'Settings';

const MUSIC_SAMPLE_MS = 4000;

/** @type {(label: string, name: 'effects' | 'music', sample: () => void, signal: AbortSignal) => HTMLElement} */
function volume(label, name, sample, signal) {
  const slider = h('input', { type: 'range', min: 0, max: 1, step: 0.05 });
  followSettings(signal, () => (slider.valueAsNumber = settings[name]));
  slider.addEventListener('input', () => {
    changeSettings({ [name]: slider.valueAsNumber });
    sample();
  });
  return field(label, slider);
}

/** @type {(label: string, name: 'muted' | 'minimap' | 'debug', signal: AbortSignal) => HTMLElement} */
function toggle(label, name, signal) {
  const element = checkbox(label, settings[name], (on) => changeSettings({ [name]: on }));
  const input = /** @type {HTMLInputElement} */ (element.querySelector('input'));
  followSettings(signal, () => (input.checked = settings[name]));
  return element;
}

/** @param {AbortSignal} signal */
function soundPanel(signal) {
  const audio = createAudio();
  let musicTimer = 0;
  const sampleMusic = () => {
    clearTimeout(musicTimer);
    audio.music(true);
    musicTimer = setTimeout(() => audio.music(false), MUSIC_SAMPLE_MS);
  };
  followSettings(signal, () => audio.set(settings));
  onAbort(signal, () => {
    clearTimeout(musicTimer);
    audio.destroy();
  });
  return panel(
    'Sound',
    volume('Effects', 'effects', () => audio.cue('countdown'), signal),
    volume('Music', 'music', sampleMusic, signal),
    toggle('Mute everything', 'muted', signal),
  );
}

/** @param {AbortSignal} signal */
const picturePanel = (signal) =>
  panel(
    'Picture',
    segmented(
      'Movement',
      [
        [true, 'Smooth'],
        [false, 'Stepped'],
      ],
      settings.smooth,
      (smooth) => changeSettings({ smooth }),
    ),
    h('div', {}, toggle('Minimap', 'minimap', signal), toggle('Debug overlay', 'debug', signal)),
  );

/** @param {AbortSignal} signal */
function tapLength(signal) {
  const slider = h('input', { type: 'range', min: 60, max: 200, step: 10 });
  const meaning = h('p', { class: 'muted' });
  followSettings(signal, () => {
    slider.valueAsNumber = settings.tapMs;
    meaning.textContent = `A press of up to ${settings.tapMs} ms is one step. Raise it if your taps take two steps, or lower it to set off sooner in fast caves. Touch allows at least ${TOUCH_TAP_MS} ms.`;
  });
  slider.addEventListener('input', () => changeSettings({ tapMs: slider.valueAsNumber }));
  return h('div', {}, field('Tap length', slider), meaning);
}

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount({ root, signal }) {
  // A relay knows no players.
  relaysOrigin()
    .then((origin) => origin === null && syncName())
    .catch(() => {});
  fill(
    root,
    pageHeader(title, identity.claimed ? 'Kept with your account.' : 'Kept in this browser.'),
    h(
      'div',
      { class: 'settings' },
      h(
        'div',
        { class: 'stack' },
        panel('You', nameForm(signal)),
        soundPanel(signal),
        picturePanel(signal),
        padPanel(signal),
      ),
      h(
        'div',
        { class: 'stack' },
        looksPanel(signal),
        panel('Keys', tapLength(signal), keyTable(signal)),
      ),
    ),
  );
}
