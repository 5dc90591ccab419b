/** What can be done with a replay besides watching it. */
import { button, dialog, iconButton } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { roomOf } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { openRoom } from '../../session/rooms.js';
import { route, shareUrl } from '../../session/router.js';
import { embedButton } from '../../widgets/embed/button.js';
import { voidButton } from '../../widgets/moderation/void_button.js';
import { reportButton, reportableName } from '../../widgets/report.js';
import { replayInvitation } from '../../widgets/rescue/invitation.js';
import { shareDialog } from '../../widgets/share.js';
import { seatName } from '../../widgets/stage/ranking.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Reportable } from '../../widgets/report.js' */
/** @import { Match } from '../../widgets/matches/match.js' */
/** @import { ReplayPlayer } from '../../wire/replay.js' */

const JUST_BEGUN_MS = 3000;

/** @type {(match: Match, player: ReplayPlayer) => HTMLElement} */
export const shareButton = (match, player) =>
  iconButton('link', 'Share this moment', () => {
    const ms = Math.floor(player.timeMs);
    // A link to a moment opens paused, which is no use at the very start or the end.
    const whole = player.playing ? ms < JUST_BEGUN_MS : ms >= player.durationMs;
    player.pause();
    const url = shareUrl(route(['replay', match.id], { t: !whole && ms / 1000 }));
    shareDialog(
      whole ? 'This replay' : `This replay at ${formatDuration(ms)}`,
      url,
      embedButton(() => route(['replay', match.id])),
    );
  });

/** @param {Match} match */
export function downloadButton(match) {
  /** @type {(file: string, label: string, use: string) => HTMLElement} */
  const offer = (file, label, use) =>
    h(
      'div',
      { class: 'stack tight' },
      button([icon('download'), label], api.url(`api/matches/${match.id}/${file}`), '', {
        download: true,
      }),
      h('p', { class: 'muted' }, use),
    );
  return iconButton('download', 'Download', () =>
    dialog(
      'Download',
      offer(
        'replay',
        'Match file',
        'The cave and every input. "cavecast verify" checks the result.',
      ),
      match.mode === 'solo' &&
        offer('replay.bd', 'BDCFF', 'The cave with this run in it, for other cave programs.'),
    ),
  );
}

/** @type {(match: Match, player: ReplayPlayer) => unknown} */
function takeOver(match, player) {
  player.pause();
  const time_ms = player.view.timeMs;
  /** @param {number} seat */
  const from = (seat) => openRoom({ take_over: { match: match.id, time_ms, seat } });
  if (match.seats.length === 1) return from(match.seats[0].seat);
  const playing = match.seats.filter((entrant) => !entrant.time_ms || entrant.time_ms > time_ms);
  return dialog(
    'Take over from whom?',
    h('p', { class: 'muted' }, 'The others repeat their moves. The game is not ranked.'),
    playing.map(({ seat, name }) => button(seatName(seat, name), () => from(seat))),
  );
}

/** @type {(match: Match, player: ReplayPlayer, signal: AbortSignal) => Child} */
function playButtons(match, player, signal) {
  const resume = button('Take over from here', () => takeOver(match, player), 'small primary');
  const follow = () => resume.toggleAttribute('disabled', roomOf(player.view)?.phase !== 'playing');
  onAbort(signal, player.on('change', follow));
  const race = button('Race this ghost', () => openRoom({ ghost: match.id }), 'small');
  // A ghost needs a board of its own, with one miner on it.
  const hasGhost = player.view.boards.length === match.seats.length;
  return [hasGhost && race, resume];
}

/** @param {Match} match */
function reportMatchButton({ id, seats, voided }) {
  const people = seats.filter(({ player }) => player);
  /** @type {Reportable[]} */
  const runs = people.map(({ player, name }) => ({
    label: `The run by ${name}`,
    about: { kind: 'run', match: id, player },
  }));
  const names = people.map((who) => reportableName(who, { match: id }));
  return people.length > 0 && reportButton('Report', ...(voided ? [] : runs), ...names);
}

/** @type {(match: Match, player: ReplayPlayer, signal: AbortSignal) => HTMLElement} */
export const actionRow = (match, player, signal) =>
  h(
    'div',
    { class: 'replay-actions' },
    replayInvitation(match),
    match.cave && playButtons(match, player, signal),
    voidButton(match),
    reportMatchButton(match),
  );
