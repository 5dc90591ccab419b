/** `#/tournament-log/ID`: every action and result of a tournament, behind its delay. */
import { button, pageHeader } from '../../lib/components.js';
import { fill } from '../../lib/dom.js';
import { poll } from '../../lib/lifetime.js';
import { api } from '../../session/player.js';
import { route } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { createLog } from '../../widgets/tournament/log.js';

export const title = 'Tournament log';

const REFRESH_MS = 3000;

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [id = ''], signal }) {
  const { name } = await api.get(apiPath(id, 'summary'));
  const log = createLog(api, apiPath(id, 'log'), signal);
  const back = button('Back to the tournament', route(['tournament', id]), 'small');
  fill(root, pageHeader(name, 'Every action, result and ruling, newest first.', back), log.element);
  poll(signal, REFRESH_MS, log.update);
}
