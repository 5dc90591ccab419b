/** The referee's hand on a qualifier or a premiere: its deadline, and the players' tries. */
import { button, dialog, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { confirm, numberInput } from '../../lib/forms.js';
import { adminApi } from '../../session/admin.js';
import { qualifyingPanel, runResult } from '../../widgets/tournament/qualifying.js';

/** @import { Entrant, Run } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin } from './tournament_admin.js' */

const MAX_MINUTES = 14 * 24 * 60;

/** @type {(admin: TournamentAdmin, title: string) => void} */
function askToMove(admin, title) {
  const minutes = numberInput(10, 0, MAX_MINUTES);
  const move = () => admin.act('window', { seconds: minutes.valueAsNumber * 60 });
  confirm(title, 'Move it', move, field('Minutes from now (0 is at once)', minutes));
}

/** @param {TournamentAdmin} admin */
export function windowPanel(admin) {
  const { event } = admin;
  const labels = /** @type {Record<string, string>} */ ({
    open: 'Move the deadline',
    sealed: 'Move the hour',
  });
  const label = labels[event.qualifier?.phase ?? ''];
  return qualifyingPanel(
    event,
    undefined,
    label &&
      h(
        'div',
        { class: 'row' },
        button(label, () => askToMove(admin, label), 'small', { 'data-key': 'window' }),
      ),
    event.paused &&
      h('p', { class: 'muted' }, 'Play is paused. If you did not pause it, the log says why.'),
  );
}

/** @type {(admin: TournamentAdmin, entrant: Entrant) => Promise<void>} */
export async function showTries(admin, { id, name }) {
  /** @type {{items: (Run & {cave: number})[]}} */
  const { items } = await adminApi.get(admin.path(`admin/tries/${id}`));
  const rows = items.map((each) => {
    const known = 'time_ms' in each || 'diamonds' in each;
    const text = h('p', {}, `It no longer counts, and ${name} may play that cave once more.`);
    const giveBack = () => admin.act('replay', { game: each.game }).then(() => opened.close());
    return h(
      'li',
      {},
      h('span', {}, `Try ${each.game}, cave ${each.cave}`),
      known && h('b', {}, runResult(each)),
      button(
        'Give it back',
        () => confirm(`Give back try ${each.game}?`, 'Confirm', giveBack, text),
        'small',
      ),
    );
  });
  const opened = dialog(
    `The tries of ${name}`,
    rows.length > 0
      ? h('ol', { class: 'stack tight event-tries' }, rows)
      : h('p', { class: 'muted' }, 'None yet.'),
  );
}
