/** What any screen built around a stage offers: sound, overview, full screen, screenshot, debug. */
import { listenForCommands } from '../../engine/input/keyboard.js';
import { iconButton, showError, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';
import { download } from '../share.js';
import { addSound } from './sound.js';

/** @import { AheadStats } from '../../net/ahead/turns.js' */
/** @import { Stage } from './stage.js' */

/** @typedef {{pingMs: number | null, bytesPerSecond: number, ahead?: AheadStats}} Link */

const DEBUG_REFRESH_MS = 250;

const toggleFullScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen();

/** @param {Stage} stage */
async function saveScreenshot(stage) {
  const picture = await stage.screenshot();
  if (!picture) return;
  download(`cavecast-${new Date().toISOString().slice(0, 19).replaceAll(':', '')}.png`, picture);
  toast('Screenshot saved');
}

/** @param {AheadStats} stats */
const aheadRows = ({ leadMs, depth, turns, lateTurns, corrections }) => [
  ['lead', `${Math.round(leadMs)} ms`],
  ['depth', `${depth} ${depth === 1 ? 'tick' : 'ticks'}`],
  ['late', `${lateTurns} of ${turns}`],
  ['corrections', `${corrections.any}, ${corrections.own} own`],
];

/** @type {(stage: Stage, signal: AbortSignal, link?: Link) => void} */
function addDebugOverlay(stage, signal, link) {
  const element = stage.field.appendChild(h('pre', { class: 'stage-debug' }));
  followSettings(signal, () => (element.hidden = !settings.debug));
  poll(signal, DEBUG_REFRESH_MS, async () => {
    if (!settings.debug) return;
    const { frameMs, cells } = stage.stats();
    const rows = [
      ['frame', `${frameMs.toFixed(2)} ms`],
      ['cells', `${cells.toFixed(1)} redrawn`],
      ['tick', stage.moment()?.board.tick],
      ['ping', link && `${link.pingMs?.toFixed(0) ?? '?'} ms`],
      ['feed', link && `${Math.round(link.bytesPerSecond)} B/s`],
      ...(link?.ahead ? aheadRows(link.ahead) : []),
    ].filter(([, value]) => value !== undefined);
    element.textContent = rows
      .map(([name, value]) => `${String(name).padEnd(12)}${value}`)
      .join('\n');
  });
}

/**
 * Starts the sound and the keys.
 * @param {Stage} stage
 * @param {AbortSignal} signal
 * @param {Link} [link] The connection, if the stage is live.
 * @returns {HTMLElement[]} Buttons for the screen's toolbar.
 */
export function addStageTools(stage, signal, link) {
  const commands = {
    overview: stage.toggleOverview,
    fullscreen: () => document.fullscreenEnabled && toggleFullScreen().catch(showError),
    mute: () => changeSettings({ muted: !settings.muted }),
    screenshot: () => saveScreenshot(stage),
    debug: () => changeSettings({ debug: !settings.debug }),
  };
  listenForCommands(signal, () => commands);
  addSound(stage, signal);
  addDebugOverlay(stage, signal, link);

  const mute = iconButton('sound', 'Mute', commands.mute);
  followSettings(signal, () => {
    fill(mute, icon(settings.muted ? 'muted' : 'sound'));
    mute.setAttribute('aria-pressed', String(settings.muted));
  });
  const fullScreen = iconButton('expand', 'Full screen', commands.fullscreen);
  fullScreen.hidden = !document.fullscreenEnabled;
  return [iconButton('grid', 'Whole view or one player', commands.overview), mute, fullScreen];
}
