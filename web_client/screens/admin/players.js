import { button, panel } from '../../lib/components.js';
import { showPlayerCard } from '../../widgets/moderation/player_card.js';
import { playerSearch } from '../../widgets/moderation/player_search.js';

export function playersPanel() {
  /** @param {import('../../widgets/moderation/player_search.js').Found} found */
  const open = ({ player, name }) =>
    button('Open', () => showPlayerCard(player, search.refresh), 'small', {
      'aria-label': `Open ${name}`,
      'data-key': player,
    });
  const search = playerSearch('api/admin/players', open, 'Muted, renamed or without results');
  return { element: panel('Players', search.element), refresh: search.refresh };
}
