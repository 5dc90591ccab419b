/** One game of a cup's heat: who is still awaited, and the points after it. */
import { playerColor } from '../../engine/render/player_colors.js';
import { countdown } from '../../lib/countdown.js';
import { h } from '../../lib/dom.js';
import { ordinal, plural } from '../../lib/format.js';
import { playedAs, seatOf } from '../../session/documents.js';
import { route } from '../../session/router.js';
import { gameOfHeat, heatName, pointsFor, stakes } from '../../session/tournament/heats.js';
import { results, verdict } from './multiplayer.js';
import { choice, choices, roomPanel } from './panel.js';

/** @import { TournamentMatch } from '../../session/documents.js' */
/** @import { HeatProgress } from '../../session/tournament/heats.js' */
/** @import { Situation } from './flows.js' */

/** @type {(match: TournamentMatch, heat: HeatProgress) => HTMLElement} */
const caption = (match, heat) =>
  h(
    'p',
    {},
    h('b', {}, `${heatName(match, heat.position)} · ${gameOfHeat(heat)}`),
    h('br'),
    h('span', { class: 'muted' }, stakes(match.side, heat)),
  );

/** @type {(now: Situation, match: TournamentMatch, heat: HeatProgress) => HTMLElement} */
function waitingPanel({ room, stage }, match, heat) {
  const racers = room.seats.filter(({ seat }) => !heat.excused?.includes(seat));
  const absent = racers.filter(({ ready }) => !ready).length;
  const rows = racers.map(({ seat, name, ready }) =>
    h(
      'li',
      { class: !ready && 'away', style: { '--seat': playerColor(seat) } },
      h('bdi', { class: 'clip' }, name),
      ready ? heat.game > 1 && h('b', {}, heat.points[seat]) : 'awaited',
    ),
  );
  const endsMs = room.phase_ends_ms;
  return roomPanel(
    absent ? `Waiting for ${plural(absent, 'racer')}` : 'Get ready',
    '',
    caption(match, heat),
    h('ul', { class: 'heat-seats' }, rows),
    endsMs !== null &&
      h(
        'p',
        { class: 'muted' },
        'It starts without them in ',
        countdown(endsMs - stage.view.timeMs),
      ),
  );
}

/** @type {(now: Situation, match: TournamentMatch, heat: HeatProgress) => HTMLElement} */
function resultPanel(now, match, heat) {
  const own = now.standings.find(({ seat }) => seat === playedAs(now.room, now.seat));
  const won = own ? pointsFor(heat.size, own.rank) : 0;
  const { title, tone } = verdict(now);
  return roomPanel(
    own && own.rank > 1 ? `You came ${ordinal(own.rank)}` : title,
    `${tone} late`,
    results(now),
    own && h('p', {}, `+${won}: you have ${plural(heat.points[own.seat] + won, 'point')}.`),
    caption(match, heat),
    choices(choice('Back to the cup', route(['tournament', match.id]), 'primary')),
  );
}

/** @type {(now: Situation, match: TournamentMatch, heat: HeatProgress) => HTMLElement | null} */
export function heatPanel(now, match, heat) {
  const { room, seat } = now;
  if (room.phase === 'result') return resultPanel(now, match, heat);
  if (room.paused) return roomPanel('Paused by the referee', '', caption(match, heat));
  if (room.phase === 'lobby') return waitingPanel(now, match, heat);
  if (seatOf(room, seat)?.board !== null) return null;
  return roomPanel(
    'This game began without you',
    'low',
    h('p', {}, 'Stay, and you are called to your next one.'),
  );
}
