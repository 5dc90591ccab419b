/** A cave's par at one difficulty, which the solver may still be working out. */
import { fill, h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { api } from '../../session/player.js';
import { loadMedals, medalLadder } from '../../widgets/medals/medals.js';

/** @typedef {{level: number, solved: boolean, time_ms: number | null, source: string | null}} Par */

/** How long to wait before each look. A hard cave takes the solver about ten seconds. */
const WAITS_MS = [1000, 3000, 8000, 15000];

/** @param {Par | undefined} par */
function describe(par) {
  if (!par) return 'No par yet: the solver has still to try it.';
  if (!par.time_ms) return 'No par: the solver found no way through. Can you?';
  const source = par.source === 'author' ? 'from its author’s run' : 'from the solver’s run';
  return [h('b', {}, `Par ${formatDuration(par.time_ms)}`), `, ${source}`];
}

/** @type {(cave: {key: string}, level: number, signal: AbortSignal) => HTMLElement} */
export function parLine({ key }, level, signal) {
  const text = h('span');
  const element = h(
    'div',
    { class: 'stack tight' },
    h('p', { class: 'muted cave-par' }, icon('clock'), text),
  );

  async function addMedals() {
    const [times] = (await loadMedals({ caves: [key], level })).items;
    element.append(medalLadder(times) ?? '');
  }

  /** @param {number} looks So far. */
  async function look(looks) {
    /** @type {{items: Par[]}} */
    const { items } = await api
      .get(`api/caves/${key}/pars`, { level })
      .catch(() => ({ items: [] }));
    const par = items.find((each) => each.level === level);
    fill(text, describe(par));
    if (par?.time_ms) addMedals().catch(() => {}); // the par says enough without them
    if (par || looks === WAITS_MS.length) return;
    setTimeout(() => !signal.aborted && element.isConnected && look(looks + 1), WAITS_MS[looks]);
  }

  void look(0);
  return element;
}
