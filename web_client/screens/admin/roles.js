/** The host grants and revokes roles. */
import { button, confirmed, field, panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { confirm, select } from '../../lib/forms.js';
import { adminApi } from '../../session/admin.js';
import { playerSearch } from '../../widgets/moderation/player_search.js';
import { line, liveList } from './list.js';

/** @typedef {Record<string, string>} Tournaments Their names, by id. */

const PATH = 'api/admin/roles';
const JOBS = {
  Moderator: 'Works through reports, voids matches, and mutes, renames and bans players.',
  Organiser: 'Creates tournaments, and runs their own.',
  Referee: 'Pauses and rules in one tournament, and sees past its delay.',
};

/** @returns {Promise<Tournaments>} */
async function loadTournaments() {
  const { items } = await adminApi.get('api/tournaments', { limit: 200 });
  return Object.fromEntries(items.map((/** @type {any} */ { id, name }) => [id, name]));
}

/** @type {(who: {player: string, name: string}, onDone: () => unknown) => Promise<void>} */
async function askToAppoint({ player, name }, onDone) {
  const choices = Object.entries(await loadTournaments()).flatMap(([id, title]) => [
    [`referee ${id}`, `Referee of ${title}`],
    [`organiser ${id}`, `Organiser of ${title}`],
  ]);
  const choice = select(
    { moderator: 'Moderator', organiser: 'Organiser', ...Object.fromEntries(choices) },
    'moderator',
  );
  function appoint() {
    const [role, tournament] = choice.value.split(' ');
    return adminApi.post(PATH, { player, role, tournament }).then(onDone);
  }
  confirm(`Appoint ${name}`, 'Appoint', appoint, field('Role', choice));
}

/** @param {() => Promise<void>} refresh */
export function rolesPanel(refresh) {
  /** @param {{offset: number, limit: number}} paging */
  async function load(paging) {
    const [page, names] = await Promise.all([adminApi.get(PATH, paging), loadTournaments()]);
    for (const grant of page.items) grant.title = names[grant.tournament] ?? grant.tournament;
    return page;
  }
  /** @param {import('../../session/admin.js').Grant & {player: string, name: string, title: string | null}} grant */
  function row({ player, name, role, tournament, title }) {
    const job = title ? `${role} of ${title}` : role;
    const revoke = () =>
      adminApi.post(`${PATH}/revoke`, { player, role, tournament }).then(refresh);
    const also = role === 'organiser' && !tournament ? ' Their tournaments pass to you.' : '';
    const action = confirmed('Revoke', `${name} as ${job}`, `It ends at once.${also}`, revoke);
    return h('li', {}, line(h('b', { dir: 'auto' }, name), job, action));
  }
  const list = liveList({ load, empty: 'You are on your own so far.', row });
  const search = playerSearch('api/admin/players', (found) =>
    found.guest
      ? h('span', { class: 'muted' }, 'Not claimed')
      : button('Appoint', () => askToAppoint(found, refresh), 'small', {
          'aria-label': `Appoint ${found.name}`,
        }),
  );
  const jobs = Object.entries(JOBS).map(([role, job]) =>
    h('p', {}, h('b', {}, role), ' ', h('span', { class: 'muted' }, job)),
  );
  const appointing = panel(
    'Appoint someone',
    search.element,
    h('div', { class: 'stack tight' }, jobs),
  );
  return {
    ...list,
    element: h('div', { class: 'admin-columns' }, appointing, panel('Roles', list.element)),
  };
}
