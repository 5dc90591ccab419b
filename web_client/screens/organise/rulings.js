/** A referee's rulings. Each is confirmed, and may be given a reason for the log. */
import { button, dialog, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { limitLetters } from '../../lib/letters.js';
import { isElimination, matchOf, nameOf } from '../../session/tournament/state.js';
import { roundName } from '../../session/tournament/words.js';
import { matchCard } from '../../widgets/tournament/match_card.js';
import { confirm } from './forms.js';

/** @import { Match } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin, Event } from './tournament_admin.js' */

/** @typedef {[label: string, effect: string, action: string, body: object]} Ruling */

const MAX_REASON_LENGTH = 200;

/** @type {(admin: TournamentAdmin, ...ruling: Ruling) => void} */
export function askForRuling(admin, label, effect, action, body) {
  const reason = limitLetters(h('input'), MAX_REASON_LENGTH);
  confirm(
    `${label}?`,
    'Confirm',
    () => admin.act(action, { ...body, reason: reason.value }),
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

/** @type {(admin: TournamentAdmin, id: number) => void} */
export function showRulings(admin, id) {
  const { event } = admin;
  const match = matchOf(event, id);
  if (!match) return;
  const buttons = rulingsFor(event, match).map((ruling) =>
    button(ruling[0], () => {
      opened.close();
      askForRuling(admin, ...ruling);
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
