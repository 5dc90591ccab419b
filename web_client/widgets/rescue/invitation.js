/** Links to a lost game's deciding moment. They ask the server nothing until they are followed. */
import { button } from '../../lib/components.js';
import { icon } from '../../lib/icons.js';
import { route } from '../../session/router.js';
import { QUESTION } from './words.js';

/** @import { Situation } from '../room/flows.js' */
/** @import { Match } from '../matches/match.js' */

/** @type {(mode: string, seats: {rank: number, status: string, deaths: number}[]) => boolean} */
function wasLost(mode, seats) {
  const stayed = seats.filter(({ status }) => status !== 'retired');
  if (mode === 'race' || mode === 'versus') return stayed.some(({ rank }) => rank > 1);
  if (seats.some(({ status }) => status === 'exited')) return false;
  return stayed.length > 0 || (seats.length === 1 && seats[0].deaths > 0);
}

/** @type {(href: string, classes: string, newTab?: boolean) => HTMLElement} */
const link = (href, classes, newTab = false) =>
  button([icon('retry'), QUESTION], href, `rescue-invitation ${classes}`, {
    'data-key': 'rescue',
    target: newTab && '_blank',
  });

/** @param {Match} match */
export const replayInvitation = ({ id, mode, cave, seats, voided }) =>
  cave &&
  cave.set !== 'draft' &&
  !voided &&
  wasLost(mode, seats) &&
  link(route(['rescue', id]), 'small');

/** @param {Situation} now A tournament's players have their next game to think of. */
function placeOf({ room: { tournament, match, cave, phase, mode }, standings, seat }) {
  const hasEnded = phase === 'result' || phase === 'over';
  if (!hasEnded || !cave || cave.set === 'draft' || !wasLost(mode, standings)) return null;
  if (!tournament) return match?.id ? route(['rescue', match.id]) : null;
  if (seat !== null || tournament.try || tournament.aired) return null;
  return route(['rescue'], { tournament: tournament.id, game: tournament.game });
}

/** @type {(panel: HTMLElement | null, now: Situation) => HTMLElement | null} */
export function withInvitation(panel, now) {
  const href = placeOf(now);
  // Under a player's results, since the end of their long panel is scrolled out of sight.
  const parent = panel?.querySelector('.rematch > :first-child') ?? panel;
  if (href) parent?.append(link(href, '', now.seat !== null)); // a new tab keeps the seat
  return panel;
}
