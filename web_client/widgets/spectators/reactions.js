/** Quick reactions: a row of buttons, and the icons that rise over the picture. */
import { button, showError } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon, pixelIcon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';

/** @import { Reactions, SpectatorChat } from '../../session/spectator_chat.js' */

// prettier-ignore
const FACES = {
  laugh: '.#######. ######### ##.###.## #.#.#.#.# ######### #.......# ##.....## ###...### .#######.',
  gasp: '.#######. ######### ##..#..## ##..#..## ######### ###...### ###...### ###...### .#######.',
};

/** @type {Record<string, {label: string, color: string, draw: () => SVGElement}>} */
const REACTIONS = {
  gem: { label: 'Brilliant', color: 'var(--cyan)', draw: () => icon('gem') },
  heart: { label: 'Love it', color: 'var(--bad)', draw: () => icon('heart') },
  laugh: { label: 'Ha ha', color: 'var(--good)', draw: () => pixelIcon(FACES.laugh) },
  gasp: { label: 'So close', color: '#c9a2ff', draw: () => pixelIcon(FACES.gasp) },
  skull: { label: 'Ouch', color: 'var(--text)', draw: () => icon('skull') },
  crown: { label: 'Champion', color: 'var(--amber)', draw: () => icon('crown') },
};

const SEND_EVERY_MS = 1000;
const TAPS_AT_ONCE = 5;
const MOST_RISING = 40;
const RISE_MS = 2200;
const NOTE_MS = 500;
/** A count starts again after a pause this long. */
const TALLY_MS = 4000;

/** @type {(sky: HTMLElement, name: string, delayMs: number) => void} */
function rise(sky, name, delayMs) {
  const isUnwanted = document.hidden || matchMedia('(prefers-reduced-motion: reduce)').matches;
  if (isUnwanted || sky.children.length >= MOST_RISING) return;
  const { color, draw } = REACTIONS[name];
  const element = h('i', { style: { color, right: `${Math.random() * 100}%` } }, draw());
  const transform = `translate(${(Math.random() - 0.5) * 40}px, ${-sky.clientHeight}px)`;
  const frames = [{ opacity: 1, transform: 'none' }, { opacity: 1 }, { opacity: 0, transform }];
  sky.append(element);
  const timing = { duration: RISE_MS, delay: delayMs, easing: 'ease-out' };
  element.animate(frames, timing).onfinish = () => element.remove();
}

/** @returns {{element: HTMLElement, add: (count: number) => void}} */
function createTally() {
  const element = h('small', { 'aria-hidden': 'true' });
  let [total, timer] = [0, 0];
  /** @param {number} count */
  function show(count) {
    total = count;
    element.dataset.count = total >= 1000 ? `${Math.floor(total / 1000)}k` : `${total || ''}`;
  }
  return {
    element,
    add(count) {
      show(total + count);
      clearTimeout(timer);
      timer = setTimeout(() => show(0), TALLY_MS);
    },
  };
}

/** Gathers taps into a request a second. @type {(chat: SpectatorChat) => (name: string) => boolean} */
function createSender(chat) {
  /** @type {string[]} */
  let waiting = [];
  let timer = 0;
  function send() {
    /** @type {Reactions} */
    const taps = {};
    for (const name of waiting) taps[name] = (taps[name] ?? 0) + 1;
    timer = waiting.length > 0 ? setTimeout(send, SEND_EVERY_MS) : 0;
    // Too many at once is no news to someone who is tapping as fast as they can.
    if (timer) chat.react(taps).catch((error) => error.status !== 429 && showError(error));
    waiting = [];
  }
  return (name) => {
    if (waiting.length >= TAPS_AT_ONCE) return false;
    waiting.push(name);
    if (!timer) send();
    return true;
  };
}

/** @type {(chat: SpectatorChat, signal: AbortSignal) => {element: HTMLElement, sky: HTMLElement}} */
export function createReactions(chat, signal) {
  const sky = h('div', { class: 'crowd-sky', 'aria-hidden': 'true' });
  const send = createSender(chat);
  const buttons = Object.entries(REACTIONS).map(([name, { label, color, draw }]) => {
    const tally = createTally();
    /** Own taps rise at once, and not again when they come back. */
    let risen = 0;
    function tap() {
      if (!send(name)) return;
      risen++;
      rise(sky, name, 0);
    }
    const stop = chat.on('reactions', ({ [name]: count }) => {
      if (!count) return;
      tally.add(count);
      const others = Math.max(0, count - risen);
      for (let i = 0; i < Math.log2(others + 1); i++) rise(sky, name, Math.random() * NOTE_MS);
      risen = 0;
    });
    onAbort(signal, stop);
    const attributes = { 'aria-label': label, title: label, style: { color } };
    return button([draw(), tally.element], tap, 'quiet square', attributes);
  });
  const attributes = { class: 'crowd-reactions', role: 'group', 'aria-label': 'Reactions' };
  return { element: h('div', attributes, buttons), sky };
}
