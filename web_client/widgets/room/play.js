/** A room's page, with a seat and the controls. */
import { startControls } from '../../engine/input/controls.js';
import { listenForCommands } from '../../engine/input/keyboard.js';
import { iconButton } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { onRename } from '../../session/player.js';
import { remount } from '../../session/router.js';
import { flowOf } from './flows.js';
import { showRoom } from './page.js';

/** @import { KeySink } from '../../engine/input/keys.js' */
/** @import { Game } from '../../games/game.js' */
/** @import { AheadConnection } from '../../net/ahead/connection.js' */
/** @import { Room } from '../../session/documents.js' */

/** @param {Room} room Nothing will move until someone chooses something. */
const isIdle = ({ phase, phase_ends_ms }) => phase !== 'playing' && phase_ends_ms === null;

/** @param {Room} room */
const takesKeys = ({ phase, paused, resume }) =>
  phase === 'countdown' || (phase === 'playing' && (!paused || Boolean(resume)));

/**
 * @param {import('../../session/router.js').ScreenContext} context
 * @param {AheadConnection} connection Closed with the screen.
 */
export function play(context, connection) {
  const { root, signal } = context;
  const { stage, situation, chat, toolbar, run } = showRoom(
    context,
    connection,
    () => connection.seat ?? null,
  );

  const live = () => (connection.state === 'live' ? situation() : undefined);
  const commands = () => {
    const now = live();
    return now ? { chat: chat.open, ...flowOf(now.room).commands?.(now) } : {};
  };
  const bindings = () => {
    const now = live();
    const own = run.style()?.bindings;
    if (now && own) return own();
    return now && takesKeys(now.room) ? now.game.keys : null;
  };
  const onAway = () => {
    const now = live();
    if (now) flowOf(now.room).onAway?.(now);
  };
  /** @type {KeySink | undefined} None until the game has loaded. */
  let receiver;
  /** @type {KeySink} */
  const sink = {
    key(key, state, tapMs) {
      if (!run.style()?.takeKey?.(key, state === 'pressed')) receiver?.key(key, state, tapMs);
    },
    releaseAll() {
      run.style()?.releaseAll?.();
      receiver?.releaseAll();
    },
  };
  const keys = startControls(signal, sink, { bindings, commands, onAway });
  listenForCommands(signal, commands);

  // A thumb has no other way out of a dead end where there is no retry.
  const giveUp = iconButton('skull', 'Give up this life', () => {
    for (const key of ['give_up', null]) keys.set('toolbar', key);
  });
  toolbar.add(giveUp);
  const touchArea = root.appendChild(h('div', { class: 'touch-area' }));

  /** @param {Game} game */
  function addControls({ createControls }) {
    const controls = createControls({
      connection,
      picture: stage,
      keys,
      signal,
      isActive: () => bindings() !== null,
    });
    receiver = controls.sink;
    connection.inputs = controls.inputs;
    touchArea.append(controls.touch);
  }

  stage.game.follow(() => {
    const { room, game } = situation() ?? {};
    giveUp.hidden = room?.phase !== 'playing' || !game?.keys.give_up || 'retry' in commands();
    touchArea.hidden = !room || (isIdle(room) && bindings() === null);
    if (game && !touchArea.firstChild) addControls(game);
    // A solo run moves on to its next cave by itself, and must not play on unattended.
    if (!document.hasFocus()) onAway();
  });
  onAbort(
    signal,
    connection.on('state', () => connection.state !== 'live' && keys.releaseAll()),
  );
  onRename(remount, signal); // a name is given on joining
  onAbort(signal, () => connection.close());
}
