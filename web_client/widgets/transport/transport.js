/** The controls under a replay, and their keys. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { dialog, iconButton } from '../../lib/components.js';
import { fill, h, setText } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';

/** @import { ReplayPlayer } from '../../wire/replay.js' */

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const JUMP_MS = 5000;

/** @param {ReplayPlayer} player */
const toggle = (player) => (player.playing ? player.pause() : player.play());

/** @type {(player: ReplayPlayer, way: number) => void} */
function shiftSpeed(player, way) {
  player.speed = SPEEDS[SPEEDS.indexOf(player.speed) + way] ?? player.speed;
}

/**
 * Each pair of keys goes back and on.
 * @typedef {{label: string, codes: string[], names: string[], run: (player: ReplayPlayer, way: number) => void}} Shortcut
 */

/** @type {Shortcut[]} */
const SHORTCUTS = [
  { label: 'Play or pause', codes: ['Space', 'KeyP'], names: ['Space', 'P'], run: toggle },
  {
    label: 'One tick back or on',
    codes: ['Comma', 'Period'],
    names: [',', '.'],
    run: (player, way) => player.step(way),
  },
  {
    label: `${JUMP_MS / 1000} seconds back or on`,
    codes: ['ArrowLeft', 'ArrowRight'],
    names: ['←', '→'],
    run: (player, way) => player.seek(player.timeMs + way * JUMP_MS),
  },
  {
    label: 'Slower or faster',
    codes: ['ArrowDown', 'ArrowUp'],
    names: ['↓', '↑'],
    run: shiftSpeed,
  },
  {
    label: 'To the start or the end',
    codes: ['Home', 'End'],
    names: ['Home', 'End'],
    run: (player, way) => player.seek(way * player.durationMs),
  },
];

/** @type {(stopsMs: number[]) => Shortcut} */
const markShortcut = (stopsMs) => ({
  label: 'To the last mark or the next',
  codes: ['PageUp', 'PageDown'],
  names: ['PgUp', 'PgDn'],
  run(player, way) {
    player.pause();
    const { timeMs } = player;
    const stopMs =
      way > 0 ? stopsMs.find((ms) => ms > timeMs) : stopsMs.findLast((ms) => ms < timeMs);
    player.seek(stopMs ?? timeMs);
  },
});

/** @param {Shortcut[]} shortcuts */
function showShortcuts(shortcuts) {
  const rows = shortcuts.map(({ label, names }) => {
    const keys = names.map((name) => [' ', h('kbd', {}, name)]);
    return h('tr', {}, h('th', { scope: 'row' }, label), h('td', { class: 'number' }, keys));
  });
  dialog('Replay keys', h('table', { class: 'table' }, h('tbody', {}, rows)));
}

/** @type {(player: ReplayPlayer, shortcuts: Shortcut[], event: KeyboardEvent) => void} */
function onKey(player, shortcuts, event) {
  const { code, target } = event;
  const shortcut = shortcuts.find(({ codes }) => codes.includes(code));
  const keepers = code === 'Space' ? 'dialog, select, button' : 'dialog, select';
  const kept = target instanceof Element && target.closest(keepers);
  if (!shortcut || kept || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  shortcut.run(player, code === shortcut.codes[0] ? -1 : 1);
}

/** @type {(player: ReplayPlayer, signal: AbortSignal, above?: HTMLElement) => HTMLElement[]} */
function createTrack(player, signal, above) {
  const total = formatDuration(player.durationMs);
  const clock = h('span', { class: 'replay-clock' });
  const slider = h('input', {
    type: 'range',
    class: 'replay-slider',
    max: player.durationMs,
    'aria-label': 'Position',
    oninput: () => player.seek(slider.valueAsNumber),
  });
  function draw() {
    const text = `${formatDuration(player.timeMs)} / ${total}`;
    if (clock.textContent === text) return;
    setText(clock, text);
    slider.valueAsNumber = player.timeMs;
    slider.setAttribute('aria-valuetext', formatDuration(player.timeMs, 0));
  }
  onAbort(signal, onFrame(draw));
  onAbort(signal, player.on('change', draw));
  return [h('div', { class: 'replay-track' }, above, slider), clock];
}

/**
 * @param {ReplayPlayer} player
 * @param {AbortSignal} signal
 * @param {{element: HTMLElement, stopsMs: number[]}} [timeline] to lie over the slider
 */
export function createTransport(player, signal, timeline) {
  const shortcuts = timeline ? [...SHORTCUTS, markShortcut(timeline.stopsMs)] : SHORTCUTS;
  const play = iconButton('play', 'Play', () => toggle(player));
  const speed = h(
    'select',
    { 'aria-label': 'Speed', onchange: () => (player.speed = Number(speed.value)) },
    SPEEDS.map((value) => h('option', { value }, `${value}×`)),
  );
  function show() {
    play.title = play.ariaLabel = player.playing ? 'Pause' : 'Play';
    fill(play, icon(player.playing ? 'pause' : 'play'));
    speed.value = String(player.speed);
  }
  show();
  onAbort(signal, player.on('change', show));
  addEventListener('keydown', (event) => onKey(player, shortcuts, event), { signal });
  return h(
    'div',
    { class: 'replay-transport' },
    iconButton('stepBack', 'One tick back', () => player.step(-1)),
    play,
    iconButton('stepOn', 'One tick on', () => player.step(1)),
    createTrack(player, signal, timeline?.element),
    speed,
    iconButton('keyboard', 'Replay keys', () => showShortcuts(shortcuts)),
  );
}
