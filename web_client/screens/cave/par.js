/** A cave's par at one difficulty, which the solver may still be working out. */
import { fill, h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { loadMedals, medalLadder } from '../../widgets/medals/medals.js';
import { lookForPar } from '../../widgets/medals/par.js';

/** @import { Par } from '../../widgets/medals/par.js' */

/** @param {Par | undefined} par */
function describe(par) {
  if (!par) return 'No par yet: the solver has still to try it.';
  if (!par.time_ms) return 'No par: the solver found no way through. Can you?';
  const source =
    par.source === 'author' ? 'from the run that came with it' : 'from the solver’s run';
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

  const isWanted = () => !signal.aborted && element.isConnected;
  lookForPar(key, level, isWanted, (par) => {
    fill(text, describe(par));
    if (par?.time_ms) addMedals().catch(() => {}); // the par says enough without them
  });
  return element;
}
