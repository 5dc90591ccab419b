/** `#/tournament/ID`: a tournament for its players and its audience. `?seat=` is a seat link. */
import { badge, button, checkbox, pageHeader } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { Connection } from '../../net/connection.js';
import { followDocuments } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { relaysOrigin } from '../../session/relay.js';
import { replaceQuery, route, setTitle } from '../../session/router.js';
import { changeSettings, followSettings, settings } from '../../session/settings.js';
import { takeSeat } from '../../session/tournament/positions.js';
import { withoutResults } from '../../session/tournament/spoilers.js';
import { apiPath, tournamentOf } from '../../session/tournament/state.js';
import { describe } from '../../session/tournament/words.js';
import { embedButton } from '../../widgets/embed/button.js';
import { createLostGames } from '../../widgets/rescue/tournament.js';
import { shareDialog } from '../../widgets/share.js';
import {
  createDraw,
  highlightsButton,
  publicLink,
  stateBadge,
} from '../../widgets/tournament/parts.js';
import { qualifyingPanel } from '../../widgets/tournament/qualifying.js';
import { timetablePanel } from '../../widgets/tournament/timetable.js';
import { matchDialog, runningGames } from './games.js';
import { createOnAir } from './on_air.js';
import { createOwnPanel } from './own_panel.js';
import { createRelayPanel } from './relay_panel.js';
import { rulesPanel } from './rules.js';
import { ceremony, fieldPanel, invitation } from './sections.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */

export const title = 'Tournament';

const BAD_LINK =
  'That seat link is incomplete or has been replaced. Ask the organiser for a new one.';

/** @type {Set<string>} Tournaments and matches. They stay revealed after a visit to a replay. */
const revealed = new Set();

/** @param {Tournament} tournament */
function asShown(tournament) {
  if (!settings.noSpoilers) return tournament;
  const ids = tournament.matches.map(({ id }) => id);
  const shown = ids.filter((id) => revealed.has(`${tournament.id} ${id}`));
  return withoutResults(tournament, new Set(shown));
}

/** @param {Tournament} tournament */
function header(tournament) {
  const { id, name, state, settings: rules } = tournament;
  const share = () =>
    shareDialog(
      'This tournament',
      publicLink(id),
      embedButton(() => route(['bracket', id]), 'Embed the bracket'),
    );
  const spoilers = checkbox('No spoilers', settings.noSpoilers, (noSpoilers) =>
    changeSettings({ noSpoilers }),
  );
  spoilers.querySelector('input')?.setAttribute('data-key', 'spoilers');
  return pageHeader(
    name,
    describe(tournament),
    stateBadge(tournament),
    state === 'running' && rules.delay_s > 0 && badge(`${rules.delay_s} s behind`, 'cyan'),
    state !== 'signup' && !tournament.called_off && spoilers,
    highlightsButton(tournament),
    button('Log', route(['tournament-log', id]), 'small', { 'data-key': 'log' }),
    button([icon('link'), 'Share'], share, 'small', { 'data-key': 'share' }),
  );
}

/**
 * A part of the page that is drawn again only when what `needs` picks out has changed.
 * @param {(tournament: Tournament, own?: number) => Child} render
 * @param {(tournament: Tournament) => unknown} needs
 */
