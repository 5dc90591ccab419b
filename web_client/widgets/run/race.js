/** A solo run as a race against the clock: its targets, its ghosts, and the verdict on each win. */
import { loadLater } from '../../games/caves/later_loader.js';
import { SELF_PACED } from '../../games/messages.js';
import { toast } from '../../lib/components.js';
import { onAbort } from '../../lib/lifetime.js';
import { recall, remember } from '../../lib/tab_storage.js';
import { followSettings } from '../../session/settings.js';
import { chooseGhosts, wantedGhosts } from './ghost_choice.js';
import { createGhosts } from './ghosts.js';
import { createRaceBar } from './race_bar.js';
import { createResultPanel } from './result_panel.js';
import { loadTargets } from './targets.js';
import { judge, nextTarget } from './verdict.js';

/** @import { Situation } from '../room/flows.js' */
/** @import { Place, Targets } from './targets.js' */

/** Others set times too, so a new try looks again once the targets are this old. */
const STALE_MS = 20000;
/** A cave's first game has its par worked out, which mostly takes less than this. */
const PAR_WAIT_MS = 3000;
/** The latest verdict, for a reload: what it was judged against is gone by then. */
const VERDICT_KEY = 'cavecast.verdict.1';

/** @param {Situation} now */
const isWon = ({ room: { run, phase }, standings }) =>
  standings[0]?.status === 'exited' &&
  (phase === 'result' || (phase === 'over' && Boolean(run?.ghost)));

/** @type {(match: string) => import('./verdict.js').Verdict | undefined} */
function recallVerdict(match) {
  const kept = JSON.parse(recall(VERDICT_KEY) || '{}');
  return kept.match === match ? kept.verdict : undefined;
}

/** @type {import('./index.js').CreateStyle} */
export function createRace(first) {
  const { stage, signal } = first;
  let now = first;
  /** @type {Place} */
  let place = { key: '', level: 0, player: '' };
  /** @type {Targets | undefined} */
  let targets;
  /** @type {string[]} */
  let imported = [];
  let loadedMs = 0;
  let round = 0;
  /** @type {ReturnType<typeof createResultPanel> | undefined} */
  let result;
  let judged = false;
  let parTimer = 0;
  onAbort(signal, () => clearTimeout(parTimer));

  const bar = createRaceBar(stage, signal, () => {
    if (now.room.phase === 'playing') now.send({ type: 'pause' });
    return chooseGhosts(place, targets, imported, (matches) => {
      imported = matches;
      showTargets();
    });
  });
  const ghosts = createGhosts(stage, signal, () => bar.showGhosts(ghosts.shown()));

  /** A result keeps the ghosts that it was won against. */
  function showTargets() {
    if (!result) ghosts.want(wantedGhosts(now.room, targets, imported));
    bar.showTarget(targets && now.room.ranked ? nextTarget(targets) : undefined);
  }

  async function refresh() {
    const asked = place;
    const startedMs = (loadedMs = performance.now());
    const loaded = await loadTargets(asked);
    if (place === asked && loadedMs === startedMs && !signal.aborted) {
      targets = loaded;
      showTargets();
    }
    return loaded;
  }

  function awaitPar() {
    clearTimeout(parTimer);
    parTimer = setTimeout(() => {
      if (!result && targets?.medals.par_ms === null) refresh().catch(() => {});
    }, PAR_WAIT_MS);
  }

  function beginRound() {
    const { cave, level, seats } = now.room;
    const next = { key: cave?.key ?? '', level, player: seats[0]?.player ?? place.player };
    const moved = JSON.stringify(next) !== JSON.stringify(place);
    if (moved) [place, targets, imported] = [next, undefined, []];
    // A win that was left before its verdict has changed the targets too.
    const unsure = !targets || (result && !judged);
    [round, result, judged] = [now.room.round, undefined, false];
    const due = unsure || performance.now() - loadedMs > STALE_MS;
    // A crowd of spectators would all ask at once. Without targets there is still a game to play.
    if (due && now.seat !== null) refresh().catch(() => {});
    if (moved) awaitPar();
    showTargets();
  }

  /** @type {(panel: NonNullable<typeof result>, match: string) => Promise<void>} */
  async function giveVerdict(panel, match) {
    const known = targets;
    const after = await refresh();
    const kept = recallVerdict(match);
    // A tab that opens after the win has no earlier targets, and sees where it stands.
    const before = known && known.best?.match !== match ? known : undefined;
    const verdict = kept ?? judge(panel.timeMs, before ?? after, after);
    if (!kept && !before && after.best?.match === match) delete verdict.changeMs;
    remember(VERDICT_KEY, JSON.stringify({ match, verdict }));
    if (panel === result) panel.reveal(after, verdict, !kept);
  }

  function followWin() {
    if (!result) {
      result = createResultPanel(now, ghosts.shown());
      bar.showExit(result.timeMs);
      // The next cave's clock will not wait for its art.
      if (now.room.run?.ends === false) void loadLater();
    }
    result.update(now);
    const { match, ranked } = now.room;
    if (judged || !ranked || now.seat === null || !match?.id) return;
    judged = true;
    giveVerdict(result, match.id).catch(({ message }) => toast(`No ranking: ${message}`, 'error'));
  }

  followSettings(signal, showTargets);
  return {
    bar: now.seat === null ? [bar.gaps] : [bar.gaps, ...bar.own],
    update(situation) {
      const wasRanked = now.room.ranked;
      now = situation;
      const { room } = now;
      if (now.seat !== null && room.self_paced === false) now.send(SELF_PACED);
      if (room.round !== round && room.phase !== 'lobby') beginRound();
      else if (room.ranked !== wasRanked) showTargets();
      if (isWon(now)) followWin();
    },
    panel() {
      if (isWon(now)) return result?.element;
      // The notice of a death says all, and the next try is about to begin.
      return now.room.phase === 'result' ? null : undefined;
    },
  };
}
