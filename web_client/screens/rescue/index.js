/**
 * `#/rescue/MATCH/PLAYER`: a lost game from its deciding moment, as it went or as that player's
 * attempt did, beside its board. `#/rescue?tournament=&game=` leads to a tournament's game.
 */
import { loadArt } from '../../games/caves/art_loader.js';
import { followGame } from '../../games/index.js';
import { badge, button, iconButton } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { isolate } from '../../lib/format.js';
import { onAbort, poll } from '../../lib/lifetime.js';
import { roomOf } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { navigate, redirect, route, shareUrl } from '../../session/router.js';
import { apiPath } from '../../session/tournament/state.js';
import { rescueBoard } from '../../widgets/rescue/board.js';
import {
  QUESTION,
  rescuesPath,
  rule,
  verdictOf,
  whatWentWrong,
} from '../../widgets/rescue/words.js';
import { shareDialog } from '../../widgets/share.js';
import { createStage } from '../../widgets/stage/stage.js';
import { addStageTools } from '../../widgets/stage/tools.js';
import { createTransport } from '../../widgets/transport/transport.js';
import { ReplayPlayer } from '../../wire/replay.js';

/** @import { ScreenContext } from '../../session/router.js' */
/** @import { Rescues } from '../../widgets/rescue/words.js' */

export const title = QUESTION;
export const layout = 'full';

const BOARD_POLL_MS = 10_000;
const [STORING_TRIES, STORING_WAIT_MS] = [10, 500];

/** @param {ScreenContext} context The game has only just ended, and may not be stored yet. */
async function goToGame({ query, signal }) {
  const path = apiPath(query.get('tournament') ?? '', `games/${Number(query.get('game'))}`);
  for (let tries = 0; tries < STORING_TRIES; tries++) {
    const { match_id: match } = await api.get(path);
    if (signal.aborted) return;
    if (match) return redirect(route(['rescue', match]));
    await new Promise((resolve) => setTimeout(resolve, STORING_WAIT_MS));
  }
  throw new Error('That game has not been played to its end.');
}

/** @param {Rescues} rescues */
function offer(rescues) {
  const { match, mode, name, open } = rescues;
  const begin = async () => navigate(route(['play', (await api.post(rescuesPath(match))).id]));
  return [
    h('p', { class: 'rescue-story' }, whatWentWrong(rescues)),
    open
      ? button(`Take over from ${isolate(name)}`, begin, 'primary', { 'data-key': 'begin' })
      : h('p', { class: 'error-text' }, 'Closed while a tournament counts tries at this cave.'),
    h('p', {}, rule(rescues)),
    h(
      'p',
      { class: 'muted' },
      mode !== 'solo' && 'The others repeat their moves. ',
      'Try as often as you like: it counts only here.',
    ),
  ];
}

/** @type {(rescues: Rescues, watched: string | undefined) => HTMLElement} */
function heading({ match, name, items, cave_name: cave }, watched) {
  const row = items.find(({ player }) => player === watched);
  return h(
    'div',
    { class: 'room-title' },
    h('h1', { class: 'clip' }, QUESTION),
    badge(row ? 'An attempt' : 'As it went', 'cyan'),
    h(
      'p',
      { class: 'muted clip' },
      row ? [verdictOf({ ...row, in_place_of: name }), ' · '] : cave && [cave, ' · '],
      row
        ? h('a', { href: route(['rescue', match]) }, 'As it went')
        : h('a', { href: route(['replay', match]) }, 'The whole game'),
    ),
  );
}

/** @param {ScreenContext} context */
export async function mount(context) {
  const { root, args, signal } = context;
  const [match, watched] = args;
  fill(root, h('p', { class: 'muted replay-loading', role: 'status' }, 'Finding the moment…'));
  if (!match) return goToGame(context);
  const path = rescuesPath(match);
  /** @type {Rescues} */
  const rescues = await api.get(path);
  const feed = watched ? `${path}/${encodeURIComponent(watched)}` : `api/matches/${rescues.match}`;
  const player = new ReplayPlayer(await api.bytes(`${feed}/feed`));
  await loadArt(roomOf(player.view)?.cave);
  if (signal.aborted) return;

  const stage = createStage(player.view, followGame(player.view, signal), {
    signal,
    clock: () => player.timeMs,
    fill: true,
  });
  const back = rescues.tournament ? ['tournament', rescues.tournament] : ['replay', match];
  const toolbar = h(
    'div',
    { class: 'room-toolbar' },
    iconButton('back', `Back to the ${back[0]}`, route(back)),
    heading(rescues, watched),
    iconButton('link', 'Share', () => shareDialog(QUESTION, shareUrl(route(['rescue', ...args])))),
    addStageTools(stage, signal),
  );
  const side = h('aside', { class: 'rescue-side stack' });
  const showSide = renderer(side, (/** @type {Rescues} */ now) => [
    offer(now),
    h('h2', {}, 'Best attempts'),
    rescueBoard(now, { shown: watched }),
  ]);
  const controls = h('div', { class: 'replay-controls' }, createTransport(player, signal));
  const picture = h('div', { class: 'rescue-picture' }, stage.element, controls);
  root.classList.add('room', 'replay');
  fill(root, toolbar, h('div', { class: 'rescue-page' }, picture, side));
  showSide(rescues);
  // After a failure the board stays as it was.
  void poll(signal, BOARD_POLL_MS, () => api.get(path).then(showSide, () => {}));
  onAbort(signal, () => player.pause());
  player.seek(rescues.from_ms);
  player.play();
}
