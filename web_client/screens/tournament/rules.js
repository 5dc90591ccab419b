/** The rules that apply to one tournament. docs/tournament-api.md has them all. */
import { panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { route } from '../../session/router.js';
import { plural } from '../../lib/format.js';
import { isElimination } from '../../session/tournament/state.js';

/** @import { Tournament } from '../../session/tournament/state.js' */

const NAMED_CAVES = 8;

const GAMES = {
  race: 'Each player has a copy of the same cave, and the first to reach the exit wins.',
  versus: 'Both players dig in one cave, and the one with more diamonds wins.',
};

const BRACKET_BYES = 'Byes go to the best seeds.';
const PAIRINGS = {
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
export function rulesPanel(tournament) {
  const { format, mode, best_of: bestOf, no_show_s: waitS, delay_s: delayS } = tournament.settings;
  const knockOut = isElimination(tournament);
  const tieBreak =
    format === 'swiss' ? 'opponents’ points' : 'points won against those on equal points';
  const level = knockOut
    ? 'up to two more are played, and then the better seed wins'
    : 'it is a draw';
  const rules = {
    Games: `${GAMES[mode]} A tied game counts for neither.`,
    Pairing: PAIRINGS[format],
    Ties: `If a match is level after ${plural(bestOf, 'game')}, ${level}.`,
    Table:
      !knockOut &&
      `A win is 2 points and a draw 1. Then come ${tieBreak}, games won less games lost, and seed.`,
    'No-shows': `You lose the match unless you arrive within ${waitS} seconds of being called. If neither player does, ${knockOut ? 'the better seed goes on' : 'both lose'}.`,
    Connection: 'If yours drops, the game runs on and you have 60 seconds to return.',
    Caves: cavePool(tournament),
    Delay: delayS > 0 && `Spectators see everything ${delayS} seconds late.`,
  };
  const items = Object.entries(rules).map(
    ([name, text]) => text && h('div', {}, h('dt', { class: 'label' }, name), h('dd', {}, text)),
  );
  return panel('Rules', h('dl', { class: 'stack event-rules' }, items));
}
