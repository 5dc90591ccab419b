/** #/caster/ID?token=...: the games with no delay, and the say over what the stream shows. */
import { button, checkbox, notice, pageHeader, panel, showError } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { onAbort, poll } from '../../lib/lifetime.js';
import { recall, remember } from '../../lib/tab_storage.js';
import { Api, ApiError } from '../../net/api.js';
import { followDocuments } from '../../session/documents.js';
import { replaceQuery } from '../../session/router.js';
import { lineUp } from '../../session/tournament/heats.js';
import { apiPath, nameOf, tournamentOf } from '../../session/tournament/state.js';
import { keepWatching } from '../../widgets/broadcast/feeds.js';
import { overlayLink } from '../../widgets/broadcast/links.js';
import { bestAttemptsPanel } from '../../widgets/rescue/tournament.js';
import { createMonitors } from './monitors.js';

/** @import { ScreenContext } from '../../session/router.js' */
/** @import { Tournament } from '../../session/tournament/state.js' */

/**
 * @typedef {{shot: 'bracket' | 'game' | 'replay' | null, game?: number | null, rescue?: string}} Cue
 * @typedef {Cue & {automatic: boolean, cues: (Cue & {in_ms: number})[], replays: number[]}} Direction
 */

export const title = 'Caster';

const POLL_MS = 1000;

/**
 * The token leaves the address bar, which a caster's screen may well show, and stays with the tab.
 * @type {(id: string, query: URLSearchParams) => string}
 */
function takeToken(id, query) {
  const key = `cavecast-caster-${id}`;
  const token = query.get('token') ?? recall(key);
  if (!token) throw new Error('Open the caster’s link that the organiser gave you.');
  remember(key, token);
  replaceQuery({});
  return token;
}

/** @type {(tournament: Tournament | undefined, game: Cue['game']) => string} */
function gameName(tournament, game) {
  const open = tournament?.games.find((each) => each.game === game);
  const match = tournament?.matches.find(({ games }) => games.some((each) => each.game === game));
  const players = (open ?? match)?.players;
  return tournament && players
    ? lineUp(players.map((id) => nameOf(tournament, id)))
    : `game ${game}`;
}

/** @type {(tournament: Tournament | undefined, cue: Cue) => string} */
function cueName(tournament, { shot, game }) {
  if (shot === null) return 'Back to the director';
  if (shot === 'bracket') return 'The bracket';
  return `${shot === 'replay' ? 'Replay of ' : ''}${gameName(tournament, game)}`;
}

/** @type {(tournamentNow: () => Tournament | undefined, give: (cue: Cue) => unknown) => {element: HTMLElement, show: (direction: Direction) => void}} */
function createShotControls(tournamentNow, give) {
  const [status, replays] = [h('div', { role: 'status' }), h('div', { class: 'stack tight' })];
  const showStatus = renderer(status, (/** @type {string[]} */ lines) =>
    lines.map((line) => h('p', {}, line)),
  );
  const showReplays = renderer(replays, (/** @type {[number, string][]} */ list) =>
    list.map(([game, label]) => button(label, () => give({ shot: 'replay', game }), 'small')),
  );
  const actions = h(
    'div',
    { class: 'row' },
    button('Automatic', () => give({ shot: null }), 'primary'),
    button('Bracket', () => give({ shot: 'bracket' })),
  );
  return {
    element: h('div', { class: 'stack' }, status, actions, replays),
    show(direction) {
      const tournament = tournamentNow();
      showStatus([
        `${cueName(tournament, direction)}, chosen by ${direction.automatic ? 'the director' : 'a caster'}`,
        ...direction.cues.map(
          (cue) => `In ${Math.ceil(cue.in_ms / 1000)} s: ${cueName(tournament, cue)}`,
        ),
      ]);
      showReplays(
        direction.replays.map((game) => [game, cueName(tournament, { shot: 'replay', game })]),
      );
    },
  };
}

/** @param {unknown} error What to show in place of the page, if trying again would not help. */
function endNotice(error) {
  if (!(error instanceof ApiError) || ![403, 404].includes(error.status)) return null;
  return error.status === 404
    ? notice('This tournament is gone', 'It is no longer on the server.')
    : notice(
        'You are not a caster here',
        'The organiser has removed this link. Ask for a new one.',
      );
}

/** @param {ScreenContext} context */
export async function mount({ root, args: [id], query, signal: screen }) {
  const casting = new AbortController();
  const { signal } = casting;
  onAbort(screen, () => casting.abort());
  /** @param {unknown} error */
  function endIfFinal(error) {
    const ending = endNotice(error);
    if (ending) casting.abort();
    if (ending) fill(root, ending);
    return ending;
  }
  const token = takeToken(id, query);
  const api = new Api({ token });
  const path = apiPath(id, 'director');
  const live = await api.get(apiPath(id, 'live')).catch((error) => {
    if (!endIfFinal(error)) throw error;
  });
  if (!live) return;
  const { name, settings } = live;
  /** @param {string} url */
  const openSocket = (url) => new WebSocket(`${url}?caster=${encodeURIComponent(token)}`);
  const { view } = keepWatching(`t-${id}`, signal, { openSocket });
  let atOnce = false;

  /** @param {Cue} cue A replay is of something that the audience has seen, so it need not wait. */
  function give(cue) {
    const body = { ...cue, at_once: atOnce || cue.shot === 'replay' };
    return api.post(path, body).then(controls.show, showError);
  }

  const controls = createShotControls(() => tournamentOf(view), give);
  const monitors = createMonitors(view, signal, openSocket, (game) => give({ shot: 'game', game }));
  const timing =
    settings.delay_s > 0 &&
    checkbox(`Cut at once, without waiting ${settings.delay_s} s`, atOnce, (checked) => {
      atOnce = checked;
    });
  const attempts = bestAttemptsPanel(id, signal, ({ game, player }) =>
    give({ shot: 'replay', game, rescue: player }),
  );
  const programme = h('iframe', { src: overlayLink(id), title: 'The stream' });
  root.classList.add('caster');
  root.append(
    pageHeader(name, 'You see the games as they happen. Keep this page off the stream.'),
    h(
      'div',
      { class: 'caster-room' },
      monitors.element,
      h('div', { class: 'stack' }, panel('On air', programme, controls.element, timing), attempts),
    ),
  );
  followDocuments(view, signal, () => monitors.show(tournamentOf(view)));
  // The monitor of the stream already shows when the server cannot be reached.
  void poll(signal, POLL_MS, () =>
    api.get(path).then(controls.show, (error) => void endIfFinal(error)),
  );
}
