/** When a tournament is, and what it is about. */
import { badge, button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { countdownTo, localTime } from '../../lib/start_time.js';
import { route } from '../../session/router.js';
import { describeDates } from '../../session/tournament/series.js';
import { apiPath, checkInOpensAt, isPremiere } from '../../session/tournament/state.js';

/** @import { Summary } from '../../session/tournament/state.js' */

/** @param {Summary} tournament */
function checkInNote(tournament) {
  const opensAt = checkInOpensAt(tournament);
  if (opensAt) return h('p', { class: 'muted' }, 'Check-in opens ', localTime(opensAt));
  return tournament.settings.check_in && h('p', {}, badge('Check-in is open', 'good'));
}

/** @type {(label: string, at: number, note?: import('../../lib/dom.js').Child) => HTMLElement} */
const clock = (label, at, note) =>
  h(
    'div',
    { class: 'event-clock' },
    h('span', { class: 'label' }, label),
    countdownTo(at),
    localTime(at),
    note,
  );

/** @param {Summary} tournament Counts down to the start, the window's end or the premiere's hour. */
function nextClock(tournament) {
  const { state, settings, qualifier, on_air_at: onAirAt } = tournament;
  if (qualifier?.phase === 'open') return clock('Closes in', qualifier.ends_at);
  if (qualifier?.phase === 'sealed' && qualifier.airs_at)
    return clock('On air in', qualifier.airs_at);
  const startsAt = state === 'signup' && !onAirAt && settings.starts_at;
  return startsAt ? clock('Starts in', startsAt, checkInNote(tournament)) : null;
}

/** @param {Summary} tournament The times of a window that is still to open. */
function windowPlan(tournament) {
  const { starts_at: startsAt, qualifier_s: windowS, air_after_s: waitS } = tournament.settings;
  if (tournament.state !== 'signup' || !startsAt || !windowS) return null;
  const endsAt = startsAt + windowS * 1000;
  const after = isPremiere(tournament)
    ? ['The runs air ', waitS ? localTime(endsAt + waitS * 1000) : 'then']
    : 'The games begin then';
  return h('p', {}, 'Set your time until ', localTime(endsAt), '. ', after, '.');
}

/** @param {Summary} tournament Null if there is nothing to say. */
export function timetablePanel(tournament) {
  const { id, series, settings, called_off: calledOff } = tournament;
  const coming = nextClock(tournament);
  if (!coming && !settings.description && !series && !calledOff) return null;
  const calendar = [icon('clock'), 'Add to calendar'];
  const links = [
    coming && button(calendar, apiPath(id, 'calendar.ics'), 'small', { download: `${id}.ics` }),
    series &&
      button([icon('crown'), 'Season and dates'], route(['series', series.id]), 'small', {
        'data-key': 'series',
      }),
  ].filter(Boolean);
  return h(
    'section',
    { class: `panel event-timetable ${calledOff ? 'off' : ''}` },
    coming,
    h(
      'div',
      { class: 'stack' },
      calledOff && [h('h2', {}, 'Called off'), h('p', {}, calledOff)],
      settings.description &&
        h('p', { class: 'event-description', dir: 'auto' }, settings.description),
      windowPlan(tournament),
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
