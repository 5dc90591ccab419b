/** What the parts of a tournament are called. */
import { plural } from '../../lib/format.js';
import { heatName } from './heats.js';

/** @import { Match, Summary, Tournament } from './state.js' */

export const FORMATS = {
  single: 'Single elimination',
  double: 'Double elimination',
  round_robin: 'Round robin',
  swiss: 'Swiss',
  groups: 'Groups, then a bracket',
  cup: 'Cup, in heats',
  premiere: 'Premiere',
};

export const MODES = { race: 'Race', versus: 'Versus' };

/** @type {Record<string, string | undefined>} How a match ended, unless it was simply played. */
export const ENDINGS = {
  seed: 'Better seed',
  bye: 'Bye',
  no_show: 'No-show',
  forfeit: 'Forfeit',
  disqualified: 'Disqualified',
  corrected: 'Corrected',
  unneeded: 'Not needed',
};

/** @type {Record<string, {title: string, text: string} | undefined>} Why a seat was lost. */
export const ABSENCES = {
  missed_check_in: {
    title: 'You missed the check-in',
    text: 'The tournament has started without you. You can still watch every game.',
  },
  link_replaced: {
    title: 'Your seat has moved',
    text: 'The organiser made a new seat link, so this device no longer plays. Open the new link, or ask for it.',
  },
  removed: {
    title: 'You are no longer entered',
    text: 'The organiser took your name off the list.',
  },
};

const LAST_ROUNDS = ['Final', 'Semi-finals', 'Quarter-finals'];

/** @param {Summary} tournament "Swiss · Race · Best of 3 · 12 players" */
export const describe = ({ settings, entrant_count: count }) =>
  [
    ...(settings.format === 'premiere'
      ? [FORMATS.premiere, plural(settings.qualifier_caves, 'cave'), 'One attempt']
      : [
          ...(settings.qualifier_s ? ['Qualifier'] : []),
          ...(settings.format === 'cup'
            ? ['Cup', `Heats of ${settings.heat_size}`]
            : [FORMATS[settings.format], MODES[settings.mode], `Best of ${settings.best_of}`]),
        ]),
    plural(count, 'player').replace(' ', '\u00a0'),
  ].join(' · ');

/** @param {number} group Letters, for as long as they last. */
export const groupName = (group) =>
  `Group ${group <= 26 ? String.fromCharCode(64 + group) : group}`;

/** @type {(tournament: Tournament, place: Pick<Match, 'side' | 'round'> & {aired?: {cave: number, heat: number}, heat?: {position: number}}) => string} */
export function roundName({ matches, settings }, { side, round, aired, heat }) {
  if (aired) return `Cave ${aired.cave}, heat ${aired.heat}`;
  if (settings.format === 'cup') return heatName({ side, round }, heat?.position);
  if (side === 'table')
    return `${settings.format === 'groups' ? 'Groups, round' : 'Round'} ${round}`;
  if (side === 'final') return round === 1 ? 'Grand final' : 'Second final';
  const last = Math.max(...matches.map((match) => (match.side === side ? match.round : 0)));
  if (settings.format !== 'double') return LAST_ROUNDS[last - round] ?? `Round ${round}`;
  const whose = side === 'winners' ? 'Winners’' : 'Losers’';
  return `${whose} ${round === last ? 'final' : `round\u00a0${round}`}`;
}
