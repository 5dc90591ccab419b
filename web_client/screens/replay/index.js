/** `#/replay/ID?t=SECONDS`: a stored game. With `t` it opens paused at that moment. */
import { modeOf } from '../../games/modes.js';
import { api } from '../../shell/player.js';
import { setTitle } from '../../shell/router.js';
import { createStage } from '../../stage/stage.js';
import { addStageTools } from '../../stage/tools.js';
import { ReplayPlayer } from '../../state/replay.js';
import { badge, iconButton } from '../../ui/components.js';
import { fill, h, useStyles } from '../../ui/dom.js';
import { onAbort } from '../../ui/lifetime.js';
import { matchPlace, matchTitle, rankedSeats } from '../matches/match.js';
import { when } from '../matches/when.js';
import { downloadButton, playButtons, shareButton } from './actions.js';
import { createTransport } from './transport.js';

/** @import { Match } from '../matches/match.js' */

useStyles(new URL('../../room/room.css', import.meta.url));
useStyles(new URL('replay.css', import.meta.url));

export const title = 'Replay';
export const layout = 'full';

/** @param {Match} match */
function heading(match) {
  const facts = [match.seats.length === 1 && rankedSeats(match)[0].name, matchPlace(match)];
  return h(
    'div',
    { class: 'room-title' },
    h('h1', { class: 'clip' }, matchTitle(match)),
    badge(`${modeOf(match).label} replay`, 'cyan'),
    !match.ranked && badge('Unranked'),
    h(
      'p',
      { class: 'muted clip' },
      facts.map((fact) => fact && `${fact} · `),
      when(match.finished_at),
    ),
  );
}

/** @param {import('../../shell/router.js').ScreenContext} context */
export async function mount({ root, args: [id = ''], query, signal }) {
  fill(root, h('p', { class: 'muted replay-loading', role: 'status' }, 'Loading the replay…'));
  const path = `api/matches/${encodeURIComponent(id)}`;
  /** @type {[Match, Uint8Array]} */
  const [match, feed] = await Promise.all([api.get(path), api.bytes(`${path}/feed`)]);
  if (signal.aborted) return;
  const player = new ReplayPlayer(feed);
  const stage = createStage(player.view, { signal, clock: () => player.timeMs });
  // The server gives a game on a draft only to its player's token, which a link cannot carry.
  const isPublic = match.cave?.set !== 'draft';
  const toolbar = h(
    'div',
    { class: 'room-toolbar' },
    iconButton('back', 'All replays', '#/matches'),
    heading(match),
    isPublic && shareButton(match, player),
    isPublic && downloadButton(match),
    addStageTools(stage, signal),
  );
  const controls = h(
    'div',
    { class: 'replay-controls' },
    createTransport(player, signal),
    match.cave && playButtons(match, player, signal),
  );
  root.classList.add('room', 'replay');
  fill(root, toolbar, stage.element, controls);
  setTitle(`Replay of ${matchTitle(match)}`);
  onAbort(signal, () => player.pause());

  const seconds = parseFloat(query.get('t') ?? '');
  if (Number.isNaN(seconds)) player.play();
  else player.seek(Math.round(seconds * 1000));
}
