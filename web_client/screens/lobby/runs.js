/** The runs that this player left unfinished. */
import { modeOf } from '../../games/modes.js';
import { button, confirmed } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatNumber, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { navigate, route } from '../../session/router.js';
import { giveUpRun, recallRun } from '../../session/runs.js';
import { caveLink } from '../../widgets/cave_link.js';

/** @import { WaitingRun } from '../../session/runs.js' */

const GIVING_UP = 'It ends here, and cannot be continued. The caves you finished stay saved.';

/** @param {WaitingRun} waiting */
function progress({ run, set_name, level }) {
  if (!run) return 'Waiting where you left it';
  const lives = run.lives === null ? null : plural(run.lives, 'life', 'lives');
  const parts = [lives, `${formatNumber(run.score)} points`, set_name, `difficulty ${level}`];
  return parts.filter(Boolean).join(' · ');
}

/** @type {(waiting: WaitingRun, name: string) => import('../../lib/dom.js').Child} */
const titleOf = ({ cave_key: key, set, level }, name) =>
  name && key && set ? caveLink({ key, set, name, number: 0 }, { level }) : name;

/** @param {WaitingRun} waiting */
function runRow(waiting) {
  const { id } = waiting;
  const mode = modeOf({ mode: waiting.run ? 'solo' : waiting.game });
  const name = waiting.cave_name ?? mode.label;
  const resume = () => recallRun(id).then(() => navigate(route(['play', id])));
  /** @type {HTMLElement} */
  const row = h(
    'li',
    { class: 'panel live-room lobby-run' },
    icon(mode.icon),
    h(
      'div',
      {},
      h('p', { class: 'clip' }, h('b', {}, titleOf(waiting, name))),
      h('p', { class: 'muted' }, progress(waiting)),
    ),
    button('Continue', resume, 'primary small'),
    confirmed('Give up', name, GIVING_UP, () => giveUpRun(id).then(() => row.remove())),
  );
  return row;
}

/** @type {(list: HTMLElement, runs: WaitingRun[]) => void} */
export const showRuns = (list, runs) => fill(list, runs.map(runRow));
