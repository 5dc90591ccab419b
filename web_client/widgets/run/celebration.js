/** The picture and the sound of a win. Both grow with what was won. */
import { prefersReducedMotion } from '../../engine/render/frame_loop.js';
import { h } from '../../lib/dom.js';

/** @import { Tier, Verdict } from './verdict.js' */

/** @type {Record<Tier, {bursts: number, pieces: number, reach: number}>} Reach is in stage heights. */
const SIZES = {
  clear: { bursts: 1, pieces: 14, reach: 0.35 },
  best: { bursts: 1, pieces: 40, reach: 0.6 },
  medal: { bursts: 2, pieces: 45, reach: 0.8 },
  record: { bursts: 5, pieces: 40, reach: 1 },
};
const FESTIVE = ['--gold', '--cyan', '--bad', '--good', '--text'];
const FIRST_BURST_MS = 300;
const BETWEEN_BURSTS_MS = 380;
/** The tune that every win plays is nearly over by then. */
const FANFARE_AFTER_MS = 800;

/** @param {Verdict} verdict */
function colorsOf({ tier, newMedal }) {
  if (tier === 'record') return FESTIVE;
  if (newMedal) return [`--${newMedal}`, `--${newMedal}`, '--text'];
  return tier === 'best' ? ['--good', '--cyan'] : ['--cyan'];
}

/** @type {(layer: HTMLElement, color: string, from: number, reach: number, delay: number) => void} */
function throwPiece(layer, color, from, reach, delay) {
  const side = `${6 + 3 * Math.floor(Math.random() * 3)}px`;
  const style = { left: `${100 * from}%`, width: side, height: side, background: `var(${color})` };
  const piece = layer.appendChild(h('i', { style }));
  const x = (2 * Math.random() - 1) * reach;
  const y = -(0.25 + 0.5 * Math.random()) * reach;
  const flight = piece.animate(
    [
      { translate: '0 0', opacity: 1, easing: 'cubic-bezier(0.1, 0.7, 0.4, 1)' },
      { translate: `${0.75 * x}px ${y}px`, opacity: 1, offset: 0.4, easing: 'ease-in' },
      { translate: `${x}px ${y + 0.8 * reach}px`, opacity: 0 },
    ],
    { duration: 1400 + 900 * Math.random(), delay },
  );
  flight.onfinish = () => piece.remove();
}

/**
 * @param {import('../stage/stage.js').Stage} stage
 * @param {HTMLElement} panel It ends when this leaves the page.
 * @param {Verdict} verdict
 */
export function celebrate(stage, panel, verdict) {
  const { tier } = verdict;
  if (tier !== 'clear')
    setTimeout(() => panel.isConnected && stage.cues.emit('cue', tier), FANFARE_AFTER_MS);
  if (prefersReducedMotion()) return;
  const { bursts, pieces, reach } = SIZES[tier];
  const colors = colorsOf(verdict);
  const layer = panel.appendChild(h('div', { class: 'run-confetti', 'aria-hidden': 'true' }));
  for (let burst = 0; burst < bursts; burst++) {
    const from = burst === 0 ? 0.5 : 0.5 + (burst % 2 ? -1 : 1) * (0.15 + 0.2 * Math.random());
    const delay = FIRST_BURST_MS + burst * BETWEEN_BURSTS_MS;
    for (let i = 0; i < pieces; i++) {
      throwPiece(layer, colors[i % colors.length], from, reach * stage.field.clientHeight, delay);
    }
  }
}
