/** Every tournament that is being played, and the newest that are open for sign-up. Empty if there are none. */
import { badge, button } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { poll } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';

/** @import { Summary } from '../../session/tournament/state.js' */

const REFRESH_MS = 15000;
const SIGN_UPS_SHOWN = 3;
const LOOKED_AT = 50;

/** @type {(state: Summary['state']) => Promise<Summary[]>} */
const newest = (state) =>
  api.get('api/tournaments', { state, limit: LOOKED_AT }).then(
    ({ items }) => items,
    () => [],
  );

/** @param {Summary} tournament */
function tournamentRow({ id, name, state }) {
  const live = state === 'running';
  return h(
    'li',
    { class: 'panel live-room' },
    icon('crown'),
    h(
      'div',
      {},
      h('p', { class: 'clip' }, h('b', {}, name)),
      h('p', {}, live ? badge('Live tournament', 'live') : badge('Sign-up open', 'good')),
    ),
    button(live ? 'Watch' : 'Enter', route(['tournament', id]), 'primary small', {
      'data-key': id,
    }),
  );
}

/** @param {AbortSignal} signal */
export function currentTournaments(signal) {
  const list = h('ul', { class: 'cards lobby-offers', 'aria-label': 'Tournaments' });
  const show = renderer(list, (/** @type {Summary[]} */ items) => items.map(tournamentRow));
  poll(signal, REFRESH_MS, async () => {
    const [running, coming] = await Promise.all([newest('running'), newest('signup')]);
    const open = coming.filter(({ settings }) => settings.sign_up);
    show([...running, ...open.slice(0, SIGN_UPS_SHOWN)]);
  });
  return list;
}
