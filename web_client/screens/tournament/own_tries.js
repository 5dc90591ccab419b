/** A player's caves in a qualifier or a premiere, each with the way to a try. */
import { badge, button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { ordinal, plural } from '../../lib/format.js';
import { navigate } from '../../session/router.js';
import { isPremiere } from '../../session/tournament/state.js';
import { goToTry } from '../../session/tournament/tries.js';
import { runResult } from '../../widgets/tournament/qualifying.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Position } from '../../session/tournament/positions.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */

/** @type {(tournament: Tournament, position: Position) => import('../../session/tournament/state.js').QualifyingRow | undefined} */
export const ownRow = ({ qualifying }, { entrant }) =>
  qualifying.find((row) => row.entrant === entrant);

/** @type {(tournament: Tournament, position: Position) => HTMLElement} */
function caveList(tournament, position) {
  const { id, qualifier, settings } = tournament;
  const { caves = [], next_cave: next, open } = position.qualifier ?? {};
  const counted = !isPremiere(tournament) && settings.qualifier_tries > 0;
  const items = caves.map(({ tries_used: used, tries_left: left }, index) => {
    const name = qualifier?.caves[index]?.name || `Cave ${index + 1}`;
    const best = ownRow(tournament, position)?.runs[index];
    const play = () => goToTry(id, index + 1, navigate);
    const label = used ? 'Try again' : 'Play';
    const attributes = {
      'data-key': `try ${index}`,
      'aria-label': `${label}: ${name}`,
      disabled: position.paused,
    };
    return h(
      'li',
      {},
      h(
        'span',
        {},
        h('b', {}, name),
        counted && h('small', { class: 'muted' }, ` ${plural(left, 'try', 'tries')} left`),
      ),
      best
        ? h('b', {}, runResult(best))
        : used > 0 && isPremiere(tournament) && badge('Sealed', 'amber'),
      open && left > 0 && button(label, play, next === index + 1 ? 'primary' : '', attributes),
    );
  });
  return h('ol', { class: 'stack tight event-tries' }, items);
}

/** @type {(tournament: Tournament, position: Position) => {title: string, text: string, list: Child}} */
export function ownTries(tournament, position) {
  const { name, paused, qualifier } = position;
  const list = caveList(tournament, position);
  const row = ownRow(tournament, position);
  const rank = row?.runs.some(Boolean) ? `You are ${ordinal(row.rank)}` : '';
  if (paused) return { title: 'Play is paused', text: 'No try can begin just now.', list };
  if (qualifier?.caves.length === 0)
    return { title: `You are in, ${name}`, text: 'The caves are almost ready.', list };
  if (!qualifier?.open)
    return { title: rank || `Thank you, ${name}`, text: 'The window has closed.', list };
  if (!isPremiere(tournament)) {
    const mustTry = tournament.settings.check_in && !position.checked_in;
    const text = mustTry
      ? 'Take at least one try before the window closes, or you are left out.'
      : 'Everyone has the same caves and the same luck. Your best try at each counts.';
    return { title: rank || `Set your time, ${name}`, text, list };
  }
  return qualifier.caves.some(({ tries_left: left }) => left > 0)
    ? {
        title: `One attempt, ${name}`,
        text: 'You get one life in each cave, and the clock does not stop. Play when you are ready.',
        list,
      }
    : { title: 'Your runs are sealed', text: 'Come back at the hour to see how you did.', list };
}
