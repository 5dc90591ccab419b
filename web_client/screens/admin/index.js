/** `#/admin`: the tools against abuse, for the host and moderators, and the host's own. */
import { button, pageHeader, segmented } from '../../lib/components.js';
import { fill, h, renderer, setText } from '../../lib/dom.js';
import { poll } from '../../lib/lifetime.js';
import { ApiError } from '../../net/api.js';
import { adminApi, canModerate, canOrganise, powers } from '../../session/admin.js';
import { signIn, signOutButton } from '../../session/admin.js';
import { remount, replaceQuery } from '../../session/router.js';
import { bansPanel } from './bans.js';
import { logPanel } from './log.js';
import { playersPanel } from './players.js';
import { publishedPanel } from './published.js';
import { reportsPanel } from './reports.js';
import { rolesPanel } from './roles.js';
import { roomsPanel } from './rooms.js';
import { serverLoad } from './server_load.js';
import { sitePanel } from './site.js';
import { webhooksPanel } from './webhooks.js';

/** @import { Part } from './list.js' */

export const title = 'Admin';

const REFRESH_MS = 2000;

/** @type {(classes: string, ...parts: Part[]) => Part} */
const group = (classes, ...parts) => ({
  element: h('div', { class: classes }, ...parts.map((part) => part.element)),
  refresh: async () => void (await Promise.all(parts.map((part) => part.refresh()))),
});

/** @type {Record<string, {hostOnly?: boolean, create: (refresh: () => Promise<void>) => Part}>} */
const TABS = {
  Now: {
    create: (refresh) =>
      group(
        'stack',
        ...(powers.host ? [serverLoad()] : []),
        roomsPanel(refresh),
        group('admin-columns', bansPanel(refresh), publishedPanel(refresh)),
      ),
  },
  Reports: { create: reportsPanel },
  Players: { create: playersPanel },
  Log: { create: logPanel },
  Roles: { hostOnly: true, create: rolesPanel },
  Site: {
    hostOnly: true,
    create: (refresh) => group('stack', sitePanel(), webhooksPanel(refresh)),
  },
};

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, query, signal }) {
  await signIn(root, title, canModerate);
  const names = Object.keys(TABS).filter((name) => powers.host || !TABS[name].hostOnly);
  const trouble = h('p', { class: 'error-text admin-trouble', role: 'alert' });
  const [chooser, body] = [h('div', { class: 'admin-tabs' }), h('div')];
  /** @type {Record<string, Part>} Kept, so that a look elsewhere loses nothing that was typed. */
  const parts = {};
  let current =
    names.find((name) => name === query.get('tab')) ?? (powers.host ? 'Now' : 'Reports');

  const showTabs = renderer(chooser, (/** @type {number} */ waiting) => {
    /** @type {[string, string][]} */
    const options = names.map((name) => [
      name,
      name === 'Reports' && waiting ? `${name} ${waiting}` : name,
    ]);
    return segmented('Section', options, current, choose);
  });

  /** @param {string} name */
  function choose(name) {
    current = name;
    replaceQuery({ tab: name });
    fill(body, (parts[name] ??= TABS[name].create(refresh)).element);
    refresh();
  }

  async function refresh() {
    try {
      const [{ total }] = await Promise.all([
        adminApi.get('api/admin/reports', { limit: 1 }),
        parts[current].refresh(),
      ]);
      showTabs(total);
      setText(trouble, '');
    } catch (error) {
      const lostRole = error instanceof ApiError && [401, 403].includes(error.status);
      if (lostRole && !signal.aborted) remount();
      setText(trouble, `These figures are out of date: ${/** @type {Error} */ (error).message}`);
    }
  }

  const tournaments = canOrganise() && button('Tournaments', '#/organise', 'small');
  const header = pageHeader(powers.host ? title : 'Moderate', null, tournaments, signOutButton());
  fill(root, header, chooser, trouble, body);
  showTabs(0);
  fill(body, (parts[current] = TABS[current].create(refresh)).element);
  poll(signal, REFRESH_MS, refresh);
}
