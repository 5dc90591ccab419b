/** Over a replay's slider: the lead over time, and a lane of marks for each player. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { playerColor } from '../../engine/render/player_colors.js';
import { h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { onAbort } from '../../lib/lifetime.js';
import { leadsOf, marksOf, thinned } from './highlights.js';

/** @import { Standing } from '../../session/documents.js' */
/** @import { ReplayPlayer } from '../../wire/replay.js' */
/** @import { Lead, Mark } from './highlights.js' */

/** The most marks of one kind that a player's lane has room for. */
const MARKS_ACROSS = 250;
/** A replay that is playing goes to this long before a mark, so that it can be seen to happen. */
const RUN_UP_MS = 1000;
/** The share of the chart's height that a lead has with no margin. */
const LEAST_HEIGHT = 0.2;

const DEEDS = { diamond: 'takes a diamond', death: 'dies', lead: 'takes the lead' };
const LEGEND = { diamond: 'Diamond', death: 'Death', lead: 'New leader' };

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(3)}%`;

/** @type {(player: ReplayPlayer, mark: Mark) => HTMLElement} */
function markButton(player, { kind, timeMs, seat, name }) {
  const label = `${formatDuration(timeMs)} ${name} ${DEEDS[kind]}`;
  return h('button', {
    type: 'button',
    class: 'timeline-mark',
    'data-kind': kind,
    // There may be hundreds, so the keyboard has keys that step through them.
    tabindex: -1,
    title: label,
    'aria-label': label,
    style: { left: percent(timeMs / player.durationMs), '--seat': playerColor(seat) },
    onclick: () => player.seek(timeMs - (player.playing ? RUN_UP_MS : 0)),
  });
}

/** As high as its margin. @type {(lead: Lead, untilMs: number, widest: number, durationMs: number) => HTMLElement} */
function leadShape({ seat, name, fromMs, steps }, untilMs, widest, durationMs) {
  const lengthMs = Math.max(1, untilMs - fromMs);
  const corners = steps.flatMap(({ timeMs, margin }, i) => {
    const height = margin === null ? 0 : LEAST_HEIGHT + ((1 - LEAST_HEIGHT) * margin) / widest;
    const ends = [timeMs, steps[i + 1]?.timeMs ?? untilMs];
    return ends.map((atMs) => `${percent((atMs - fromMs) / lengthMs)} ${percent(1 - height)}`);
  });
  const [left, width] = [fromMs, lengthMs].map((ms) => percent(ms / durationMs));
  return h(
    'div',
    { class: 'timeline-lead', style: { left, width, '--seat': playerColor(seat) } },
    h('i', { style: { 'clip-path': `polygon(0 100%, ${corners.join()}, 100% 100%)` } }),
    h('span', { class: 'clip' }, name),
  );
}

/** @type {(leads: Lead[], durationMs: number) => HTMLElement[]} */
function leadShapes(leads, durationMs) {
  const widest = leads
    .flatMap(({ steps }) => steps)
    .reduce((most, { margin }) => Math.max(most, margin ?? 0), 1);
  return leads.map((lead, i) =>
    leadShape(lead, leads[i + 1]?.fromMs ?? durationMs, widest, durationMs),
  );
}

/** @param {Mark[]} marks */
const legend = (marks) =>
  h(
    'p',
    { class: 'timeline-legend' },
    Object.entries(LEGEND)
      .filter(([kind]) => marks.some((mark) => mark.kind === kind))
      .map(([kind, label]) =>
        h('span', {}, h('i', { class: 'timeline-mark', 'data-kind': kind }), label),
      ),
  );

/** @type {(player: ReplayPlayer, signal: AbortSignal, ...rows: import('../../lib/dom.js').Child[]) => HTMLElement} */
function track(player, signal, ...rows) {
  const playhead = h('i', { class: 'timeline-playhead' });
  const element = h(
    'div',
    { class: 'timeline', role: 'group', 'aria-label': 'Timeline' },
    ...rows,
    playhead,
  );
  element.addEventListener('click', ({ target, clientX }) => {
    if (target instanceof HTMLButtonElement) return target.blur();
    const { left, width } = element.getBoundingClientRect();
    player.seek(Math.round(((clientX - left) / width) * player.durationMs));
  });
  onAbort(
    signal,
    onFrame(() => (playhead.style.left = percent(player.timeMs / player.durationMs))),
  );
  return element;
}

/** None for a game in which nothing is to be marked.
 * @param {ReplayPlayer} player
 * @param {AbortSignal} signal */
export function createTimeline(player, signal) {
  const history = player.historyOf('standings');
  const leads = leadsOf(history);
  const marks = marksOf(history, leads);
  if (marks.length === 0) return undefined;
  const shown = thinned(marks, player.durationMs / MARKS_ACROSS);
  /** @param {(mark: Mark) => boolean} belongs */
  const buttons = (belongs) => shown.filter(belongs).map((mark) => markButton(player, mark));
  /** @type {Standing[]} */
  const entrants = [...history[0].value.items].sort(
    (/** @type {Standing} */ a, /** @type {Standing} */ b) => a.seat - b.seat,
  );
  const lanes = entrants.map(({ seat, name }) =>
    h(
      'div',
      { class: 'timeline-lane', style: { '--seat': playerColor(seat) } },
      h('span', { class: 'timeline-name clip' }, name),
      buttons((mark) => mark.seat === seat && mark.kind !== 'lead'),
    ),
  );
  const chart =
    leads.length > 0 &&
    h(
      'div',
      { class: 'timeline-chart' },
      h('span', { class: 'timeline-name' }, 'Lead'),
      leadShapes(leads, player.durationMs),
      buttons(({ kind }) => kind === 'lead'),
    );
  const element = track(player, signal, chart, lanes);
  element.style.setProperty('--lanes', String(lanes.length));
  return { element, legend: legend(marks), stopsMs: marks.map(({ timeMs }) => timeMs) };
}
