/** The top of a tournament's page: its broadcast while it runs, and its spectators' chat. */
import { button } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { settings } from '../../session/settings.js';
import { SpectatorChat, withChat } from '../../session/spectator_chat.js';
import { isQualifying } from '../../session/tournament/state.js';
import { createBroadcastPart } from '../../widgets/broadcast/parts.js';
import { keepWatching } from '../../widgets/broadcast/feeds.js';
import { createSpectatorPanel } from '../../widgets/spectators/panel.js';

/** @import { Tournament } from '../../session/tournament/state.js' */
/** @import { Watched } from '../../widgets/broadcast/feeds.js' */

/** The picture's size in the broadcast's unit, --u. A phone gets fewer, and so larger ones. */
const WIDE = { across: 160, down: 108 };
const NARROW = { across: 120, down: 100 };

/** @param {HTMLElement} frame OBS has no container units, so the broadcast uses none. */
function fit(frame) {
  const { clientWidth: width, clientHeight: height } = frame;
  const isNarrow = width < 560;
  const { across, down } = isNarrow ? NARROW : WIDE;
  frame.classList.toggle('narrow', isNarrow);
  frame.style.setProperty('--frame-u', `${Math.min(width / across, height / down)}px`);
}

/** @param {Tournament} tournament A window of tries has nothing to see. */
const hasPicture = (tournament) =>
  tournament.state === 'running' && (!isQualifying(tournament) || tournament.games.length > 0);

/**
 * @param {string} id
 * @param {import('../../net/connection.js').Connection} connection To the tournament's own feed.
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function createOnAir(id, connection, signal, onChange) {
  /** @type {Watched} */
  const event = {
    view: connection.view,
    isLive: () => connection.state === 'live',
    roomMs: () => connection.roomTimeMs,
  };
  const stream = keepWatching(withChat(`t-${id}-stream`), signal);
  const chat = new SpectatorChat(`t-${id}`, stream.view, signal);
  const panel = createSpectatorPanel(chat, signal);
  const frame = h('section', { class: 'event-picture', 'aria-label': 'Broadcast', hidden: true });
  const live = h('div', { class: 'crowd-split event-air' }, frame, panel.element);
  const reveal = button('Show the broadcast and the chat', () => {
    isRevealed = true;
    onChange();
  });
  const slot = () => h('div', { class: 'event-slot' });
  const slots = { first: slot(), afterOwnPanel: slot(), withoutPicture: slot() };
  let isRevealed = false;
  /** @type {AbortController | undefined} */
  let picture;

  /** @param {boolean} wanted */
  function setPicture(wanted) {
    if (wanted === Boolean(picture)) return;
    picture?.abort();
    picture = wanted ? new AbortController() : undefined;
    const context = picture && {
      event,
      stream,
      signal: picture.signal,
      query: new URLSearchParams(),
    };
    fill(frame, context && [createBroadcastPart('broadcast', context), panel.sky]);
    frame.hidden = !wanted;
  }

  /** @type {(tournament: Tournament, isEntrant: boolean) => void} A player's call comes first. */
  function show(tournament, isEntrant) {
    const isHidden = settings.noSpoilers && !isRevealed && tournament.state !== 'signup';
    // Someone who has watched to the end stays for the podium, and the chat stays where it was.
    const isFirst = hasPicture(tournament) || (tournament.state === 'finished' && Boolean(picture));
    setPicture(isFirst && !isHidden);
    const top = isEntrant ? slots.afterOwnPanel : slots.first;
    const place = isFirst ? top : slots.withoutPicture;
    const content = isHidden ? reveal : live;
    if (place.firstChild !== content) fill(place, content);
    for (const other of Object.values(slots)) if (other !== place) fill(other);
  }

  const sizes = new ResizeObserver(() => fit(frame));
  sizes.observe(frame);
  onAbort(signal, () => {
    sizes.disconnect();
    picture?.abort();
  });
  chat.catchUpAfterOutages(connection);
  return { slots, show };
}
