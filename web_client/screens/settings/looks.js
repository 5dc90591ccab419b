/** The choice of a theme and of a miner, each as a picture. */
import { contextOf } from '../../engine/render/canvas.js';
import { HEADS } from '../../games/caves/art/heads.js';
import { minerIcon } from '../../games/caves/painter/icons.js';
import { sketchPixels } from '../../games/caves/painter/sketch.js';
import { THEMES, loadThemeNamed } from '../../games/caves/themes/loader.js';
import { panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';

const SAMPLE = ['W...r...', 'W.   .d.', 'Www  q..', 'W..rd .X', 'WWWWWWWW'];

/** The sample cave, in a stripe of each theme. @param {string[]} names */
function preview(names) {
  const canvas = h('canvas', {
    width: 16 * SAMPLE[0].length,
    height: 16 * SAMPLE.length,
    'aria-hidden': 'true',
  });
  const stripe = canvas.width / names.length;
  names.forEach(async (name, i) => {
    const image = sketchPixels(SAMPLE, await loadThemeNamed(name));
    contextOf(canvas).putImageData(image, 0, 0, i * stripe, 0, stripe, canvas.height);
  });
  return canvas;
}

/** @type {(label: string, setting: 'theme' | 'miner', options: [string, string, HTMLElement][], signal: AbortSignal) => HTMLElement} */
function gallery(label, setting, options, signal) {
  const buttons = options.map(([value, text, picture]) =>
    h(
      'button',
      { type: 'button', value, onclick: () => changeSettings({ [setting]: value }) },
      picture,
      text,
    ),
  );
  followSettings(signal, () => {
    for (const item of buttons) item.ariaPressed = String(item.value === settings[setting]);
  });
  return h(
    'div',
    { class: 'field', role: 'group', 'aria-label': label },
    h('span', { class: 'label' }, label),
    h('div', { class: `looks looks-${setting}` }, buttons),
  );
}

/** @param {AbortSignal} signal */
export const looksPanel = (signal) =>
  panel(
    'Look',
    gallery(
      'Your miner',
      'miner',
      Object.entries(HEADS).map(([miner, { label }]) => [
        miner,
        label,
        minerIcon(0, { miner, animated: true }),
      ]),
      signal,
    ),
    h(
      'p',
      { class: 'muted' },
      'Everyone sees it, in your seat’s colour, from the next room you enter.',
    ),
    gallery(
      'Theme',
      'theme',
      [
        ['', 'The cave’s own', preview(['roots', 'ruins', 'glacier', 'furnace'])],
        ...Object.entries(THEMES).map(
          ([name, { label }]) =>
            /** @type {[string, string, HTMLElement]} */ ([name, label, preview([name])]),
        ),
      ],
      signal,
    ),
    h(
      'p',
      { class: 'muted' },
      'Only you see it. The campaigns move through the first five, and 8-bit shows a cave in the colours its author chose.',
    ),
  );
