/** One entry of the log of actions, as a sentence. */
import { h } from '../../lib/dom.js';
import { route } from '../../session/router.js';
import { when } from '../../lib/when.js';

/** @import { Child } from '../../lib/dom.js' */

/**
 * @typedef {{player: string, name: string | null}} Person
 * @typedef {{at: string, role: string, actor: Person | null, subject: Person | null, method: string, route: string, path: string, body: any}} Action
 */

/** @param {Person} person */
const nameOf = ({ player, name }) => h('b', { dir: 'auto' }, name ?? player);

/** @param {string} id */
const matchLink = (id) => h('a', { href: route(['replay', id]) }, `match ${id}`);

/** @type {Record<string, ((who: Child, id: string, body: any) => Child) | undefined>} `id` is the path's. */
const SENTENCES = {
  'DELETE /api/admin/matches/*': (_, id) => ['voided ', matchLink(id)],
  'POST /api/admin/matches/*/restore': (_, id) => ['restored ', matchLink(id)],
  'POST /api/admin/players/*/mute': (who) => ['muted ', who],
  'DELETE /api/admin/players/*/mute': (who) => ['unmuted ', who],
  'POST /api/admin/players/*/name': (who, _, { name }) => ['renamed ', who, ` to “${name}”`],
  'DELETE /api/admin/players/*/name': (who) => ['let ', who, ' choose a name again'],
  'POST /api/admin/players/*/recovery-code': (who) => ['issued a recovery code for ', who],
  'DELETE /api/admin/players/*/results': (who) => ['removed the results of ', who],
  'POST /api/admin/players/*/results/restore': (who) => ['restored the results of ', who],
  'POST /api/admin/bans': (who, _, { target, remove_results }) => [
    ['banned ', who ?? target],
    remove_results && ', and removed their results',
  ],
  'DELETE /api/admin/bans/*': (who, id) => ['unbanned ', who ?? id],
  'POST /api/admin/rooms/*/kick': (who, id) => ['kicked ', who ?? 'a bot', ` from room ${id}`],
  'DELETE /api/admin/rooms/*': (_, id) => `closed room ${id}`,
  'DELETE /api/admin/published/*': (_, id) => `removed published cave ${id}`,
  'POST /api/admin/reports/*': (who, id, { outcome }) => [
    `${outcome === 'open' ? 'reopened' : outcome === 'acted' ? 'closed' : outcome} report ${id}`,
    who && [' about ', who],
  ],
  'POST /api/admin/roles': (who, _, { role }) => ['made ', who, ` ${role}`],
  'POST /api/admin/roles/revoke': (who, _, { role }) => ['ended the role of ', who, ` as ${role}`],
  'POST /api/tournaments': (_, __, { name }) => `created the tournament ${name ?? ''}`,
  'DELETE /api/tournaments/*': (_, id) => `deleted tournament ${id}`,
};

/** @param {Action} action */
function sentence({ method, route: pattern, path, subject, body }) {
  const place = pattern.split('/').indexOf('*');
  const [id, ...rest] = path.split('/').slice(place);
  const known = SENTENCES[`${method} ${pattern}`];
  if (known) return known(subject && nameOf(subject), id, body ?? {});
  if (!pattern.startsWith('/api/tournaments/*')) return `called ${method} ${path}`;
  const log = h('a', { href: route(['organise', id], { tab: 'Log' }) }, `tournament ${id}`);
  return [`used “${rest.join(' ') || 'settings'}” in `, log];
}

/** @param {Action} action */
export const actionLine = (action) =>
  h(
    'li',
    { class: 'moderation-action' },
    h(
      'span',
      {},
      action.actor ? nameOf(action.actor) : h('b', {}, 'The host'),
      ' ',
      sentence(action),
    ),
    h('span', { class: 'muted' }, action.actor && `${action.role} · `, when(action.at)),
  );
