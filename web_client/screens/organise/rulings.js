/** A referee's rulings. Each lists its consequences before it is confirmed, and may be given a reason for the log. */
import { button, dialog, field } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { ordinal } from '../../lib/format.js';
import { limitLetters } from '../../lib/letters.js';
import { adminApi } from '../../session/admin.js';
import { asHeat, heatName } from '../../session/tournament/heats.js';
import { matchOf, nameOf } from '../../session/tournament/state.js';
import { roundName } from '../../session/tournament/words.js';
import { matchCard } from '../../widgets/tournament/match_card.js';
import { describeConsequences } from './consequences.js';
import { confirm } from '../../lib/forms.js';
import { askForOrder, heatRulings } from './heat_rulings.js';

/** @import { Match } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin, Event } from './tournament_admin.js' */

/** @typedef {[label: string, effect: string, action: string, body: object]} Ruling */

export const MAX_REASON_LENGTH = 200;

/** @type {(admin: TournamentAdmin, ...ruling: Ruling) => Promise<void>} */
export async function askForRuling(admin, label, effect, action, body) {
  const reason = limitLetters(h('input'), MAX_REASON_LENGTH);
  const list = h('ul', {
    class: 'organise-consequences',
    tabindex: 0,
    'aria-label': 'Consequences',
  });
  let shown = '';

  /** Resolves with whether the list has changed. */
  async function look() {
    const answer = await adminApi.post(admin.path('preview'), { ruling: action, ...body });
    await admin.refresh();
    const lines = describeConsequences(admin.event, answer);
    fill(
      list,
      lines.map(({ text, loses }) => h('li', { class: loses && 'loses' }, text)),
    );
    const before = shown;
    shown = JSON.stringify(lines);
    return shown !== before;
  }

  async function rule() {
    if (await look()) throw new Error('Play has moved on. Read the list again, then confirm.');
    await admin.act(action, { ...body, reason: reason.value });
  }

  await look();
  const why = field('Reason, for the public log (optional)', reason);
  confirm(`${label}?`, 'Confirm', rule, h('p', {}, effect), list, why);
}

/** @type {(event: Event, match: Match) => Ruling[]} */
function replaysFor(event, { id, games }) {
  const effect = 'It is played again on the same cave, with a new seed.';
  const open = event.games.find(({ match }) => match === id);
  const alone = games.length + Number(Boolean(open)) === 1;
  /** @type {(label: string, game: number) => Ruling} */
  const replay = (label, game) => [alone ? 'Replay the game' : label, effect, 'replay', { game }];
  const finished = games.map(({ game }, index) =>
    replay(`Replay the ${ordinal(index + 1)} game`, game),
  );
  return open ? [...finished, replay('Replay the open game', open.game)] : finished;
}

/** @type {(event: Event, match: Match) => Ruling[]} Those that make sense as the match stands. */
function rulingsFor(event, whole) {
  const { id: match, players, state, winner, games, how } = whole;
  const heat = asHeat(whole);
  if (heat)
    return players.every(Boolean) ? [...replaysFor(event, whole), ...heatRulings(event, heat)] : [];
  const entrants = players.filter((id) => id !== null && id > 0);
  if (entrants.length < 2 || how === 'unneeded') return [];
  const done = state === 'done';
  const setResult = 'This becomes the result of the match.';
  const rulings = replaysFor(event, whole);
  for (const entrant of entrants.filter((id) => id !== winner)) {
    const name = nameOf(event, entrant);
    rulings.push(
      done
        ? [`Correct: ${name} won`, setResult, 'correct', { match, winner: entrant }]
        : [`${name} forfeits`, `${name} loses this match.`, 'forfeit', { match, entrant }],
    );
  }
  if (whole.side === 'table') {
    rulings.push(['Call it a draw', setResult, 'correct', { match, winner: null }]);
  }
  if (done || games.length > 0) {
    rulings.push(['Undo the match', 'It is played again from the start.', 'undo', { match }]);
  }
  return rulings;
}

/** @type {(admin: TournamentAdmin, id: number) => void} */
export function showRulings(admin, id) {
  const { event } = admin;
  const match = matchOf(event, id);
  if (!match) return;
  const buttons = rulingsFor(event, match).map((ruling) =>
    button(ruling[0], () => askForRuling(admin, ...ruling).then(() => opened.close())),
  );
  const heat = asHeat(match);
  if (heat && buttons.length > 0) {
    /** @param {Ruling} ruling */
    const ask = (...ruling) => askForRuling(admin, ...ruling).then(() => opened.close());
    buttons.unshift(button('Correct the order', () => askForOrder(event, heat, ask)));
  }
  const opened = dialog(
    heat ? heatName(heat, heat.position) : `${roundName(event, match)}: match ${id}`,
    matchCard(event, match),
    buttons.length > 0
      ? h('div', { class: 'stack tight' }, buttons)
      : h('p', { class: 'muted' }, 'There is nothing to rule on here.'),
  );
}
