/** When a tournament is, and what it is about. */
import { badge, button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { countdownTo, localTime } from '../../lib/start_time.js';
import { route } from '../../session/router.js';
import { describeDates } from '../../session/tournament/series.js';
import { apiPath, checkInOpensAt } from '../../session/tournament/state.js';

/** @import { Summary } from '../../session/tournament/state.js' */

/** @param {Summary} tournament */
function checkInNote(tournament) {
  const opensAt = checkInOpensAt(tournament);
  if (opensAt) return h('p', { class: 'muted' }, 'Check-in opens ', localTime(opensAt));
  return tournament.settings.check_in && h('p', {}, badge('Check-in is open', 'good'));
}

/** @type {(tournament: Summary, startsAt: number) => HTMLElement} */
const clock = (tournament, startsAt) =>
  h(
    'div',
    { class: 'event-clock' },
    h('span', { class: 'label' }, 'Starts in'),
    countdownTo(startsAt),
    localTime(startsAt),
    checkInNote(tournament),
  );

/** @param {Summary} tournament Null if there is nothing to say. */
export function timetablePanel(tournament) {
  const { id, state, series, settings, called_off: calledOff, on_air_at: onAirAt } = tournament;
  const startsAt = state === 'signup' && !onAirAt && settings.starts_at;
  if (!startsAt && !settings.description && !series && !calledOff) return null;
  const calendar = [icon('clock'), 'Add to calendar'];
  const links = [
    startsAt && button(calendar, apiPath(id, 'calendar.ics'), 'small', { download: `${id}.ics` }),
    series &&
      button([icon('crown'), 'Season and dates'], route(['series', series.id]), 'small', {
        'data-key': 'series',
      }),
  ].filter(Boolean);
  return h(
    'section',
    { class: `panel event-timetable ${calledOff ? 'off' : ''}` },
    startsAt && clock(tournament, startsAt),
    h(
      'div',
      { class: 'stack' },
      calledOff && [h('h2', {}, 'Called off'), h('p', {}, calledOff)],
      settings.description &&
        h('p', { class: 'event-description', dir: 'auto' }, settings.description),
      links.length > 0 && h('div', { class: 'row' }, links),
    ),
  );
}

/** @type {(series: import('../../session/tournament/series.js').Listed, href: string) => HTMLElement} */
export const seriesCard = (series, href) =>
  h(
    'a',
    { class: 'card event-card stack tight', href, 'data-key': series.id },
    h(
      'div',
      { class: 'row spread' },
      h('h2', {}, series.name),
      series.paused ? badge('Stopped') : badge('Series', 'amber'),
    ),
    h('p', { class: 'muted' }, describeDates(series)),
    series.problem && h('p', { class: 'error-text' }, `No next event: ${series.problem}`),
  );
