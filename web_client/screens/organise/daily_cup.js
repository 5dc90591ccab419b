/** The host's switch for the daily cup. */
import { button, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { adminApi } from '../../session/admin.js';
import { remount } from '../../session/router.js';
import { describeDates } from '../../session/tournament/series.js';
import { ownTimeZone } from './timetable_fields.js';

const ABOUT =
  'A qualifier on a fresh cave, then heats, with a table for each month. It runs itself.';

/** @param {import('../../session/tournament/series.js').Listed | undefined} series */
export function dailyCupPanel(series) {
  const running = series && !series.paused;
  const time = h('input', { type: 'time', value: '20:00', required: true });
  const wanted = () =>
    running ? { on: false } : { on: true, time: time.value, time_zone: ownTimeZone() };
  const toggle = () => adminApi.post('api/admin/daily-cup', wanted()).then(remount);
  return h(
    'section',
    { class: 'panel organise-daily' },
    icon('crown'),
    h(
      'div',
      {},
      h('h2', {}, running ? 'The daily cup is on' : 'A cup every day'),
      h('p', { class: 'muted' }, running ? `${describeDates(series)}.` : ABOUT),
    ),
    !running && field('At', time),
    button(running ? 'Turn off' : 'Turn on', toggle, running ? '' : 'primary'),
  );
}
