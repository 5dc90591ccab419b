/** A room of several players: the wait for a game, and its results. */
import { modeOf } from '../../games/modes.js';
import { h } from '../../lib/dom.js';
import { entrantOf, hasFreeSeat, markedName, playedAs, seatOf } from '../../session/documents.js';
import { route } from '../../session/router.js';
import { resultsTable } from '../stage/ranking.js';
import { leave } from './leave.js';
import { choice, choices, roomPanel, savedLine } from './panel.js';
import { chooseCaveButton, invitation, readyButton, seatList, waitingPanel } from './waiting.js';

/** @import { Flow, Situation } from './flows.js' */

/** @type {(now: Situation) => {title: string, tone: string}} */
export function verdict({ room, standings, seat }) {
  const winners = standings.filter(({ rank }) => rank === 1);
  if (modeOf(room).team) {
    return standings.some(({ status }) => status === 'exited')
      ? { title: 'Cleared together!', tone: 'good' }
      : { title: 'The cave won', tone: 'bad' };
  }
  if (winners.length !== 1) return { title: 'A draw', tone: '' };
  return winners[0].seat === playedAs(room, seat)
    ? { title: 'You win!', tone: 'good' }
    : { title: `${markedName(entrantOf(room, winners[0].seat) ?? winners[0])} wins`, tone: '' };
}

/** @param {Situation} now The table, and why the game ended early if it did. */
export function results({ room, standings, seat }) {
  const last = standings.find(({ status }) => status === 'unopposed');
  const others = standings.filter((standing) => standing !== last);
  const who = others.length === 1 ? others[0].name : 'Everyone else';
  return [
    last && h('p', { class: 'muted' }, `${who} left the game.`),
    resultsTable(room, standings, playedAs(room, seat)),
  ];
}

/** @param {Situation} now */
function resultsPanel(now) {
  const { room, seat } = now;
  const { title, tone } = verdict(now);
  const outcome = h('div', { class: 'stack tight' }, results(now), savedLine(room));
  if (!seatOf(room, seat)) {
    const votes = room.seats.filter(({ ready }) => ready).length;
    const offer = hasFreeSeat(room) && choices(choice('Take a seat', route(['play', room.id])));
    const rematch = `${votes} of ${room.seats.length} ready for a rematch`;
    const goesOn = room.seats.length > 1 && h('p', { class: 'muted' }, rematch);
    return roomPanel(title, `${tone} late`, outcome, goesOn, offer);
  }
  const company = h(
    'div',
    { class: 'stack' },
    seatList(now),
    room.seats.length < room.capacity && invitation(now),
  );
  return roomPanel(
    title,
    `${tone} late wide`,
    h('div', { class: 'waiting rematch' }, outcome, company),
    choices(
      readyButton(now, playedAs(room, seat) === null ? 'Ready' : 'Rematch'),
      chooseCaveButton(now),
      choice('Leave', () => leave(now)),
    ),
  );
}

/** @type {Record<string, ((now: Situation) => HTMLElement) | undefined>} */
const PANELS = { lobby: waitingPanel, result: resultsPanel };

/** @type {Flow} */
export const multiplayer = { panel: (now) => PANELS[now.room.phase]?.(now) ?? null };
