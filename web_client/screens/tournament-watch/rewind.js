/** A running game from behind. It plays what the feed has carried, and fetches more on reaching the end. */
import { followGame } from '../../games/index.js';
import { badge, button, iconButton } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { roomOf } from '../../session/documents.js';
import { api } from '../../session/player.js';
import { redirect, route } from '../../session/router.js';
import { createStage } from '../../widgets/stage/stage.js';
import { addStageTools } from '../../widgets/stage/tools.js';
import { createTransport } from '../../widgets/transport/transport.js';
import { ReplayPlayer } from '../../wire/replay.js';

const REWIND_MS = 10000;
/** Any closer to live than this, and one may as well be there. */
const CAUGHT_UP_MS = 1500;

/**
 * @param {import('../../session/router.js').ScreenContext} context
 * @param {string} path Of the game's feed so far.
 */
export async function showRewound({ root, args, signal }, path) {
  let player = new ReplayPlayer(await api.bytes(path));
  if (signal.aborted) return;
  const { view } = player;
  const stage = createStage(view, followGame(view, signal), { signal, clock: () => player.timeMs });
  const transport = h('div', { class: 'replay-transport' });
  const goLive = () => redirect(route(['tournament-watch', ...args]));
  let stretch = new AbortController();

  /** @param {number} timeMs */
  function playFrom(timeMs) {
    stretch = new AbortController();
    fill(transport, createTransport(player, stretch.signal));
    player.seek(timeMs);
    player.play();
    const stop = player.on('change', () => player.timeMs >= player.durationMs && extend());
    onAbort(stretch.signal, stop);
  }

  async function extend() {
    stretch.abort();
    const { durationMs, speed } = player;
    const bytes = await api.bytes(path).catch(() => null);
    if (signal.aborted) return;
    if (bytes) player = new ReplayPlayer(bytes, { view });
    if (player.durationMs - durationMs < CAUGHT_UP_MS) return goLive();
    player.speed = speed;
    playFrom(durationMs);
  }

  playFrom(player.durationMs - REWIND_MS);
  const names = roomOf(view)?.seats.map(({ name }) => name);
  const heading = h('h1', { class: 'clip' }, names?.join(' v ') ?? 'Game');
  root.classList.add('room', 'replay');
  fill(
    root,
    h(
      'div',
      { class: 'room-toolbar' },
      iconButton('back', 'Back to the tournament', route(['tournament', args[0]])),
      h('div', { class: 'room-title' }, heading, badge('Rewound', 'cyan')),
      addStageTools(stage, signal),
    ),
    stage.element,
    h(
      'div',
      { class: 'replay-controls' },
      transport,
      h('div', { class: 'replay-actions' }, button('Return to live', goLive, 'primary small')),
    ),
  );
  onAbort(signal, () => {
    stretch.abort();
    player.pause();
  });
}
