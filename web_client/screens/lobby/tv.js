/** The featured game, silent, in a frame that leads to its own page. */
import { display } from '../../games/caves/display.js';
import { gameSource } from '../../games/loader.js';
import { modeOf } from '../../games/modes.js';
import { badge, button } from '../../lib/components.js';
import { h, renderer } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { onAbort } from '../../lib/lifetime.js';
import { Connection } from '../../net/connection.js';
import { presenceOf, roomOf, shotOf } from '../../session/documents.js';
import { caveLink } from '../../widgets/cave_link.js';
import { createStage } from '../../widgets/stage/stage.js';

/** @param {Connection} connection */
function captionOf({ view, state }) {
  const room = roomOf(view);
  if (!room || state !== 'live') {
    return {
      kind: state === 'connecting' || state === 'live' ? 'Tuning in' : 'Reconnecting',
      cave: null,
      text: '',
      viewers: 0,
      page: '#/watch/tv',
    };
  }
  const { demo, tournament } = view.documents.get('tv') ?? {};
  const what = demo ? 'a recorded game' : modeOf(room).label;
  const live = ['result', 'over'].includes(room.phase) ? 'Results' : 'Live';
  if (tournament) {
    const kind = shotOf(view) === 'replay' ? 'Replay' : live;
    const page = `#/tournament/${tournament.id}`;
    return { kind, cave: null, text: tournament.name, viewers: 0, page };
  }
  return {
    page: '#/watch/tv',
    kind: demo ? 'Demo' : live,
    cave: room.cave,
    text: what,
    viewers: demo ? 0 : presenceOf(view).viewers,
  };
}

/** @param {AbortSignal} signal */
export function television(signal) {
  const connection = new Connection('tv');
  const game = gameSource(connection.view, signal, display);
  const stage = createStage(connection.view, game, { signal, clock: () => connection.roomTimeMs });
  const caption = h('div', { class: 'tv-caption' });
  const show = renderer(caption, (/** @type {ReturnType<typeof captionOf>} */ shown) => [
    badge(shown.kind, shown.kind === 'Live' ? 'live' : 'cyan'),
    h('span', { class: 'clip' }, shown.cave && [caveLink(shown.cave), ' · '], shown.text),
    shown.viewers > 0 && h('span', { class: 'muted' }, `${shown.viewers} watching`),
    button([icon('eye'), 'Watch'], shown.page, 'quiet small', { 'data-key': 'watch' }),
  ]);
  const update = () => show(captionOf(connection));
  game.follow(update);
  onAbort(signal, connection.on('state', update));
  onAbort(signal, () => connection.close());
  return h('section', { class: 'tv', 'aria-label': 'TV' }, stage.element, caption);
}
