/** Name, sound, picture and keys. Every change takes effect at once. */
import { createAudio } from '../../engine/audio/audio.js';
import { checkbox, field, pageHeader, panel, segmented } from '../../lib/components.js';
import { fill, h, useStyles } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';
import { nameForm } from '../../widgets/name_form.js';
import { keyTable } from './key_table.js';

useStyles(new URL('settings.css', import.meta.url));

export const title = 'Settings';

const MUSIC_SAMPLE_MS = 4000;

/** @type {(label: string, name: 'effects' | 'music', sample: () => void) => HTMLElement} */
function volume(label, name, sample) {
  const slider = h('input', { type: 'range', min: 0, max: 1, step: 0.05, value: settings[name] });
  slider.addEventListener('input', () => {
    changeSettings({ [name]: slider.valueAsNumber });
    sample();
  });
  return field(label, slider);
}

/** @type {(label: string, name: 'muted' | 'minimap' | 'debug') => HTMLElement} */
const toggle = (label, name) =>
  checkbox(label, settings[name], (on) => changeSettings({ [name]: on }));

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
    volume('Effects', 'effects', () => audio.cue('countdown')),
    volume('Music', 'music', sampleMusic),
    toggle('Mute everything', 'muted'),
  );
}

const picturePanel = () =>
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
    h('div', {}, toggle('Minimap', 'minimap'), toggle('Debug overlay', 'debug')),
  );

/** @param {import('../../session/router.js').ScreenContext} context */
export function mount({ root, signal }) {
  fill(
    root,
    pageHeader(title, 'Kept in this browser.'),
    h(
      'div',
      { class: 'settings' },
      h('div', { class: 'stack' }, panel('You', nameForm()), soundPanel(signal), picturePanel()),
      panel('Keys', keyTable(signal)),
    ),
  );
}
