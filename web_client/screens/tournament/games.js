/** The ways to a tournament's games: those being played, and those of one match. */
import { badge, button, dialog } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { listNames } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { route } from '../../session/router.js';
import { asHeat, heatName, isCup } from '../../session/tournament/heats.js';
import { entrantOf, isQualifying, matchOf, nameOf } from '../../session/tournament/state.js';
import { ENDINGS, roundName } from '../../session/tournament/words.js';
import { matchCard } from '../../widgets/tournament/match_card.js';

/** @import { Game, Tournament } from '../../session/tournament/state.js' */

const SHOWN_HEATS = 8;

/** @type {(tournament: Tournament, game: number) => string} */
const watchRoute = ({ id }, game) => route(['tournament-watch', id, game]);

/** @type {(tournament: Tournament, game: Game) => HTMLElement} */
const airedCard = (tournament, { game, aired_heat: heat, players, cave }) =>
  h(
    'a',
    { class: 'card event-game', href: watchRoute(tournament, game), 'data-key': `game ${game}` },
    h('span', { class: 'label clip' }, `Heat ${heat}`),
    players.map((id) => h('b', { class: 'clip', dir: 'auto' }, nameOf(tournament, id))),
    h(
      'span',
      { class: 'event-side' },
      h('small', { class: 'muted clip' }, cave.name),
      badge('Watch', 'live'),
    ),
  );

/** @type {(tournament: Tournament, game: Game) => HTMLElement | undefined} */
function gameCard(tournament, game) {
  if (game.aired_heat) return airedCard(tournament, game);
  const match = matchOf(tournament, game.match);
  if (!match) return undefined;
  const heat = asHeat(match);
  const racers = match.players.map((id) => entrantOf(tournament, id)?.name ?? 'Hidden');
  const sides = heat
    ? h('b', { class: 'clip' }, listNames(racers))
    : match.players.map((id, slot) =>
        h(
          'span',
          { class: 'event-side' },
          h('b', { class: 'clip', dir: 'auto' }, entrantOf(tournament, id)?.name ?? 'Hidden'),
          match.best_of > 1 && h('b', {}, match.wins[slot]),
        ),
      );
  const running = game.state === 'playing' ? badge('Watch', 'live') : badge('Called');
  return h(
    'a',
    {
      class: 'card event-game',
      href: watchRoute(tournament, game.game),
      'data-key': `game ${game.game}`,
    },
    h(
      'span',
      { class: 'label clip' },
      heat ? heatName(heat, heat.position) : roundName(tournament, match),
    ),
    sides,
    h(
      'span',
      { class: 'event-side' },
      h('small', { class: 'muted clip' }, game.cave.name),
      game.paused || tournament.paused ? badge('Paused', 'amber') : running,
    ),
  );
}

/** @param {Tournament} tournament */
export function runningGames(tournament) {
  if (tournament.state !== 'running') return null;
  if (isQualifying(tournament) && tournament.games.length === 0) return null;
  const cards = tournament.games.map((game) => gameCard(tournament, game));
  const rest = isCup(tournament) ? cards.splice(SHOWN_HEATS) : [];
  return h(
    'section',
    { class: 'stack' },
    h('h2', {}, 'Now playing'),
    cards.length > 0
      ? h('div', { class: 'cards event-games' }, cards)
      : h(
          'p',
          { class: 'muted' },
          tournament.paused ? 'The referee has paused play.' : 'The next games are about to open.',
        ),
    rest.length > 0 &&
      h('p', { class: 'muted' }, `And ${rest.length} more: choose any heat below.`),
  );
}

/**
 * @param {Tournament} tournament
 * @param {number} id Of the match.
 * @param {() => void} [reveal] Given while its result is hidden.
 */
export function matchDialog(tournament, id, reveal) {
  const match = matchOf(tournament, id);
  if (!match) return;
  const open = tournament.games.find((game) => game.match === id);
  const replays = match.games.map(({ game, winner, overturned }, index) => {
    const raced = asHeat(match)?.games[index].places.filter(Boolean).length ?? 2;
    if (!reveal && raced < 2) return h('p', { class: 'muted' }, `Game ${index + 1}: too few came.`);
    const result = winner ? `${nameOf(tournament, winner)} won` : 'tied';
    const label = reveal
      ? `Game ${index + 1}`
      : `Game ${index + 1}: ${result}${overturned ? ', by a ruling' : ''}`;
    return button([icon('play'), label], watchRoute(tournament, game));
  });
  const ending = ENDINGS[match.how ?? ''];
  const onReveal = () => {
    reveal?.();
    opened.close();
  };
  const opened = dialog(
    isCup(tournament)
      ? heatName(match, match.position)
      : `${roundName(tournament, match)}: match ${id}`,
    matchCard(tournament, match),
    ending && h('p', { class: 'muted' }, `Outcome: ${ending.toLowerCase()}.`),
    replays,
    open && button([icon('eye'), 'Watch live'], watchRoute(tournament, open.game), 'primary'),
    reveal && button('Reveal the result', onReveal),
  );
}
