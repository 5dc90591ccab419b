/** The spectators' chat, beside a picture or, on a phone, under it. */
import { playerColor } from '../../engine/render/player_colors.js';
import { button, iconButton } from '../../lib/components.js';
import { h, setText } from '../../lib/dom.js';
import { limitLetters } from '../../lib/letters.js';
import { onAbort } from '../../lib/lifetime.js';
import { recall, remember } from '../../lib/tab_storage.js';
import { loadPowers } from '../../session/admin.js';
import { identity } from '../../session/player.js';
import { followSettings, settings } from '../../session/settings.js';
import { guestMark } from '../player_name.js';
import { lineDialog, settingsDialog } from './dialogs.js';
import { createReactions } from './reactions.js';

/** @import { Line, SpectatorChat } from '../../session/spectator_chat.js' */

const MAX_LETTERS = 200;
/** A reader who has scrolled up further than this is left there. */
const FOLLOW_PX = 40;
const FOLDED_KEY = 'cavecast.v1.crowd-folded';

/** @type {(chat: SpectatorChat, line: Line) => HTMLElement} */
function lineElement(chat, line) {
  const style = { color: playerColor(parseInt(line.player.slice(0, 4), 16)) };
  const onclick = () => lineDialog(chat, line);
  return h(
    'p',
    { class: 'crowd-line' },
    h('button', { type: 'button', style, onclick }, h('bdi', {}, line.name)),
    guestMark(line),
    ' ',
    h('bdi', {}, line.text),
  );
}

/** Lines stay in place, so that a screen reader is told only of new ones.
 * @param {SpectatorChat} chat */
function createLog(chat) {
  const attributes = { role: 'log', 'aria-label': 'Spectators’ lines', tabindex: 0 };
  const element = h('div', { class: 'crowd-log', ...attributes });
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  function draw() {
    const follows = element.scrollHeight - element.scrollTop - element.clientHeight < FOLLOW_PX;
    const lines = chat.lines.filter(({ player }) => !settings.silenced.includes(player));
    const wanted = new Map(
      lines.map((line) => [line.id, drawn.get(line.id) ?? lineElement(chat, line)]),
    );
    for (const [id, line] of drawn) if (!wanted.has(id)) line.remove();
    [...wanted.values()].forEach((line, i) => {
      if (element.children[i] !== line) element.insertBefore(line, element.children[i] ?? null);
    });
    drawn = wanted;
    if (follows) element.scrollTop = element.scrollHeight;
  }
  return { element, draw };
}

/** A line that is refused stays in the field. @param {SpectatorChat} chat */
function createForm(chat) {
  const attributes = { 'aria-label': 'Say to the spectators', enterkeyhint: 'send' };
  const input = limitLetters(h('input', { ...attributes, autocomplete: 'off' }), MAX_LETTERS);
  const status = h('p', { class: 'crowd-status', role: 'status' });
  let timer = 0;
  /** @type {(text: string, forMs: number) => void} */
  function showStatus(text, forMs) {
    setText(status, text);
    clearTimeout(timer);
    timer = setTimeout(() => setText(status, ''), forMs);
  }
  async function send() {
    const typed = input.value;
    if (!typed.trim()) return;
    try {
      const heldMs = await chat.say(typed);
      if (input.value.startsWith(typed)) input.value = input.value.slice(typed.length);
      const why = `You may be ahead of the broadcast, so your line waits ${heldMs / 1000} s.`;
      showStatus(heldMs ? why : '', heldMs);
    } catch (error) {
      showStatus(`Not sent: ${/** @type {Error} */ (error).message}`, 6000);
    }
  }
  const submit = button('Send', send, 'small');
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), submit.click());
  return {
    element: h('form', { class: 'crowd-form', onsubmit }, status, input, submit),
    draw() {
      input.disabled = submit.hidden = chat.closed;
      input.placeholder = chat.closed ? 'The chat is closed' : `Chat as ${identity.name}`;
    },
  };
}

/** @param {HTMLElement} panel Folded, it is only its reactions. */
function foldButton(panel) {
  const element = iconButton('chat', 'Spectators’ chat', () => {
    remember(FOLDED_KEY, String(!panel.classList.contains('folded')));
    show();
  });
  function show() {
    const folded = (recall(FOLDED_KEY) || String(innerHeight < 500)) === 'true';
    panel.classList.toggle('folded', folded);
    element.setAttribute('aria-expanded', String(!folded));
  }
  show();
  return element;
}

/**
 * @param {SpectatorChat} chat
 * @param {AbortSignal} signal
 * @returns {{element: HTMLElement, sky: HTMLElement}} Lay `sky` over the picture.
 */
export function createSpectatorPanel(chat, signal) {
  const log = createLog(chat);
  const form = createForm(chat);
  const reactions = createReactions(chat, signal);
  const title = h('span', { class: 'label clip' });
  const element = h('aside', { class: 'crowd', 'aria-label': 'Spectators', hidden: true });
  const menu = iconButton('menu', 'Chat settings', () => settingsDialog(chat));
  const heading = h('div', { class: 'crowd-heading' }, title, menu, foldButton(element));
  element.append(heading, log.element, reactions.element, form.element);

  function draw() {
    element.hidden = reactions.sky.hidden = chat.access !== 'open';
    reactions.element.hidden = chat.closed;
    setText(title, chat.slowS ? `Spectators · slow mode, ${chat.slowS} s` : 'Spectators');
    form.draw();
    log.draw();
  }
  onAbort(signal, chat.on('change', draw));
  followSettings(signal, draw);
  loadPowers().catch(() => {}); // without them, this is an ordinary viewer
  return { element, sky: reactions.sky };
}
