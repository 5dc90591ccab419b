/** The page from which one tournament is run. */
import { replaceQuery, route, setTitle } from '../../shell/router.js';
import { stateBadge } from '../../tournament/parts.js';
import { apiPath } from '../../tournament/state.js';
import { describe } from '../../tournament/words.js';
import { adminApi } from '../../ui/admin_session.js';
import { button, pageHeader, segmented } from '../../ui/components.js';
import { fill, h, renderer } from '../../ui/dom.js';
import { icon } from '../../ui/icons.js';
import { poll } from '../../ui/lifetime.js';
import { Desk } from './desk.js';
import { logTab } from './log_tab.js';
import { playersTab } from './players_tab.js';
import { refereeTab } from './referee_tab.js';
import { settingsTab } from './settings_tab.js';
import { askToStart, offerRehearsal } from './starting.js';
import { streamTab } from './stream_tab.js';

/** @import { Tab } from './desk.js' */

const REFRESH_MS = 1000;

/** @type {Record<string, (desk: Desk, signal: AbortSignal) => Tab>} */
const TABS = {
  Players: playersTab,
  Referee: refereeTab,
  Stream: streamTab,
  Log: logTab,
  Settings: settingsTab,
};

/** @param {Desk} desk */
function mainButtons(desk) {
  const { state, paused } = desk.event;
  const main = { 'data-key': 'main' };
  if (state === 'finished') return null;
  if (state === 'signup') {
    return [
      button([icon('bot'), 'Rehearse'], () => offerRehearsal(desk), '', { 'data-key': 'rehearse' }),
      button([icon('play'), 'Start'], () => askToStart(desk), 'primary', main),
    ];
  }
  return paused
    ? button([icon('play'), 'Resume all'], () => desk.act('resume'), 'primary', main)
    : button([icon('pause'), 'Pause all'], () => desk.act('pause'), '', main);
}

/** @param {Desk} desk */
function header(desk) {
  const { event } = desk;
  const open = button([icon('eye'), 'Public page'], route(['tournament', event.id]), '', {
    target: '_blank',
  });
  return pageHeader(event.name, describe(event), stateBadge(event), open, mainButtons(desk));
}

/** @param {import('../../shell/router.js').ScreenContext} context */
export async function showConsole({ root, args: [id], query, signal }) {
  const desk = new Desk(await adminApi.get(apiPath(id, 'admin')), update);
  if (signal.aborted) return;
  const [top, chooser, body] = [h('div'), h('div', { class: 'organise-tabs' }), h('div')];
  const trouble = h('div', { class: 'event-slot', role: 'alert' });
  const showHeader = renderer(top, () => header(desk));
  const showTrouble = renderer(
    trouble,
    (text) => text && h('p', { class: 'event-banner' }, `${text}`),
  );
  /** @type {Record<string, Tab>} Kept, so that a look elsewhere loses nothing that was typed. */
  const tabs = {};
  let started = desk.event.state !== 'signup';
  let current = '';

  /** @param {string} name */
  function choose(name) {
    current = name;
    replaceQuery({ tab: name });
    const names = Object.keys(TABS).map((each) => /** @type {[string, string]} */ ([each, each]));
    fill(chooser, segmented('Section', names, name, choose));
    fill(body, (tabs[name] ??= TABS[name](desk, signal)).element);
    update();
  }

  function update() {
    if (signal.aborted) return;
    const { event } = desk;
    if (!started && event.state !== 'signup') {
      started = true;
      return choose('Referee');
    }
    setTitle(`Organise ${event.name}`);
    showHeader([event.name, describe(event), event.state, event.paused, event.settings.sign_up]);
    showTrouble(event.storage_error && `Results are not being saved: ${event.storage_error}`);
    tabs[current].update();
  }

  fill(root, top, trouble, chooser, body);
  const asked = Object.keys(TABS).find((name) => name === query.get('tab'));
  choose(asked ?? (started ? 'Referee' : 'Players'));
  poll(signal, REFRESH_MS, () => desk.refresh().catch((error) => showTrouble(error.message)));
}
