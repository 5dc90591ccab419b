/** The ghost that a solo run races: a stored game, played in step with the live one. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { toast } from '../../lib/components.js';
import { onAbort } from '../../lib/lifetime.js';
import { followDocuments, roomOf, standingsOf } from '../../session/documents.js';
import { api } from '../../session/player.js';

/** @import { ReplayPlayer } from '../../wire/replay.js' */

/** The seat whose colour a ghost wears: white. */
const GHOST_SEAT = 7;

/** @param {string} match */
async function loadReplay(match) {
  const [{ ReplayPlayer }, bytes] = await Promise.all([
    import('../../wire/replay.js'),
    api.bytes(`api/matches/${encodeURIComponent(match)}/feed`),
  ]);
  return new ReplayPlayer(bytes);
}

/** @type {(stage: import('../stage/stage.js').Stage, signal: AbortSignal) => void} */
export function followGhost(stage, signal) {
  /** @type {string | null} */
  let match = null;
  /** @type {ReplayPlayer | null} */
  let replay = null;

  /** @param {string} wanted */
  async function raise(wanted) {
    const loaded = await loadReplay(wanted);
    if (signal.aborted || match !== wanted) return;
    loaded.seek(loaded.durationMs);
    const [best] = standingsOf(loaded.view);
    const board = roomOf(loaded.view)?.seats.find(({ seat }) => seat === best?.seat)?.board ?? 0;
    loaded.seek(0);
    replay = loaded;
    stage.setGhosts([{ view: loaded.view, board, name: best?.name, seat: GHOST_SEAT }]);
  }

  followDocuments(stage.view, signal, () => {
    const wanted = roomOf(stage.view)?.run?.ghost ?? null;
    if (wanted === match) return;
    match = wanted;
    replay = null;
    stage.setGhosts([]);
    if (wanted) raise(wanted).catch(({ message }) => toast(`No ghost: ${message}`, 'error'));
  });
  onAbort(
    signal,
    onFrame(() => replay?.advanceTo(stage.moment()?.gameMs ?? 0)),
  );
}
