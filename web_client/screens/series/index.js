/** `#/series/ID`: a series' next event, and a season's table and dates. `?season=` picks one. */
import { badge, button, field, pageHeader } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { select } from '../../lib/forms.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { countdownTo, localTime } from '../../lib/start_time.js';
import { api } from '../../session/player.js';
import { replaceQuery, route, setTitle, shareUrl } from '../../session/router.js';
import { describeDates, seasonName, seriesPath } from '../../session/tournament/series.js';
import { apiPath } from '../../session/tournament/state.js';
import { describe } from '../../session/tournament/words.js';
import { shareDialog } from '../../widgets/share.js';
import { PAGE_SIZE, datesPanel, tablePanel } from './season.js';

/** @import { Season, Series } from '../../session/tournament/series.js' */
/** @import { Summary } from '../../session/tournament/state.js' */

export const title = 'Series';

const REFRESH_MS = 10000;

/** @param {Summary} next */
function nextPanel(next) {
  const { starts_at: startsAt, description } = next.settings;
  const waiting = next.state === 'signup' && !next.on_air_at && startsAt;
  return h(
    'section',
    { class: 'panel event-timetable' },
    waiting &&
      h(
        'div',
        { class: 'event-clock' },
        h('span', { class: 'label' }, 'Next in'),
        countdownTo(startsAt),
        localTime(startsAt),
      ),
    h(
      'div',
      { class: 'stack tight' },
      h('h2', {}, next.name),
      h('p', { class: 'muted' }, describe(next)),
      description && h('p', { class: 'event-description', dir: 'auto' }, description),
    ),
    button(next.sign_up_open ? 'Enter' : 'Open', route(['tournament', next.id]), 'primary large', {
      'data-key': 'next',
    }),
  );
}

/** @type {(series: Series, shown: string, onChange: (season: string) => void) => HTMLElement} */
function seasonPicker({ seasons }, shown, onChange) {
  const picker = select(Object.fromEntries(seasons.map((each) => [each, seasonName(each)])), shown);
  picker.addEventListener('change', () => onChange(picker.value));
  picker.dataset.key = 'season';
  return field('Season', picker);
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [id = ''], query, signal }) {
  const asked = { season: query.get('season') ?? '', offset: 0 };
  const page = h('div', { class: 'stack series-page' });

  /** @param {Partial<typeof asked>} change */
  function turnTo(change) {
    Object.assign(asked, change);
    replaceQuery(asked.season ? { season: asked.season } : {});
    return load();
  }

  /** @param {{series: Series, next: Summary | null, season: Season | null}} now */
  function render({ series, next, season }) {
    const share = () => shareDialog('This series', shareUrl(route(['series', id])));
    return [
      pageHeader(
        series.name,
        describeDates(series),
        series.paused && badge('Stopped'),
        button([icon('link'), 'Share'], share, 'small', { 'data-key': 'share' }),
      ),
      next && nextPanel(next),
      season &&
        series.seasons.length > 1 &&
        h(
          'div',
          { class: 'row' },
          seasonPicker(series, season.season, (chosen) => turnTo({ season: chosen, offset: 0 })),
        ),
      season &&
        h(
          'div',
          { class: 'event-columns' },
          tablePanel(id, season, asked.offset, (offset) => turnTo({ offset })),
          datesPanel(season),
        ),
    ];
  }
  const show = renderer(page, render);

  async function load() {
    /** @type {Series} */
    const series = await api.get(seriesPath(id));
    const [next, season] = await Promise.all([
      series.next && api.get(apiPath(series.next, 'summary'), { explain: true }),
      series.seasons.length
        ? api.get(seriesPath(id, 'standings'), { ...asked, limit: PAGE_SIZE })
        : null,
    ]);
    if (signal.aborted) return;
    setTitle(series.name);
    show({ series, next, season });
  }

  await load();
  fill(root, page);
  poll(signal, REFRESH_MS, () => load().catch(() => {}));
}
