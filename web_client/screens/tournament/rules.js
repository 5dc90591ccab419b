/** The rules that apply to one tournament. docs/reference/tournaments.md has them all. */
import { panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { route } from '../../session/router.js';
import { plural } from '../../lib/format.js';
import { isCup } from '../../session/tournament/heats.js';
import { isElimination, isPremiere } from '../../session/tournament/state.js';
import { cupRules } from './cup_rules.js';

/** @import { Tournament } from '../../session/tournament/state.js' */

const NAMED_CAVES = 8;

const GAMES = {
  race: 'Each player has a copy of the same cave, and the first to reach the exit wins.',
  versus: 'Both players dig in one cave, and the one with more diamonds wins.',
};

const BRACKET_BYES = 'Byes go to the best seeds.';
/** @type {Record<string, string>} */
const PAIRINGS = {
  premiere: '',
  groups:
    'Everyone in a group meets, for 2 points a win and 1 a draw. The best of each group go on to a bracket, where one lost match puts you out.',
  single: `One lost match puts you out. ${BRACKET_BYES}`,
  double: `Two lost matches put you out. If the winner of the losers’ side takes the grand final, a second one decides. ${BRACKET_BYES}`,
  round_robin: 'Everyone meets everyone. In an odd field, each player has a round off.',
  swiss:
    'You meet someone on similar points, and nobody twice if that can be avoided. A bye is worth a win, and goes to the lowest-placed player who has had fewest.',
};

/** @type {(entry: Tournament['settings']['caves'][number]) => HTMLElement | string} */
function poolEntry({ set, cave, name }) {
  const label = name || `Cave ${cave}`;
  if (!cave || set === 'fresh') return label;
  return h('a', { href: route(['cave', set, cave]) }, label);
}

/** @param {Tournament} tournament */
function cavePool({ settings: { caves, level } }) {
  const names = caves.slice(0, NAMED_CAVES).map(poolEntry);
  if (caves.length > NAMED_CAVES) names.push(`${caves.length - NAMED_CAVES} more`);
  return [
    names.map((name) => [name, ', ']),
    `at difficulty ${level}. A game’s seed is drawn at its countdown.`,
  ];
}

/** @param {Tournament} tournament */
function windowRules(tournament) {
  const {
    qualifier_caves: caves,
    qualifier_tries: tries,
    qualifier_cut: cut,
  } = tournament.settings;
  const allowed = tries ? plural(tries, 'try', 'tries') : 'as many tries as you like';
  return {
    ...(isPremiere(tournament)
      ? {
          Premiere: `You play ${plural(caves, 'cave')} once, at any time in the window. Every run stays secret until the hour, and is then shown beside the others.`,
        }
      : {
          Qualifier: `You have ${allowed} at each cave. The table sets the seeds${cut ? `, and the best ${cut} go on` : ''}.`,
        }),
    Times:
      'Most caves cleared wins, then the lowest total time, then most diamonds in the other caves, then whoever played first.',
    Tries:
      'A try is one life, and is used once you see the cave. If you reload or your connection drops, the clock runs on and you have 60 seconds to return.',
  };
}

/** @param {Tournament} tournament */
function matchRules(tournament) {
  const { format, mode, best_of: bestOf, no_show_s: waitS, delay_s: delayS } = tournament.settings;
  const knockOut = isElimination(tournament);
  const tieBreak =
    format === 'swiss' ? 'opponents’ points' : 'points won against those on equal points';
  const level = knockOut
    ? 'up to two more are played, and then the better seed wins'
    : 'it is a draw';
  const lengths = tournament.settings.best_of_last;
  return {
    Games: `${GAMES[mode]} A tied game counts for neither.`,
    Pairing: PAIRINGS[format],
    Ties: `If a match is level after ${lengths.length ? 'all its games' : plural(bestOf, 'game')}, ${level}.`,
    Length:
      lengths.length > 0 &&
      `Counting back from the last round, matches are best of ${lengths.join(', then ')}, and before that best of ${bestOf}.`,
    Table:
      !knockOut &&
      `A win is 2 points and a draw 1. Then come ${tieBreak}, games won less games lost, and seed.`,
    'No-shows': `You lose the match unless you arrive within ${waitS} seconds of being called. If neither player does, ${knockOut ? 'the better seed goes on' : 'both lose'}.`,
    'Late entry':
      tournament.settings.late_entry &&
      format === 'swiss' &&
      'You may join until more than half of the rounds are paired, and start with no points.',
    Connection: 'If yours drops, the game runs on and you have 60 seconds to return.',
    Caves: cavePool(tournament),
    Delay: delayS > 0 && `Spectators see everything ${delayS} seconds late.`,
  };
}

/** @param {Tournament} tournament */
export function rulesPanel(tournament) {
  const { starts_at: startsAt, min_players: fewest } = tournament.settings;
  /** @type {Record<string, import('../../lib/dom.js').Child>} */
  const rules = {
    Start:
      startsAt && `It starts by itself, and is called off if fewer than ${fewest} players come.`,
    ...(tournament.settings.qualifier_s > 0 && windowRules(tournament)),
    ...(!isPremiere(tournament) && matchRules(tournament)),
    ...(isCup(tournament) && { ...cupRules(tournament.settings), Table: '', Length: '' }),
  };
  const items = Object.entries(rules).map(
    ([name, text]) => text && h('div', {}, h('dt', { class: 'label' }, name), h('dd', {}, text)),
  );
  return panel('Rules', h('dl', { class: 'stack event-rules' }, items));
}
