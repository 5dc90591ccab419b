/** The page from which one tournament is run. */
import { button, pageHeader, segmented } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { ApiError } from '../../net/api.js';
import { adminApi } from '../../session/admin.js';
import { remount, replaceQuery, route, setTitle } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { describe } from '../../session/tournament/words.js';
import { createLog } from '../../widgets/tournament/log.js';
import { stateBadge } from '../../widgets/tournament/parts.js';
import { timetablePanel } from '../../widgets/tournament/timetable.js';
import { playersTab } from './players_tab.js';
import { refereeTab } from './referee_tab.js';
import { settingsTab } from './settings_tab.js';
import { askToStart, offerRehearsal } from './starting.js';
import { streamTab } from './stream_tab.js';
import { TournamentAdmin } from './tournament_admin.js';

/** @import { Tab } from './tournament_admin.js' */

const REFRESH_MS = 1000;

/** @type {Record<string, (admin: TournamentAdmin, signal: AbortSignal) => Tab>} */
const TABS = {
  Players: playersTab,
  Referee: refereeTab,
  Stream: streamTab,
  Log: (admin, signal) => createLog(adminApi, admin.path('admin/log'), signal),
  Settings: settingsTab,
};
const REFEREES_TABS = ['Players', 'Referee', 'Log'];

/** @param {TournamentAdmin} admin */
function mainButtons(admin) {
  const { state, paused } = admin.event;
  const main = { 'data-key': 'main' };
  if (state === 'finished' || (state === 'signup' && !admin.organises)) return null;
  if (state === 'signup') {
    return [
      button([icon('bot'), 'Rehearse'], () => offerRehearsal(admin), '', {
        'data-key': 'rehearse',
      }),
      button([icon('play'), 'Start'], () => askToStart(admin), 'primary', main),
    ];
  }
  return paused
    ? button([icon('play'), 'Resume all'], () => admin.act('resume'), 'primary', main)
    : button([icon('pause'), 'Pause all'], () => admin.act('pause'), '', main);
}

/** @param {TournamentAdmin} admin */
function header(admin) {
  const { event } = admin;
  const open = button([icon('eye'), 'Public page'], route(['tournament', event.id]), '', {
    target: '_blank',
  });
  return pageHeader(event.name, describe(event), stateBadge(event), open, mainButtons(admin));
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function showConsole({ root, args: [id], query, signal }) {
  const admin = new TournamentAdmin(await adminApi.get(apiPath(id, 'admin')), update);
  if (signal.aborted) return;
  const [top, chooser, body] = [
    h('div', { class: 'stack' }),
    h('div', { class: 'organise-tabs' }),
    h('div'),
  ];
  const trouble = h('div', { class: 'event-slot', role: 'alert' });
  const showHeader = renderer(top, () => [header(admin), timetablePanel(admin.event)]);
  const showTrouble = renderer(
    trouble,
    (text) => text && h('p', { class: 'event-banner' }, `${text}`),
  );
  /** @type {Record<string, Tab>} Kept, so that a look elsewhere loses nothing that was typed. */
  const tabs = {};
  let started = admin.event.state !== 'signup';
  let current = '';
  const { role } = admin.event;
  const offered = admin.organises ? Object.keys(TABS) : REFEREES_TABS;

  /** @param {string} name */
  function choose(name) {
    current = name;
    replaceQuery({ tab: name });
    const names = offered.map((each) => /** @type {[string, string]} */ ([each, each]));
    fill(chooser, segmented('Section', names, name, choose));
    fill(body, (tabs[name] ??= TABS[name](admin, signal)).element);
    update();
  }

  function update() {
    if (signal.aborted) return;
    const { event } = admin;
    if (event.role !== role) return remount();
    if (!started && event.state !== 'signup') {
      started = true;
      return choose('Referee');
    }
    setTitle(`Organise ${event.name}`);
    showHeader([
      event.name,
      describe(event),
      event.state,
      event.paused,
      event.settings,
      event.starts_soon,
      [event.qualifier?.phase, event.qualifier?.ends_at, event.qualifier?.airs_at],
    ]);
    showTrouble(event.storage_error && `Results are not being saved: ${event.storage_error}`);
    tabs[current].update();
  }

  /** @param {Error} error */
  function onFailure(error) {
    const lostRole = error instanceof ApiError && [401, 403].includes(error.status);
    if (lostRole && !signal.aborted) remount();
    else showTrouble(error.message);
  }

  fill(root, top, trouble, chooser, body);
  const asked = offered.find((name) => name === query.get('tab'));
  choose(asked ?? (started ? 'Referee' : 'Players'));
  poll(signal, REFRESH_MS, () => admin.refresh().catch(onFailure));
}
