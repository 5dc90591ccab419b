import { panel } from '../../lib/components.js';
import { adminApi, powers } from '../../session/admin.js';
import { actionLine } from '../../widgets/moderation/action_line.js';
import { liveList } from './list.js';

export function logPanel() {
  const list = liveList({
    load: (paging) => adminApi.get('api/admin/log', paging),
    empty: 'Nothing has been done yet.',
    row: actionLine,
  });
  const title = powers.host ? 'Who did what' : 'What moderators did';
  return { ...list, element: panel(title, list.element) };
}
