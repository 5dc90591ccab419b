/** The open games and the bracket, undelayed, with the referee's controls. */
import { badge, button, notice, panel } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { adminApi } from '../../session/admin.js';
import { route } from '../../session/router.js';
import { isCup, lineUp } from '../../session/tournament/heats.js';
import { isQualifying, nameOf } from '../../session/tournament/state.js';
import { createDraw, downloads, highlightsButton } from '../../widgets/tournament/parts.js';
import { podium } from '../../widgets/tournament/standings.js';
import { showRulings } from './rulings.js';
import { watchUndelayed } from './watch_dialog.js';
import { windowPanel } from './window.js';

/** @import { Game } from '../../session/tournament/state.js' */
/** @import { TournamentAdmin, Event, Tab } from './tournament_admin.js' */

/** @type {(event: Event, game: Game) => HTMLElement} */
function status(event, { players, paused, state }) {
  const absent = players.filter((id) => !event.present.includes(id));
  if (paused || event.paused) return badge('Paused', 'amber');
  if (absent.length === 0)
    return state === 'playing' ? badge('Playing', 'good') : badge('Starting');
  if (players.length > 2 && absent.length > 1) return badge(`${absent.length} away`, 'bad');
  return badge(absent.length === 2 ? 'Both away' : `${nameOf(event, absent[0])} away`, 'bad');
}

/** @type {(admin: TournamentAdmin, game: Game, signal: AbortSignal) => HTMLElement} */
function gameRow(admin, game, signal) {
  const { event } = admin;
  const { game: number, match, paused } = game;
  /** @param {string} what */
  const key = (what) => ({ 'data-key': `${what} ${number}` });
  const toggle = () => admin.act(paused ? 'resume' : 'pause', { game: number });
  return h(
    'li',
    { class: 'organise-row organise-game' },
    h('span', { class: 'muted organise-seed', title: 'Match' }, match),
    h('b', {}, lineUp(game.players.map((id) => nameOf(event, id)))),
    status(event, game),
    h(
      'div',
      { class: 'row tight' },
      event.settings.delay_s > 0
        ? button('Watch', () => watchUndelayed(admin, game, signal), 'small', key('watch'))
        : button('Watch', route(['tournament-watch', event.id, number]), 'small', {
            target: '_blank',
            ...key('watch'),
          }),
      button(paused ? 'Resume' : 'Pause', toggle, 'small', key('pause')),
      button('Rule…', () => showRulings(admin, match), 'small', key('rule')),
    ),
  );
}

/** @type {(admin: TournamentAdmin, signal: AbortSignal) => import('../../lib/dom.js').Child} */
function overview(admin, signal) {
  const { event } = admin;
  if (event.called_off)
    return notice('Called off', 'Give it a new start in Settings to bring it back.');
  if (event.state === 'signup') {
    return notice('Not started', 'The games and the bracket appear here once it has started.');
  }
  if (isQualifying(event)) return windowPanel(admin);
  if (event.state === 'finished') {
    const files = h('div', { class: 'row' }, downloads(event, adminApi), highlightsButton(event));
    return panel('Finished', podium(event), files);
  }
  const done = event.matches.filter(({ state }) => state === 'done').length;
  const note = event.paused
    ? 'Play is paused. If you did not pause it, the log says why.'
    : 'Choose any match below to correct or undo its result.';
  return panel(
    `${done} of ${event.matches.length} ${isCup(event) ? 'heats' : 'matches'} decided`,
    event.games.length > 0 &&
      h(
        'ul',
        { class: 'cards organise-games' },
        event.games.map((game) => gameRow(admin, game, signal)),
      ),
    h('p', { class: 'muted' }, note),
  );
}

/** @type {(admin: TournamentAdmin, signal: AbortSignal) => Tab} */
export function refereeTab(admin, signal) {
  const top = h('div');
  const showOverview = renderer(top, () => overview(admin, signal));
  const draw = createDraw(({ id }) => showRulings(admin, id));
  return {
    element: h('div', { class: 'stack' }, top, draw.element),
    update() {
      showOverview(admin.event);
      draw.show(admin.event);
    },
  };
}
