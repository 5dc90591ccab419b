/** A cup's heats: one as a card, a round of them for a page, and some for an overlay. */
import { button } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { entrantOf } from '../../session/tournament/state.js';
import { ENDINGS } from '../../session/tournament/words.js';

/** @import { Heat } from '../../session/tournament/heats.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */
/** @import { CardOptions } from './match_card.js' */

const OVERLAY_HEATS = 8;

/** @param {Tournament} tournament */
const heatsOf = ({ matches }) => /** @type {Heat[]} */ (matches);

/** @param {Heat} heat */
const titleOf = ({ side, position }) =>
  side === 'final' ? 'The final' : `${side === 'losers' ? 'Lower heat' : 'Heat'} ${position + 1}`;

/** @type {(heat: Heat, place: number) => string} */
function fateOf({ state, advance, onward, side }, place) {
  if (state !== 'done') return '';
  if (place < advance) return 'through';
  return onward[place] || side === 'final' ? 'drops' : 'out';
}

/** @type {(tournament: Tournament, heat: Heat, place: number, own?: number | null) => HTMLElement} */
function placeRow(tournament, heat, place, own) {
  const entrant = entrantOf(tournament, heat.order[place]);
  const cut = place === heat.advance && 'cut';
  if (!entrant) return h('span', { class: `heat-row empty ${cut || ''}` }, h('small'), '· · ·');
  const raced = heat.state === 'done' || heat.points.some(Boolean);
  const left = entrant.disqualified || heat.forfeited.includes(entrant.id);
  const classes = [fateOf(heat, place), cut, left && 'left', entrant.id === own && 'own'];
  return h(
    'span',
    { class: `heat-row ${classes.filter(Boolean).join(' ')}` },
    h('small', {}, raced ? place + 1 : ''),
    h('span', { class: 'clip', dir: 'auto' }, entrant.name),
    h('b', {}, ' ', raced ? heat.points[heat.players.indexOf(entrant.id)] : '', ' '),
  );
}

/** @param {Heat} heat */
function noteOn({ state, how, games, game_count: count }) {
  if (state === 'done') return ENDINGS[how ?? ''] ?? 'Points';
  const progress = `${Math.min(games.length + 1, count)} of ${count}`;
  if (state === 'playing') return count > 1 ? `Live · ${progress}` : 'Live';
  return plural(count, 'game');
}

/** @type {(tournament: Tournament, heat: Heat, options?: CardOptions) => HTMLElement} */
export function heatCard(tournament, heat, { own, onSelect } = {}) {
  const action = onSelect && { type: 'button', onclick: () => onSelect(heat) };
  return h(
    onSelect ? 'button' : 'div',
    { class: `heat-card ${heat.state} ${heat.side}`, 'data-key': `match ${heat.id}`, ...action },
    h('span', { class: 'heat-title' }, h('b', {}, titleOf(heat)), h('small', {}, noteOn(heat))),
    heat.order.map((_, place) => placeRow(tournament, heat, place, own)),
  );
}

/** @type {(heats: Heat[]) => number} The earliest that is not over. */
const currentRound = (heats) =>
  (heats.find(({ state }) => state !== 'done') ?? heats[heats.length - 1]).round;

/** @type {(heats: Heat[], own?: number | null) => Heat[]} A player's own comes first. */
const ownFirst = (heats, own) =>
  [...heats].sort((a, b) => +b.players.includes(own ?? 0) - +a.players.includes(own ?? 0));

/** @param {Heat[]} heats Those of one side, in one round. */
function sideHeading([{ side, onward }]) {
  if (side === 'final') return null;
  const fate = onward.at(-1) ? 'drops to a lower heat' : 'is out';
  const name =
    side === 'losers' ? 'Lower heats' : onward.at(-1) ? 'Upper heats' : 'Knock-out heats';
  return h('div', {}, h('h3', {}, name), h('p', { class: 'muted' }, `The slower half ${fate}.`));
}

/** One round at a time, under a button for each. It follows play until one is chosen. */
export function createHeatBoard() {
  const element = h('div', { class: 'stack' });
  /** @type {number | undefined} */
  let chosen;

  /** @type {(tournament: Tournament, options: CardOptions) => void} */
  function show(tournament, options) {
    const heats = heatsOf(tournament);
    const shown = chosen ?? currentRound(heats);
    const last = heats[heats.length - 1].round;
    const steps = Array.from({ length: last }, (_, index) => {
      const round = index + 1;
      const live = heats.some((heat) => heat.round === round && heat.state === 'playing');
      const choose = () => {
        chosen = round;
        show(tournament, options);
      };
      return button(
        round === last ? [icon('crown'), 'Final'] : String(round),
        choose,
        round === shown ? 'small primary' : 'small',
        {
          'aria-label': round === last ? 'The final' : `Round ${round}`,
          'aria-pressed': String(round === shown),
          'data-key': `round ${round}`,
          'data-live': live,
        },
      );
    });
    const sides = ['winners', 'losers', 'final']
      .map((side) => heats.filter((heat) => heat.round === shown && heat.side === side))
      .filter(({ length }) => length > 0);
    fill(
      element,
      last > 1 &&
        h('div', { class: 'row tight heat-rounds' }, h('span', { class: 'label' }, 'Round'), steps),
      sides.map((side) => [
        sideHeading(side),
        h(
          'div',
          { class: 'cards heat-cards' },
          ownFirst(side, options.own).map((heat) => heatCard(tournament, heat, options)),
        ),
      ]),
    );
  }
  return { element, show };
}

/** @type {(tournament: Tournament, turn: number) => HTMLElement} A page of the current round. */
export function heatsOnAir(tournament, turn) {
  const all = heatsOf(tournament);
  const current = all.length > 0 && currentRound(all);
  const heats = all.filter(({ round }) => round === current);
  const first = (turn % Math.ceil(heats.length / OVERLAY_HEATS)) * OVERLAY_HEATS;
  const page = heats.slice(first, first + OVERLAY_HEATS);
  return h(
    'div',
    { class: 'heats-on-air', 'data-rows': page.length > OVERLAY_HEATS / 2 ? 2 : 1 },
    page.map((heat) => heatCard(tournament, heat)),
  );
}
