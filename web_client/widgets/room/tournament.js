/** A tournament's game. It starts by itself, and its referee may pause it. */
import { countdown } from '../../lib/countdown.js';
import { h } from '../../lib/dom.js';
import { isolate } from '../../lib/format.js';
import { route } from '../../session/router.js';
import { heatPanel } from './heat.js';
import { results, verdict } from './multiplayer.js';
import { choice, choices, roomPanel } from './panel.js';

/** @import { Flow, Situation } from './flows.js' */

/** @type {(now: Situation, winner?: number) => HTMLElement} With this game's `winner` counted. */
function matchScore({ room: { seats, tournament } }, winner) {
  const [first, second] = seats.map(({ name }) => isolate(name));
  const score = tournament?.wins.map((wins, seat) => wins + Number(seat === winner)).join('–');
  return h(
    'p',
    {},
    h('b', {}, `${first} ${score} ${second}`),
    h('br'),
    h('span', { class: 'muted' }, `${tournament?.name} · best of ${tournament?.best_of}`),
  );
}

/** @param {Situation} now */
function waitingPanel(now) {
  const { seats, phase_ends_ms: endsMs } = now.room;
  const absent = seats.filter(({ ready }) => !ready).map(({ name }) => name);
  return roomPanel(
    absent.length ? `Waiting for ${absent.join(' and ')}` : 'Get ready',
    '',
    matchScore(now),
    h('div', { class: 'room-dots' }),
    endsMs !== null &&
      h('p', { class: 'muted' }, 'No-show in ', countdown(endsMs - now.stage.view.timeMs)),
  );
}

/** @param {Situation} now */
function resultPanel(now) {
  const { room, standings } = now;
  const { title, tone } = verdict(now);
  const winners = standings.filter(({ rank }) => rank === 1);
  const home = route(['tournament', room.tournament?.id ?? '']);
  return roomPanel(
    title,
    `${tone} late`,
    results(now),
    matchScore(now, winners.length === 1 ? winners[0].seat : undefined),
    choices(choice('Back to the tournament', home, 'primary')),
  );
}

/** @type {Flow} */
export const tournament = {
  panel(now) {
    const { phase, paused, tournament: match } = now.room;
    if (match?.heat) return heatPanel(now, match, match.heat);
    if (phase === 'result') return resultPanel(now);
    if (paused) return roomPanel('Paused by the referee', '', matchScore(now));
    return phase === 'lobby' ? waitingPanel(now) : null;
  },
};
