/** Your tournaments, those being played, and the next to come. Empty if there are none. */
import { badge, button } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { countdownTo, localTime } from '../../lib/start_time.js';
import { getWithOthers, identity } from '../../session/player.js';
import { route } from '../../session/router.js';
import { keepSeat, seatsIn } from '../../session/tournament/seat.js';

/** @import { Summary } from '../../session/tournament/state.js' */

const REFRESH_MS = 15000;
const SIGN_UPS_SHOWN = 3;
const LOOKED_AT = 50;

/** @type {(state: Summary['state']) => Promise<Summary[]>} */
const newest = (state) =>
  getWithOthers('api/tournaments', { state, limit: LOOKED_AT, explain: true }).then(
    ({ items }) => items,
    () => [],
  );

/** Takes a seat in each, so that someone who was invited is called to their games.
 * @returns {Promise<Summary[]>} */
async function findOwn() {
  const { token, name } = identity;
  const { items } = await getWithOthers('api/me/tournaments').catch(() => ({ items: [] }));
  for (const { id } of items) {
    if (!seatsIn(id).some((seat) => seat.token === token))
      keepSeat({ id, token, name, active: true });
  }
  return items.map((/** @type {Summary} */ tournament) => ({ ...tournament, own: true }));
}

/** @param {Summary & {own?: boolean}} tournament */
function outlook({ state, own, settings, qualifier, sign_up_open: open, on_air_at: onAirAt }) {
  if (qualifier?.phase === 'open')
    return { mark: badge('Open to play', 'good'), lead: 'for ', at: qualifier.ends_at };
  if (qualifier?.phase === 'sealed')
    return { mark: badge('Premiere', 'amber'), lead: 'in ', at: qualifier.airs_at };
  if (state === 'running' || onAirAt) return { mark: badge('Live tournament', 'live') };
  const standing = own ? 'You are entered' : open ? 'Sign-up open' : 'Coming up';
  return { mark: badge(standing, 'good'), lead: 'in ', at: settings.starts_at };
}

/** @param {Summary & {own?: boolean}} tournament */
function tournamentRow(tournament) {
  const { id, name, own, sign_up_open: open } = tournament;
  const { mark, lead, at } = outlook(tournament);
  return h(
    'li',
    { class: 'panel live-room' },
    icon('crown'),
    h(
      'div',
      {},
      h('p', { class: 'clip' }, h('b', {}, name)),
      h('p', { class: 'row tight' }, mark, at && h('span', {}, lead, countdownTo(at))),
      at && h('p', { class: 'muted' }, localTime(at)),
    ),
    button(own ? 'Open' : open ? 'Enter' : 'Watch', route(['tournament', id]), 'primary small', {
      'data-key': id,
    }),
  );
}

/** @param {Summary} tournament One without a date comes after those with one. */
const dueAt = ({ settings, on_air_at: onAirAt }) =>
  onAirAt ?? settings.starts_at ?? Number.MAX_SAFE_INTEGER;

/** @param {AbortSignal} signal */
export function currentTournaments(signal) {
  const list = h('ul', { class: 'cards lobby-offers', 'aria-label': 'Tournaments' });
  const show = renderer(list, (/** @type {Summary[]} */ items) => items.map(tournamentRow));
  poll(signal, REFRESH_MS, async () => {
    const [running, coming] = await Promise.all([newest('running'), newest('signup')]);
    const own = running.length + coming.length > 0 ? await findOwn() : [];
    const open = coming
      .filter((each) => each.settings.sign_up || each.settings.starts_at || each.on_air_at)
      .sort((a, b) => dueAt(a) - dueAt(b))
      .slice(0, SIGN_UPS_SHOWN);
    const others = [...running, ...open].filter(({ id }) => !own.some((each) => each.id === id));
    show([...own, ...others]);
  });
  return list;
}
