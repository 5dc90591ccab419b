/** The whole picture: a header, the game or a card, a strip of the other matches, and a ticker. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { playerColor } from '../../engine/render/player_colors.js';
import { elementIcon } from '../../games/caves/painter/icons.js';
import { fill, h, setText } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { caveName, followDocuments, roomOf, seatOf, shotOf } from '../../session/documents.js';
import { roundName } from '../../session/tournament/words.js';
import { createExplainer } from '../stage/lead.js';
import { createLogo } from './brand.js';
import { createField } from './field.js';
import { airedAttemptOf, createRescueCaption } from './rescue_caption.js';
import { tournamentMatchOf, createScoreboard, leaderOf } from './scoreboard.js';
import { createTitle } from '../title.js';
import { matchCard } from '../tournament/match_card.js';
import { cardFor, pageOf } from './cards.js';
import { ticker } from './ticker.js';

/** @import { Match, Tournament } from '../../session/tournament/state.js' */
/** @import { Watched } from './feeds.js' */
/** @import { Part } from './parts.js' */

const STRIP_PLACES = 4;

/** @param {Watched} stream The words laid over the boards. */
function bannerOf({ view, roomMs }) {
  const room = roomOf(view);
  if (!room || shotOf(view) !== 'game') return '';
  if (room.paused) return room.resume ? 'Back in a moment' : 'Paused';
  if (room.phase === 'lobby') return 'Waiting for the players';
  if (room.phase === 'countdown') {
    return String(Math.max(1, Math.ceil(((room.phase_ends_ms ?? 0) - roomMs()) / 1000)));
  }
  if (room.phase !== 'result') return '';
  const winner = seatOf(room, leaderOf(view) ?? null);
  return winner ? `${winner.name} wins` : 'A tie';
}

/** @type {(tournament: Tournament, shown: number | undefined, turn: number) => Match[]} */
function otherMatches({ matches }, shown, turn) {
  const others = matches.filter(({ id, players }) => id !== shown && players.every(Boolean));
  const playing = others.filter(({ state }) => state === 'playing');
  if (playing.length > STRIP_PLACES) return pageOf(playing, STRIP_PLACES, turn);
  const played = others.filter(({ state, how }) => state === 'done' && how !== 'unneeded');
  const coming = others.filter(({ state }) => state === 'ready');
  return [...playing, ...played.reverse(), ...coming].slice(0, STRIP_PLACES);
}

/** @type {(tournament: Tournament, match: Match) => HTMLElement} */
function stripItem(tournament, match) {
  const state = { playing: 'Playing', done: 'Result', ready: 'Next', waiting: '' }[match.state];
  const label = h('p', {}, h('b', {}, state), h('span', {}, roundName(tournament, match)));
  return h('li', { class: match.state }, label, matchCard(tournament, match));
}

/** @type {(stream: Watched, tournament: Tournament | undefined) => string} */
function tagOf({ view, isLive }, tournament) {
  if (!isLive()) return 'Reconnecting';
  if (airedAttemptOf(view)) return 'A viewer’s try';
  if (shotOf(view) === 'replay') return 'Replay';
  if (tournament?.called_off) return 'Called off';
  if (tournament?.on_air_at) return 'Starting';
  if (tournament?.state !== 'running')
    return tournament?.state === 'signup' ? 'Sign-up' : 'Finished';
  if (tournament.qualifier?.phase === 'sealed') return 'Sealed';
  return tournament.settings.delay_s ? `${tournament.settings.delay_s} s delay` : 'Live';
}

/** @type {Part} */
export function explainedScoreboard({ event, stream, signal }) {
  const explainer = createExplainer(stream.view);
  followDocuments(stream.view, signal, explainer.show);
  const scoreboard = createScoreboard(stream.view, event.view, signal);
  return h('div', { class: 'cast-score' }, scoreboard, explainer.element);
}

/** @type {Part} */
export function broadcast(context) {
  const { stream, brand, signal, follow, query } = context;
  const logo = h('canvas', { role: 'img', 'aria-label': 'cavecast' });
  const name = h('b', { class: 'cast-event clip' });
  const round = h('span', { class: 'cast-round clip' });
  const tag = h('span', { class: 'cast-tag' });
  const banner = h('p', { class: 'cast-banner' });
  const card = h('div', { class: 'cast-card' });
  const strip = h('ol', { class: 'cast-strip' });
  const game = h(
    'div',
    { class: 'cast-game' },
    explainedScoreboard(context),
    createRescueCaption(stream.view, signal),
    createField(stream.view, signal),
    banner,
    h('p', { class: 'cast-stinger' }, 'Replay'),
  );
  /** @type {Tournament | undefined} */
  let latest;

  follow((tournament, turn) => {
    const match = tournamentMatchOf(stream.view);
    const room = roomOf(stream.view);
    latest = tournament;
    setText(name, tournament?.name ?? '');
    const place = tournament &&
      match &&
      room && [roundName(tournament, match), caveName(room.cave)];
    setText(round, place?.join(' · ') ?? '');
    banner.style.setProperty('--seat', playerColor(leaderOf(stream.view) ?? 0));
    if (shotOf(stream.view) === 'bracket') fill(card, cardFor(tournament, turn, query.get('join')));
    const others = tournament && otherMatches(tournament, match?.match, turn);
    fill(strip, tournament && others?.map((match) => stripItem(tournament, match)));
  });
  onAbort(signal, createTitle(logo).destroy);
  onAbort(
    signal,
    onFrame(() => {
      setText(banner, bannerOf(stream));
      setText(tag, tagOf(stream, latest));
    }),
  );
  const style = { '--rock': `url(${elementIcon('wall').toDataURL()})` };
  const mark = h('div', { class: 'cast-mark' }, createLogo(brand, signal), logo);
  const header = h('header', { class: 'cast-header' }, mark, name, round, tag);
  return h(
    'div',
    { class: 'cast-broadcast', style },
    header,
    game,
    createLogo(brand, signal),
    card,
    strip,
    ticker(context),
  );
}
