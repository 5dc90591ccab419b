/** What is particular to rulings on a cup's heats. */
import { button, dialog } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { listNames, ordinal } from '../../lib/format.js';
import { heatName } from '../../session/tournament/heats.js';
import { nameOf } from '../../session/tournament/state.js';

/** @import { Heat } from '../../session/tournament/heats.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */
/** @import { Consequence } from './consequences.js' */
/** @import { Ruling } from './rulings.js' */

/** @type {(event: Tournament, heat: Heat) => Ruling[]} But for replays and the order. */
export function heatRulings(event, { id: match, players, state, games, forfeited }) {
  const racing = players.filter((id) => state !== 'done' && id && !forfeited.includes(id));
  /** @type {Ruling[]} */
  const rulings = racing.map((entrant) => {
    const name = nameOf(event, entrant);
    const effect = `${name} comes last in this heat, which goes on without them.`;
    return [`${name} forfeits`, effect, 'forfeit', { match, entrant }];
  });
  if (state === 'done' || games.length + forfeited.length > 0) {
    rulings.push(['Undo the heat', 'It is raced again from the start.', 'undo', { match }]);
  }
  return rulings;
}

/** @type {(event: Tournament, heat: Heat, ask: (...ruling: Ruling) => Promise<void>) => void} */
export function askForOrder(event, heat, ask) {
  const order = [...heat.order];
  const list = h('ol', { class: 'heat-order' });
  /** @type {(place: number, way: number) => HTMLElement} */
  function mover(place, way) {
    const swap = () => {
      [order[place], order[place + way]] = [order[place + way], order[place]];
      draw();
    };
    return button(way < 0 ? '▲' : '▼', swap, 'quiet square', {
      'aria-label': `Move ${nameOf(event, order[place])} ${way < 0 ? 'up' : 'down'}`,
      'data-key': `${order[place]} ${way}`,
      disabled: order[place + way] === undefined,
    });
  }
  /** @type {(id: number | null, place: number) => HTMLElement} */
  const row = (id, place) =>
    h(
      'li',
      { class: place >= heat.advance && 'muted' },
      ordinal(place + 1),
      h('bdi', { class: 'clip' }, nameOf(event, id)),
      mover(place, -1),
      mover(place, 1),
    );
  const draw = () => fill(list, order.map(row));
  const effect = 'This becomes the result of the heat. Its games stand as they were played.';
  const preview = () =>
    ask('Correct the order', effect, 'correct', { match: heat.id, order }).then(() =>
      opened.close(),
    );
  draw();
  const opened = dialog('The finishing order', list, button('Preview', preview, 'primary'));
}

/** @type {(event: Tournament, before: Heat, after: Heat) => Consequence} */
export function heatChange(event, before, after) {
  /** @type {(ids: (number | null)[], but?: (number | null)[]) => string} */
  const names = (ids, but = []) =>
    listNames(ids.filter((id) => id && !but.includes(id)).map((id) => nameOf(event, id)));
  const [gone, come] = [names(before.players, after.players), names(after.players, before.players)];
  const loses = after.games.length < before.games.length;
  const effects = [
    loses && (after.games.length ? 'a game is struck out' : 'its games are cleared'),
    before.state === 'done' && after.state !== 'done' && 'it is open again',
    gone && `it loses ${gone}`,
    come && `it gains ${come}`,
    !gone &&
      !come &&
      `the order ${after.state === 'done' ? 'is' : 'so far is'} ${names(after.order)}`,
  ];
  const text = `${heatName(before, before.position)}: ${effects.filter(Boolean).join('; ')}.`;
  return { text, loses };
}
