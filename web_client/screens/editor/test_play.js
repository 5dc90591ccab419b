/** A draft in motion: played by its author, or by the solver. One key leads back to the editor. */
import { startControls } from '../../engine/input/controls.js';
import { listenForCommands } from '../../engine/input/keyboard.js';
import { caveTouchControls } from '../../games/caves/controls.js';
import { KeyInputs } from '../../games/caves/key_inputs.js';
import { Element as E } from '../../games/caves/numbers.js';
import { followGame } from '../../games/index.js';
import { badge, button, iconButton, notice } from '../../lib/components.js';
import { fill, h, renderer } from '../../lib/dom.js';
import { onAbort } from '../../lib/lifetime.js';
import { AheadConnection } from '../../net/ahead/connection.js';
import { roomOf } from '../../session/documents.js';
import { api, identity, settleName } from '../../session/player.js';
import { settings } from '../../session/settings.js';
import { redirect } from '../../session/router.js';
import { connectionPanel } from '../../widgets/room/connection_panel.js';
import { choice, choices, roomPanel } from '../../widgets/room/panel.js';
import { fate } from '../../widgets/room/solo.js';
import { createStage } from '../../widgets/stage/stage.js';
import { addStageTools } from '../../widgets/stage/tools.js';
import { createTransport } from '../../widgets/transport/transport.js';
import { ReplayPlayer } from '../../wire/replay.js';
import { nameOf } from './draft.js';
import { listenForShortcuts } from './shortcuts.js';
import { check } from './status.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Room } from '../../session/documents.js' */
/** @import { ScreenContext } from '../../session/router.js' */
/** @import { Project } from './project.js' */
/** @import { Verdict } from './status.js' */

/** @type {(context: ScreenContext, project: Project, kind: string, ...tools: Child[]) => HTMLElement} */
function toolbar({ root, signal }, project, kind, ...tools) {
  const back = () => redirect(project.route());
  listenForShortcuts(signal, { T: back, Escape: back });
  root.classList.add('room');
  const title = h('h1', { class: 'clip' }, nameOf(project.editor.draft));
  return h(
    'div',
    { class: 'room-toolbar' },
    iconButton('back', 'Back to the editor (T)', back),
    h('div', { class: 'room-title' }, title, badge(kind, 'cyan')),
    tools,
  );
}

/** @type {(context: ScreenContext, project: Project, solve: string) => Promise<void>} */
export async function watchSolution(context, project, solve) {
  const { root, signal } = context;
  const path = `api/editor/solves/${encodeURIComponent(solve)}/feed`;
  const feed = await api.bytes(path);
  if (signal.aborted) return;
  const player = new ReplayPlayer(feed);
  const stage = createStage(player.view, followGame(player.view, signal), {
    signal,
    clock: () => player.timeMs,
  });
  root.classList.add('replay');
  fill(
    root,
    toolbar(context, project, 'Solution', addStageTools(stage, signal)),
    stage.element,
    h('div', { class: 'replay-controls' }, createTransport(player, signal)),
  );
  onAbort(signal, () => player.pause());
  player.play();
}

/** @param {Room} room */
const isWon = ({ phase, run }) => phase !== 'playing' && run?.outcome === 'exited';

/** @type {(room: Room, verdict: Verdict) => Child} */
function winWords({ match }, { problems }) {
  if (match?.saved === 'no') return `The win was not saved, so it proves nothing: ${match.error}`;
  if (match?.saved !== 'yes') return 'Saving the win…';
  return problems.length > 0 ? 'The win is saved.' : 'The cave can now be published.';
}

/** @type {(context: ScreenContext, project: Project) => void} */
function explainNoEntrance(context, project) {
  function drawOne() {
    project.editor.take('pencil');
    project.editor.setBrush({ element: E.INBOX });
    redirect(project.route());
  }
  const why = 'The miner appears at the entrance, and this cave has none.';
  const offer = button('Draw an entrance', drawOne, 'primary');
  fill(context.root, toolbar(context, project, 'Test'), notice('Nobody to play', why, offer));
  offer.focus();
}

/** @param {Verdict} verdict So that nobody searches for an exit that is not there. */
function problemLine({ problems }) {
  const fatal = problems.find((problem) => problem.fatal);
  return fatal && h('div', { class: 'room-footer' }, h('p', { class: 'room-hint' }, fatal.message));
}

/** @type {(context: ScreenContext, project: Project) => Promise<void>} */
export async function playDraft(context, project) {
  const { root, signal } = context;
  const verdict = await check(project.entry.draft);
  if (signal.aborted) return;
  if (verdict.entrance === false) return explainNoEntrance(context, project);
  const [{ id }] = await Promise.all([
    api.post('api/editor/play', project.playRequest),
    settleName(),
  ]);
  if (signal.aborted) return;
  const connection = new AheadConnection(id, {
    token: identity.token,
    name: identity.name,
    miner: settings.miner,
  });
  const { view } = connection;
  const stage = createStage(view, followGame(view, signal), {
    signal,
    ownSeat: () => connection.seat,
    clock: () => connection.roomTimeMs,
  });
  const playing = () => {
    const room = roomOf(view);
    return room?.phase === 'playing' ? room : undefined;
  };
  function retry() {
    const room = roomOf(view);
    // A won attempt has to be closed before the run can start again.
    if (room?.phase === 'result' && isWon(room)) connection.send({ type: 'continue' });
    connection.send({ type: 'retry' });
  }
  const commands = () => ({ retry });
  const bindings = () => (playing() && stage.game.current()?.keys) ?? null;
  const inputs = new KeyInputs(() => performance.now());
  connection.inputs = inputs;
  const keys = startControls(signal, inputs, { bindings, commands, onAway() {} });
  listenForCommands(signal, commands);

  /** @param {Room} room */
  function panel(room) {
    const back = choice('Back to the editor', () => redirect(project.route()), 'primary');
    if (isWon(room))
      return roomPanel(
        'Cave cleared!',
        'good low',
        h('p', {}, winWords(room, verdict)),
        choices(back),
      );
    return roomPanel(fate(stage.moment()), 'bad low', choices(back, choice('Try again', retry)));
  }

  const overlay = h('div', { class: 'room-overlay', 'data-menu': true, 'aria-live': 'polite' });
  const showPanel = renderer(overlay, (/** @type {[string, Room?]} */ [state, room]) =>
    state === 'live' && room
      ? room.run?.outcome && !playing() && panel(room)
      : connectionPanel(connection, id, false),
  );
  const touchArea = h('div', { class: 'touch-area' }, caveTouchControls(keys));
  function update() {
    const room = roomOf(view);
    showPanel([connection.state, room]);
    touchArea.hidden = !playing();
    if (room?.cave && isWon(room) && room.match?.id && room.match.saved !== 'no') {
      project.update({ proof: { key: room.cave.key, match: room.match.id } });
    }
  }

  const tools = [iconButton('retry', 'Retry', retry), addStageTools(stage, signal, connection)];
  stage.field.append(overlay);
  fill(
    root,
    toolbar(context, project, 'Test', tools),
    stage.element,
    problemLine(verdict),
    touchArea,
  );
  stage.game.follow(update);
  onAbort(signal, connection.on('state', update));
  onAbort(signal, () => {
    connection.send({ type: 'leave' });
    connection.close();
  });
}
