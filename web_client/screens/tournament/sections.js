/** The parts of a tournament's page that only show things. */
import { badge, panel } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { isCup } from '../../session/tournament/heats.js';
import { isElimination } from '../../session/tournament/state.js';
import { playerName } from '../../widgets/player_name.js';
import { shareBox } from '../../widgets/share.js';
import { downloads, publicLink } from '../../widgets/tournament/parts.js';
import { podium, standingsTable } from '../../widgets/tournament/standings.js';

/** @import { Tournament } from '../../session/tournament/state.js' */

/** @param {Tournament} tournament */
export function ceremony(tournament) {
  if (tournament.state !== 'finished' || tournament.called_off) return null;
  const winner = tournament.podium.find(({ rank }) => rank === 1);
  const hint = 'Results are hidden. Choose a match to watch its games or reveal its result.';
  return h(
    'section',
    { class: 'panel stack event-ceremony' },
    h('h2', {}, winner ? `${winner.name} wins` : 'Finished'),
    tournament.podium.length > 0
      ? podium(tournament)
      : tournament.standings.length === 0 && h('p', { class: 'muted' }, hint),
    downloads(tournament),
  );
}

/** @param {Tournament} tournament */
export const invitation = ({ id, sign_up_open: open }) =>
  open && panel('Bring a friend', shareBox('Sign-up link', publicLink(id)));

/** @type {(tournament: Tournament, own?: number) => HTMLElement} */
export function fieldPanel(tournament, own) {
  const { entrants, standings, state, settings } = tournament;
  if ((isElimination(tournament) || isCup(tournament)) && standings.length > 0) {
    return panel('Standings', standingsTable(tournament, { own }));
  }
  const checking = state === 'signup' && settings.check_in;
  const rows = entrants.map(({ id, seed, name, player, bot, checked_in: checkedIn }) =>
    h(
      'li',
      { class: id === own && 'own' },
      h('span', { class: 'muted' }, seed),
      icon(bot ? 'bot' : 'miner'),
      h('b', { class: 'clip' }, playerName({ name, player, bot })),
      !bot && checking && checkedIn && badge('Here', 'good'),
    ),
  );
  return panel(
    'Players',
    rows.length > 0
      ? h('ol', { class: 'cards event-players' }, rows)
      : h('p', { class: 'muted' }, 'Nobody has entered yet.'),
  );
}
