/** Entering players whom the server knows, so that their rating and history follow them. */
import { button, panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { takesEntries } from '../../session/tournament/state.js';
import { playerSearch } from '../../widgets/moderation/player_search.js';

/** @type {(admin: import('./tournament_admin.js').TournamentAdmin) => import('./tournament_admin.js').Tab} */
export function invitePanel(admin) {
  const search = playerSearch(admin.path('admin/players'), ({ player, name, guest }) => {
    const { entrants, settings } = admin.event;
    if (entrants.some((each) => each.player === player))
      return h('span', { class: 'muted' }, 'Entered');
    if (guest && settings.claimed_only) return h('span', { class: 'muted' }, 'Not claimed');
    const invite = () => admin.act('invite', { players: [player] });
    return button('Invite', invite, 'small', {
      'aria-label': `Invite ${name}`,
      'data-key': player,
    });
  });
  const lead = 'They play as themselves, with their rating, and find it in the lobby.';
  const element = panel(
    'Add players from this site',
    search.element,
    h('p', { class: 'muted' }, lead),
  );
  return {
    element,
    update() {
      const { entrants, settings } = admin.event;
      element.hidden = !takesEntries(admin.event);
      search.redraw([entrants, settings.claimed_only]);
    },
  };
}