function section(render, needs) {
  const element = h('div', { class: 'event-slot' });
  /** @type {() => Child} */
  let latest;
  const draw = renderer(element, () => latest());
  /** @type {(tournament: Tournament, own?: number) => void} */
  function show(tournament, own) {
    latest = () => render(tournament, own);
    draw([needs(tournament), tournament.state, own]);
  }
  return { element, show };
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [id = ''], query, signal }) {
  const seatToken = query.get('seat');
  const origin = await relaysOrigin();
  if (origin && seatToken !== null) return location.replace(origin + location.hash);
  const badLink = seatToken !== null && !(await takeSeat(id, seatToken));
  // The lists can be megabytes, and the feed brings them anyway.
  const summary = await api.get(apiPath(id, 'summary'), { explain: true });
  /** @type {Tournament} */
  let tournament = {
    ...summary,
    entrants: [],
    matches: [],
    standings: [],
    games: [],
    groups: [],
    qualifying: [],
  };
  if (signal.aborted) return;
  replaceQuery({});

  const connection = new Connection(tournament.feed);
  const own = origin
    ? createRelayPanel(origin + location.hash)
    : createOwnPanel(id, signal, update);
  const onAir = createOnAir(id, connection, signal, update);
  const trouble = h('div', { class: 'event-slot', role: 'status' });
  const showTrouble = renderer(
    trouble,
    (text) => text && h('p', { class: 'event-banner' }, `${text}`),
  );
  const draw = createDraw(({ id: match }) => {
    const reveal = () => {
      revealed.add(`${id} ${match}`);
      update();
    };
    const hidden = settings.noSpoilers && !revealed.has(`${id} ${match}`);
    matchDialog(asShown(tournament), match, hidden ? reveal : undefined);
  });
  const lostGames = createLostGames(id, signal);
  const parts = {
    header: section(header, (now) => [
      describe(now),
      now.settings,
      now.paused,
      now.on_air_at,
      now.qualifier?.phase,
      now.matches.some(({ games }) => games.length > 0),
      settings.noSpoilers,
    ]),
    timetable: section(timetablePanel, (now) => [
      now.settings,
      now.starts_soon,
      now.on_air_at,
      now.called_off,
      [now.qualifier?.phase, now.qualifier?.ends_at, now.qualifier?.airs_at],
    ]),
    ceremony: section(ceremony, (now) => now.podium),
    invitation: section(invitation, (now) => now.sign_up_open),
    games: section(runningGames, (now) => [
      now.games,
      now.matches,
      now.paused,
      now.qualifier?.phase,
    ]),
    draw,
    qualifying: section(qualifyingPanel, (now) => [
      now.qualifier,
      now.qualifying,
      now.entrant_count,
    ]),
    field: section(fieldPanel, (now) => [now.entrants, now.standings, now.settings]),
    rules: section(rulesPanel, (now) => now.settings),
  };

  function update() {
    tournament = tournamentOf(connection.view) ?? tournament;
    const shown = asShown(tournament);
    const isBehind = tournament.state === 'signup' && own.hasStarted();
    const ahead = /** @type {Tournament} */ (isBehind ? { ...shown, state: 'running' } : shown);
    const { header: top, timetable, invitation: invite, ...lists } = parts;
    for (const part of [top, timetable, invite]) part.show(ahead);
    if (tournamentOf(connection.view)) {
      for (const part of Object.values(lists)) part.show(shown, own.entrant());
    }
    own.show(tournament);
    if (!origin) lostGames.show(tournament, settings.noSpoilers);
    onAir.show(tournament, own.entrant() !== undefined);
    const states = {
      reconnecting: 'The connection was lost. Reconnecting…',
      gone: 'This tournament is no longer on the server.',
    };
    const lost = /** @type {Record<string, string>} */ (states)[connection.state];
    showTrouble(lost ?? (badLink && BAD_LINK));
    setTitle(tournament.name);
  }

  fill(
    root,
    parts.header.element,
    trouble,
    onAir.slots.first,
    parts.timetable.element,
    h('div', { class: 'event-top' }, own.element, parts.invitation.element),
    onAir.slots.afterOwnPanel,
    [parts.ceremony, parts.games, lostGames, draw, parts.qualifying].map(({ element }) => element),
    onAir.slots.withoutPicture,
    h('div', { class: 'event-columns' }, parts.field.element, parts.rules.element),
  );
  followDocuments(connection.view, signal, update);
  followSettings(signal, update);
  onAbort(signal, connection.on('state', update));
  onAbort(signal, () => connection.close());
}
