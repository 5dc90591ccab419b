/** `#/organise/series/ID`: changing, stopping and deleting a series. */
import { button, pageHeader, panel, toast } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { confirm } from '../../lib/forms.js';
import { icon } from '../../lib/icons.js';
import { adminApi } from '../../session/admin.js';
import { navigate, remount, route, setTitle } from '../../session/router.js';
import { describeDates, seriesPath } from '../../session/tournament/series.js';
import { settingsForm } from './settings_form.js';

/** @import { Series } from '../../session/tournament/series.js' */

/** @param {Series} series */
function stopButton({ id, name, paused }) {
  const toggle = () => adminApi.patch(seriesPath(id), { paused: !paused }).then(remount);
  if (paused) return button([icon('play'), 'Go on'], toggle, 'primary');
  const text = 'Its coming event is called off, and no more are made until you go on with it.';
  return button([icon('pause'), 'Stop'], () =>
    confirm(`Stop ${name}?`, 'Stop it', toggle, h('p', {}, text)),
  );
}

/** @param {Series} series */
function askToDelete({ id, name }) {
  const remove = () => adminApi.delete(seriesPath(id)).then(() => navigate('#/organise'));
  const text =
    'Its tables and its seasons’ trophies go for good, and its coming event is called off. Past events stay.';
  confirm(`Delete ${name}?`, 'Delete it', remove, h('p', {}, text));
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function showSeries({ root, args: [, id = ''], signal }) {
  /** @type {Series} */
  const series = await adminApi.get(seriesPath(id));
  if (signal.aborted) return;
  const form = settingsForm(
    { ...series.settings, starts_at: series.first_at },
    {
      label: 'Save',
      signal,
      repeats: true,
      series,
      async onSubmit(settings, rules) {
        const isMoved = settings.starts_at !== series.first_at;
        const changed = { ...settings, starts_at: isMoved ? settings.starts_at : undefined };
        await adminApi.patch(seriesPath(id), { ...rules, settings: changed });
        remount();
        toast('Series saved');
      },
    },
  );
  const note = 'The coming event is already announced, and has its own settings.';
  setTitle(`Organise ${series.name}`);
  fill(
    root,
    pageHeader(
      series.name,
      describeDates(series),
      button([icon('eye'), 'Public page'], route(['series', id]), '', { target: '_blank' }),
      series.next && button('Coming event', route(['organise', series.next])),
      stopButton(series),
    ),
    series.problem && h('p', { class: 'event-banner' }, `No next event: ${series.problem}`),
    panel('Later events', series.next && h('p', { class: 'muted' }, note), form.element),
    h(
      'div',
      { class: 'row' },
      button('Delete series', () => askToDelete(series), 'danger'),
    ),
  );
}
