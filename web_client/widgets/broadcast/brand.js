/** An event's own look, from the documents `brand` and `logo`. */
import { linearOf, toByte } from '../../engine/render/color.js';
import { h } from '../../lib/dom.js';
import { followDocuments } from '../../session/documents.js';

/** @import { View } from '../../wire/view.js' */

/** @typedef {{accent: string | null, backdrop: string | null, casters: string[], ticker: string[]}} Brand */

/** @type {Brand} */
const PLAIN = { accent: null, backdrop: null, casters: [], ticker: [] };
const PNG_URL = 'data:image/png;base64,';

/** Bounds on luminance, between which any text has a contrast of at least 4.5 with its ground. */
const LEAST_ACCENT = 0.32;
const MOST_FOR_GROUNDS = { '--bg': 0.008, '--panel': 0.015, '--raised': 0.028, '--line': 0.05 };

/** @type {(view: View) => Brand} */
export const brandOf = (view) => view.documents.get('brand') ?? PLAIN;

/** @param {number[]} linear */
const luminanceOf = ([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue;

/** @param {number[]} linear As "R G B", to which a style can add an alpha. */
const channels = (linear) => linear.map(toByte).join(' ');

/** @type {(linear: number[], most: number) => number[]} */
const darkened = (linear, most) =>
  linear.map((value) => value * Math.min(1, most / luminanceOf(linear)));

/** It gets brighter as far as it can, and only then paler.
 * @type {(linear: number[], least: number) => number[]} */
function lightened(linear, least) {
  const gain = Math.max(1, Math.min(least / luminanceOf(linear), 1 / Math.max(...linear), 1000));
  const bright = linear.map((value) => value * gain);
  const lack = least - luminanceOf(bright);
  return bright.map((value) => value + (lack > 0 ? ((1 - value) * lack) / (1 - least + lack) : 0));
}

/** @param {Pick<Brand, 'accent' | 'backdrop'>} brand The style's variables that it replaces. */
export function colorsOf({ accent, backdrop }) {
  /** @type {Record<string, string>} */
  const colors = {};
  if (accent) {
    const light = lightened(linearOf(accent), LEAST_ACCENT);
    colors['--accent-rgb'] = channels(light);
    colors['--amber'] = `rgb(${channels(light)})`;
    colors['--amber-light'] = `rgb(${channels(lightened(light, luminanceOf(light) * 0.8 + 0.2))})`;
    colors['--amber-deep'] = `rgb(${channels(darkened(light, 0.14))})`;
    colors['--amber-shadow'] = `rgb(${channels(darkened(light, 0.03))})`;
  }
  if (backdrop) {
    for (const [name, most] of Object.entries(MOST_FOR_GROUNDS)) {
      const ground = darkened(lightened(linearOf(backdrop), most / 2), most);
      colors[name] = `rgb(${channels(ground)})`;
      if (name === '--bg') colors['--bg-rgb'] = channels(ground);
    }
  }
  return colors;
}

/** @type {(element: HTMLElement, view: View, signal: AbortSignal) => void} */
export function followColors(element, view, signal) {
  /** @type {string[]} */
  let replaced = [];
  followDocuments(view, signal, () => {
    const colors = colorsOf(brandOf(view));
    for (const name of replaced) if (!(name in colors)) element.style.removeProperty(name);
    for (const [name, value] of Object.entries(colors)) element.style.setProperty(name, value);
    replaced = Object.keys(colors);
  });
}

/** @type {(view: View, signal: AbortSignal) => HTMLElement} Hidden unless there is one to show. */
export function createLogo(view, signal) {
  const image = h('img', { class: 'cast-logo', alt: '', hidden: true });
  let shown = '';
  image.onload = () => (image.hidden = false);
  image.onerror = () => (image.hidden = true);
  followDocuments(view, signal, () => {
    const url = view.documents.get('logo')?.url ?? '';
    if (url === shown) return;
    shown = url;
    if (url.startsWith(PNG_URL)) image.src = url;
    else image.hidden = true;
  });
  return image;
}
