/** Choosing a stretch of a replay for a video: two handles under the slider, and a row of buttons. */
import { button, iconButton } from '../../lib/components.js';
import { h, setText } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';

/** @import { Match } from '../../widgets/matches/match.js' */
/** @import { ReplayPlayer } from '../../wire/replay.js' */

const [LEAST_MS, USUAL_MS, MOST_MS] = [1000, 15_000, 120_000];
/** A game this short is offered whole, so that its video does not stop just before the exit. */
const WHOLE_MS = 30_000;
const STEP_MS = 100;
/** A stretch to the game's end stays on it for this long. */
const HOLD_MS = 1500;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(player: ReplayPlayer, label: HTMLElement) => {element: HTMLElement, ends: number[], move: (end: number, ms: number) => void}} */
function createHandles(player, label) {
  const lastMs = Math.max(LEAST_MS, Math.ceil(player.durationMs / STEP_MS) * STEP_MS);
  const ends = [0, LEAST_MS];
  const handles = ['Start of the video', 'End of the video'].map((name, end) =>
    h('input', {
      type: 'range',
      max: lastMs,
      step: STEP_MS,
      'aria-label': name,
      oninput() {
        move(end, handles[end].valueAsNumber);
        player.seek(ends[end]);
      },
      // The replay has its own use for these keys.
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.stopPropagation(),
    }),
  );
  const element = h('div', { class: 'clip-handles', hidden: true }, handles);

  /** The other end gives way, to keep the length within its limits. @type {(end: number, ms: number) => void} */
  function move(end, ms) {
    const to = Math.round(ms / STEP_MS) * STEP_MS;
    ends[end] = end ? clamp(to, LEAST_MS, lastMs) : clamp(to, 0, lastMs - LEAST_MS);
    if (end) ends[0] = clamp(ends[0], ends[1] - MOST_MS, ends[1] - LEAST_MS);
    else ends[1] = clamp(ends[1], ends[0] + LEAST_MS, ends[0] + MOST_MS);
    ends.forEach((at, i) => {
      handles[i].valueAsNumber = at;
      handles[i].ariaValueText = formatDuration(at, 1);
      element.style.setProperty(i ? '--to' : '--from', String(at / lastMs));
    });
    setText(label, ends.map((at) => formatDuration(at, 1)).join(' – '));
  }
  return { element, ends, move };
}

/**
 * @param {Match} match
 * @param {Uint8Array} feed
 * @param {ReplayPlayer} player
 */
export function createClipper(match, feed, player) {
  const times = h('b');
  const { element: handles, ends, move } = createHandles(player, times);
  const camera = h(
    'select',
    { 'aria-label': 'Whom to follow' },
    h('option', { value: '' }, 'Everyone'),
    match.seats.map(({ seat, name }) => h('option', { value: seat }, name)),
  );

  async function chooseDecider() {
    const { from_ms, to_ms } = await api.get(`api/matches/${match.id}/moment`);
    move(0, from_ms);
    move(1, to_ms);
    player.seek(from_ms);
  }

  async function make() {
    player.pause();
    const [fromMs, endMs] = ends;
    const toMs = endMs + (endMs >= player.durationMs ? HOLD_MS : 0);
    const seat = camera.value ? Number(camera.value) : undefined;
    const { videoDialog } = await import('../../widgets/video/dialog.js');
    void videoDialog(`replay-${match.id}`, async () => [
      { loadFeed: async () => feed, fromMs, toMs, seat },
    ]);
  }

  const bar = h(
    'div',
    { class: 'clip-bar', hidden: true },
    h('p', {}, times, h('span', { class: 'muted' }, ` up to ${MOST_MS / 60_000} minutes`)),
    button('Start here', () => move(0, player.timeMs), 'small'),
    button('End here', () => move(1, player.timeMs + STEP_MS / 2), 'small'),
    match.cave && button('Deciding moment', chooseDecider, 'small'),
    match.seats.length > 1 && camera,
    button([icon('film'), 'Make video'], make, 'small primary'),
  );

  const toggle = iconButton('film', 'Save as a video', () => {
    handles.hidden = bar.hidden = !bar.hidden;
    toggle.ariaPressed = String(!bar.hidden);
    if (bar.hidden) return;
    player.pause();
    const lengthMs = player.durationMs <= WHOLE_MS ? WHOLE_MS : USUAL_MS;
    move(0, Math.min(player.timeMs - lengthMs / 2, player.durationMs - lengthMs));
    move(1, ends[0] + lengthMs);
  });
  toggle.ariaPressed = 'false';
  return { toggle, handles, bar };
}
