/** `#/replay/ID?t=SECONDS`: a stored game. With `t` it opens paused at that moment. */
import { loadArt } from '../../games/caves/art_loader.js';
import { followGame } from '../../games/index.js';
import { modeOf } from '../../games/modes.js';
import { badge, iconButton } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { when } from '../../lib/when.js';
import { roomOf } from '../../session/documents.js';
import { isEmbed } from '../../session/embed.js';
import { api } from '../../session/player.js';
import { route, setTitle } from '../../session/router.js';
import { caveLink } from '../../widgets/cave_link.js';
import { matchPlace, matchTitle } from '../../widgets/matches/match.js';
import { playerNames } from '../../widgets/player_name.js';
import { createStage } from '../../widgets/stage/stage.js';
import { addStageTools } from '../../widgets/stage/tools.js';
import { createTransport } from '../../widgets/transport/transport.js';
import { ReplayPlayer } from '../../wire/replay.js';
import { actionRow, downloadButton, shareButton } from './actions.js';
import { createClipper } from './clip.js';
import { createTimeline } from './timeline.js';

/** @import { Match } from '../../widgets/matches/match.js' */

export const title = 'Replay';
export const layout = 'full';

/** The name is the public one, which trails by the tournament's delay. @param {string} id */
function tournamentLink(id) {
  const name = h('bdi', { class: 'clip' }, 'Tournament');
  api.get(`api/tournaments/${id}/summary`).then(
    (summary) => (name.textContent = summary.name),
    () => {}, // The link serves without its name.
  );
  return h(
    'a',
    { class: 'replay-tournament', href: route(['tournament', id]) },
    icon('crown'),
    name,
  );
}

/** @param {Match} match */
function heading(match) {
  const { cave, level, imported, seats } = match;
  const facts = [imported ? seats[0].name : playerNames(seats), matchPlace(match)];
  return h(
    'div',
    { class: 'room-title' },
    h('h1', { class: 'clip' }, cave ? caveLink(cave, { level }) : matchTitle(match)),
    match.tournament && tournamentLink(match.tournament.id),
    badge(`${imported ? 'Imported' : modeOf(match).label} replay`, 'cyan'),
    match.voided ? badge('Voided', 'bad') : !match.ranked && badge('Unranked'),
    h(
      'p',
      { class: 'muted clip' },
      facts.map((fact) => fact && [fact, ' · ']),
      imported ? imported.date || 'undated' : when(match.finished_at),
    ),
  );
}

/** @param {import('../../session/router.js').ScreenContext} context */
export async function mount({ root, args: [id = ''], query, signal }) {
  fill(root, h('p', { class: 'muted replay-loading', role: 'status' }, 'Loading the replay…'));
  const path = `api/matches/${encodeURIComponent(id)}`;
  /** @type {[Match, Uint8Array]} */
  const [match, feed] = await Promise.all([api.get(path), api.bytes(`${path}/feed`)]);
  const player = new ReplayPlayer(feed);
  await loadArt(roomOf(player.view)?.cave);
  if (signal.aborted) return;
  const timeline = createTimeline(player, signal);
  const stage = createStage(player.view, followGame(player.view, signal), {
    signal,
    clock: () => player.timeMs,
    fill: true,
  });
  // The server gives a game on a draft only to its player's token, which a link cannot carry.
  const isPublic = match.cave?.set !== 'draft';
  const clipper = !isEmbed && createClipper(match, feed, player);
  const toolbar = h(
    'div',
    { class: 'room-toolbar' },
    iconButton('back', 'All replays', '#/matches'),
    heading(match),
    isPublic && shareButton(match, player),
    isPublic && !isEmbed && downloadButton(match),
    clipper && clipper.toggle,
    addStageTools(stage, signal),
  );
  const controls = h(
    'div',
    { class: 'replay-controls' },
    createTransport(player, signal, timeline),
    timeline?.legend,
    !isEmbed && actionRow(match, player, signal),
  );
  if (clipper) {
    controls.querySelector('.replay-track')?.append(clipper.handles);
    controls.append(clipper.bar);
  }
  root.classList.add('room', 'replay');
  fill(root, toolbar, stage.element, controls);
  setTitle(`Replay of ${matchTitle(match)}`);
  onAbort(signal, () => player.pause());

  const seconds = parseFloat(query.get('t') ?? '');
  if (Number.isNaN(seconds)) player.play();
  else player.seek(Math.round(seconds * 1000));
}
