/** A referee's rulings. Each is confirmed, and may be given a reason for the log. */
import { matchCard } from '../../tournament/match_card.js';
import { isElimination, matchOf, nameOf } from '../../tournament/state.js';
import { roundName } from '../../tournament/words.js';
import { button, dialog, field } from '../../ui/components.js';
import { h } from '../../ui/dom.js';
import { confirm } from './forms.js';

/** @import { Match } from '../../tournament/state.js' */
/** @import { Desk, Event } from './desk.js' */

/** @typedef {[label: string, effect: string, action: string, body: object]} Ruling */

const MAX_REASON_LENGTH = 200;

/** @type {(desk: Desk, ...ruling: Ruling) => void} */
export function askForRuling(desk, label, effect, action, body) {
  const reason = h('input', { maxlength: MAX_REASON_LENGTH });
  confirm(
    `${label}?`,
    'Confirm',
    () => desk.act(action, { ...body, reason: reason.value }),
    h('p', {}, effect),
    field('Reason, for the public log (optional)', reason),
  );
}

/** @type {(event: Event, match: Match) => Ruling[]} Those that make sense as the match stands. */
function rulingsFor(event, { id: match, players, state, winner, games, how }) {
  const entrants = players.filter((id) => id !== null && id > 0);
  if (entrants.length < 2 || how === 'unneeded') return [];
  const done = state === 'done';
  const knockOn = isElimination(event) ? ' Later matches that depended on it are cleared.' : '';
  const game = (event.games.find((open) => open.match === match) ?? games.at(-1))?.game;
  const setResult = `This becomes the result of the match.${knockOn}`;

  /** @type {Ruling[]} */
  const rulings = [];
  if (game) {
    const effect = `The match’s latest game is played again with a new seed.${done ? knockOn : ''}`;
    rulings.push(['Replay the game', effect, 'replay', { game }]);
  }
  for (const entrant of entrants.filter((id) => id !== winner)) {
    const name = nameOf(event, entrant);
    rulings.push(
      done
        ? [`Correct: ${name} won`, setResult, 'correct', { match, winner: entrant }]
        : [`${name} forfeits`, `${name} loses this match.`, 'forfeit', { match, entrant }],
    );
  }
  if (!isElimination(event)) {
    rulings.push(['Call it a draw', setResult, 'correct', { match, winner: null }]);
  }
  if (done || games.length > 0) {
    rulings.push([
      'Undo the match',
      `It is played again from the start.${knockOn}`,
      'undo',
      { match },
    ]);
  }
  return rulings;
}

/** @type {(desk: Desk, id: number) => void} */
export function showRulings(desk, id) {
  const { event } = desk;
  const match = matchOf(event, id);
  if (!match) return;
  const buttons = rulingsFor(event, match).map((ruling) =>
    button(ruling[0], () => {
      opened.close();
      askForRuling(desk, ...ruling);
    }),
  );
  const opened = dialog(
    `${roundName(event, match)}: match ${id}`,
    matchCard(event, match),
    buttons.length > 0
      ? h('div', { class: 'stack tight' }, buttons)
      : h('p', { class: 'muted' }, 'There is nothing to rule on here.'),
  );
}
