/** A tournament's lost games, for its audience to try, and their best attempts, for its casters. */
import { badge, button, panel } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { isolate, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { onAbort, poll } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { QUESTION, figure, verdictOf } from './words.js';

/** @import { Tournament } from '../../session/tournament/state.js' */
/** @import { Attempt, Winner } from './words.js' */

/** @typedef {{match: string, cave_name: string, name: string, winner: Winner, saves: number}} LostGame */

const CASTER_POLL_MS = 3000;
/** A whole audience hears of a result at once, so each page waits its own while before it asks. */
const [LEAST_WAIT_MS, SPREAD_MS] = [1000, 9000];

/** @param {LostGame} game */
const gameCard = ({ match, name, winner, cave_name: cave, saves }) =>
  h(
    'a',
    { class: 'card rescue-card', href: route(['rescue', match]) },
    h('b', { class: 'clip' }, icon('retry'), `Take over from ${isolate(name)}`),
    h('span', { class: 'muted clip' }, `Lost to ${isolate(winner.name)} in ${isolate(cave)}`),
    saves ? badge(plural(saves, 'save'), 'good') : badge('Not saved yet', 'amber'),
  );

/** @type {(id: string, signal: AbortSignal) => {element: HTMLElement, show: (tournament: Tournament, hidden: boolean) => void}} */
export function createLostGames(id, signal) {
  const element = h('div', { class: 'event-slot' });
  const draw = renderer(
    element,
    (/** @type {LostGame[]} */ list) =>
      list.length > 0 && panel(QUESTION, h('div', { class: 'rescue-cards' }, list.map(gameCard))),
  );
  /** @type {LostGame[]} */
  let games = [];
  let [known, timer, isHidden] = [0, 0, false];
  async function load() {
    timer = 0;
    // After a failure the list stays as it was, until the next result.
    games = (await api.get(apiPath(id, 'rescues')).catch(() => ({ games }))).games;
    draw(isHidden ? [] : games);
  }
  onAbort(signal, () => clearTimeout(timer));
  let isFirst = true;
  return {
    element,
    show({ matches }, hidden) {
      const played = matches.reduce((sum, match) => sum + match.games.length, 0);
      isHidden = hidden;
      draw(hidden ? [] : games);
      if (played !== known && !timer) {
        timer = setTimeout(load, isFirst ? 0 : LEAST_WAIT_MS + Math.random() * SPREAD_MS);
      }
      known = played;
      isFirst &&= matches.length === 0;
    },
  };
}

/** @type {(id: string, signal: AbortSignal, putOnAir: (attempt: Attempt) => unknown) => HTMLElement} */
export function bestAttemptsPanel(id, signal, putOnAir) {
  /** @param {Attempt} attempt */
  const line = (attempt) =>
    h(
      'li',
      {},
      h(
        'a',
        { href: route(['rescue', attempt.match, attempt.player]), target: '_blank' },
        `${verdictOf(attempt)}: ${figure(attempt.mode, attempt)}`,
      ),
      button('Put on air', () => putOnAir(attempt), 'small', {
        'data-key': `${attempt.match} ${attempt.player}`,
      }),
    );
  const list = h('div');
  const draw = renderer(list, (/** @type {Attempt[]} */ attempts) =>
    attempts.length
      ? h('ol', { class: 'rescue-cues' }, attempts.map(line))
      : h('p', { class: 'muted' }, 'When viewers try a lost game, their best attempts come here.'),
  );
  void poll(signal, CASTER_POLL_MS, () =>
    api.get(apiPath(id, 'rescues')).then(
      ({ attempts }) => draw(attempts),
      () => {}, // The monitor of the stream shows when the server cannot be reached.
    ),
  );
  return panel(QUESTION, list);
}
