/** The ghosts that a solo run races: stored games, played in step with the live one. */
import { onFrame } from '../../engine/render/frame_loop.js';
import { toast } from '../../lib/components.js';
import { onAbort } from '../../lib/lifetime.js';
import { roomOf, standingsOf } from '../../session/documents.js';
import { api } from '../../session/player.js';

/** @import { ReplayPlayer } from '../../wire/replay.js' */

/**
 * @typedef {object} WantedGhost
 * @property {string} match
 * @property {string} [name] In place of its player's.
 * @property {number} seat Whose colour it wears.
 *
 * @typedef {object} Recording
 * @property {ReplayPlayer} replay
 * @property {number} board
 * @property {string} player Its name.
 * @property {number[]} diamondsMs When it took each.
 * @property {number | null} exitMs
 *
 * @typedef {Recording & Required<WantedGhost>} RunGhost
 */

/** @type {(match: string) => Promise<Recording>} Of a race, the winner. */
async function loadRecording(match) {
  const path = `api/matches/${encodeURIComponent(match)}`;
  const [{ ReplayPlayer }, bytes, splits, { imported }] = await Promise.all([
    import('../../wire/replay.js'),
    api.bytes(`${path}/feed`),
    api.get(`${path}/splits`),
    api.get(path),
  ]);
  const replay = new ReplayPlayer(bytes);
  replay.seek(replay.durationMs);
  const [{ seat, name, status, diamonds }] = standingsOf(replay.view);
  const board = roomOf(replay.view)?.seats.find((taken) => taken.seat === seat)?.board ?? 0;
  replay.seek(0);
  /** @type {{seat: number, time_ms: number}[]} */
  const items = splits.items;
  const times = items.filter((split) => split.seat === seat).map(({ time_ms }) => time_ms);
  const exitMs = (status === 'exited' && times.pop()) || null;
  // A racer who died started again, and only the diamonds since then count.
  const diamondsMs = times.slice(times.length - diamonds);
  return { replay, board, diamondsMs, exitMs, player: imported ? `${name} (imported)` : name };
}

/**
 * @param {import('../stage/stage.js').Stage} stage
 * @param {AbortSignal} signal
 * @param {() => void} onChange
 */
export function createGhosts(stage, signal, onChange) {
  /** @type {Map<string, Recording | null>} By match; null while it loads, or if it could not. */
  const recordings = new Map();
  /** @type {WantedGhost[]} */
  let wanted = [];
  /** @type {RunGhost[]} */
  let shown = [];

  function show() {
    if (signal.aborted) return;
    shown = wanted.flatMap((ghost) => {
      const recording = recordings.get(ghost.match);
      return recording ? [{ ...recording, ...ghost, name: ghost.name ?? recording.player }] : [];
    });
    stage.setGhosts(
      shown.map(({ replay, board, name, seat }) => ({ view: replay.view, board, name, seat })),
    );
    onChange();
  }

  /** @param {string} match */
  async function load(match) {
    recordings.set(match, null);
    const recording = await loadRecording(match);
    if (recordings.has(match)) recordings.set(match, recording);
    show();
  }

  const advance = () => {
    const gameMs = stage.moment()?.gameMs ?? 0;
    for (const { replay } of shown) replay.advanceTo(gameMs);
  };
  onAbort(signal, onFrame(advance));
  onAbort(signal, () => stage.setGhosts([]));

  return {
    shown: () => shown,
    /** @param {WantedGhost[]} list The first to name a match has it. */
    want(list) {
      const next = list.filter(({ match }, i) => list.findIndex((g) => g.match === match) === i);
      if (JSON.stringify(next) === JSON.stringify(wanted)) return;
      wanted = next;
      for (const match of recordings.keys()) {
        if (!wanted.some((ghost) => ghost.match === match)) recordings.delete(match);
      }
      for (const { match } of wanted.filter((ghost) => !recordings.has(ghost.match))) {
        load(match).catch(({ message }) => toast(`No ghost: ${message}`, 'error'));
      }
      show();
    },
  };
}
