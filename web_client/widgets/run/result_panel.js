/** The moment after a win: the time, what it amounts to, and what to beat next. */
import { COMMANDS, codesOf, keyName } from '../../engine/input/bindings.js';
import { CONTINUE, AGAIN, RETRY } from '../../games/messages.js';
import { button } from '../../lib/components.js';
import { fill, h, renderer, setText } from '../../lib/dom.js';
import { formatDuration, formatNumber, ordinal, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { route } from '../../session/router.js';
import { medalIcon, medalLadder } from '../medals/medals.js';
import { leave } from '../room/leave.js';
import { choices, savedLine } from '../room/panel.js';
import { dailyRow, firstClearRow, pastDayRow, totalRow } from './additions.js';
import { celebrate } from './celebration.js';
import { OWN_BEST } from './ghost_choice.js';
import { ghostIcon, targetIcon } from './race_bar.js';
import { formatGap, formatSeconds, gapMs, gapTone, nextTarget } from './verdict.js';

/** @import { Child } from '../../lib/dom.js' */
/** @import { Situation } from '../room/flows.js' */
/** @import { RunGhost } from './ghosts.js' */
/** @import { Targets } from './targets.js' */
/** @import { Verdict } from './verdict.js' */

/** @typedef {{now: Situation, timeMs: number, targets: Targets, verdict: Verdict}} Win */

/** @type {((win: Win) => Child | Promise<Child>)[]} Further rows, for a win that is saved and ranked. */
const ADDITIONS = [firstClearRow, dailyRow, totalRow];

/** @type {(label: string, value: Child, note?: Child) => HTMLElement} */
const fact = (label, value, note) =>
  h(
    'div',
    {},
    h('dt', { class: 'label' }, label),
    h('dd', {}, value),
    h('dd', { class: 'muted' }, note),
  );

/** @param {Win} win */
function changeLine({ verdict: { changeMs }, timeMs, targets }) {
  if (changeMs === undefined) return 'Your best time';
  if (changeMs === null) return targets.best?.time_ms === timeMs && 'Your first clear';
  if (changeMs === 0) return 'Level with your best';
  return [
    h('b', { class: 'run-gap', 'data-tone': gapTone(changeMs) }, formatGap(changeMs)),
    ` from your ${changeMs < 0 ? 'old ' : ''}best of ${formatDuration(timeMs - changeMs)}`,
  ];
}

/** @param {Win} win */
function rankFact({ targets: { best, players }, verdict: { placesGained } }) {
  if (!best) return null;
  const climbed = placesGained > 0 && `, up ${formatNumber(placesGained)}`;
  const among = players === 1 ? 'only you so far' : [`of ${formatNumber(players)}`, climbed];
  return fact('Rank', [best.rank === 1 && icon('crown'), ordinal(best.rank)], among);
}

/** @param {Win} win */
function targetFact({ targets }) {
  const [next, best] = [nextTarget(targets), targets.best];
  if (!best) return null;
  if (!next) return fact('Next target', [ghostIcon(), 'Your ghost'], 'nobody is faster');
  const toFindMs = gapMs(best.time_ms, next.timeMs);
  return fact(
    'Next target',
    [targetIcon(next), h('bdi', { class: 'clip' }, next.label)],
    `${formatDuration(next.timeMs)} · ${toFindMs ? `${formatSeconds(toFindMs)} s to find` : 'level with you'}`,
  );
}

/** @type {(ghost: RunGhost, timeMs: number) => Child} */
function ghostLine({ player, exitMs }, timeMs) {
  if (exitMs === null) return null;
  const gap = gapMs(timeMs, exitMs);
  const verb = gap < 0 ? 'Beat ' : gap > 0 ? 'Behind ' : 'Level with ';
  const margin = gap !== 0 && ` by ${formatSeconds(gap)} s`;
  return h(
    'p',
    { class: 'run-duel' },
    ghostIcon(),
    h('span', {}, verb, h('b', {}, player), margin),
  );
}

/** @param {Situation} now */
function buttons(now) {
  const { room, send } = now;
  const { run, cave, level, phase } = room;
  if (!run || !cave) return null;
  const board = route(['leaderboards', 'cave', cave.set, cave.number], { level, by: 'time' });
  const [retryKey] = codesOf(COMMANDS, 'retry');
  /** @type {(label: string, key: string | undefined, act: () => void, classes?: string) => HTMLElement} */
  const offer = (label, key, act, classes) =>
    button([label, key && h('kbd', { 'aria-hidden': 'true' }, keyName(key))], act, classes, {
      'data-key': label,
    });
  const goesOn = phase === 'result' && (run.speedrun || cave.count > 1);
  const again = () => send(phase === 'result' ? AGAIN : RETRY);
  if (now.seat === null) return choices(button('Leaderboard', board));
  return choices(
    !run.speedrun && offer('Try again', retryKey, again, goesOn ? '' : 'primary'),
    goesOn && offer(run.ends ? 'Finish' : 'Next cave', 'Enter', () => send(CONTINUE), 'primary'),
    !goesOn && [button('Leaderboard', board), button('Lobby', () => leave(now))],
  );
}

/**
 * It is made once for a win and then filled in, so that its entrance is not played twice.
 * @param {Situation} now
 * @param {RunGhost[]} ghosts Those that it was raced against.
 */
export function createResultPanel(now, ghosts) {
  const [{ time_ms: timeMs, diamonds, score }] = now.standings;
  const emblem = h('div', { class: 'run-emblem' }, icon('gem'));
  const title = h('h2', {}, 'Cave cleared!');
  const change = h('p', { class: 'run-change' });
  const details = h('div', { class: 'run-details' });
  const footer = h('div', { class: 'run-footer' });
  const rivals = ghosts.filter(({ name }) => name !== OWN_BEST);
  const panel = h(
    'section',
    { class: 'room-panel panel low run-result', 'data-tier': 'clear' },
    h(
      'div',
      { class: 'run-headline' },
      emblem,
      title,
      h('p', { class: 'run-time' }, formatDuration(timeMs)),
      change,
    ),
    h(
      'div',
      { class: 'run-rest' },
      rivals.map((ghost) => ghostLine(ghost, timeMs)),
      details,
      footer,
    ),
  );
  const element = h('div', { class: 'run-result-frame' }, panel);
  const haul = `${plural(diamonds, 'diamond')} · ${plural(score, 'point')}`;
  const showFooter = renderer(footer, () => [
    buttons(now),
    h('div', { class: 'run-small-print' }, h('p', { class: 'muted' }, haul), savedLine(now.room)),
  ]);

  /** @param {Child | Promise<Child>} content Its place is kept, so that rows come in order. */
  function addRow(content) {
    const row = details.appendChild(h('div'));
    Promise.resolve(content).then(
      (child) => fill(row, child),
      () => row.remove(),
    );
  }

  return {
    element,
    timeMs,
    /** @param {Situation} situation */
    update(situation) {
      now = situation;
      showFooter([now.room.match, now.seat]);
      if (now.room.ranked || change.textContent) return;
      setText(change, 'Unranked, so it sets no best and wins no medal');
      if (now.seat !== null) addRow(pastDayRow(now.room));
    },
    /** @type {(targets: Targets, verdict: Verdict, fresh: boolean) => void} */
    reveal(targets, verdict, fresh) {
      const win = { now, timeMs, targets, verdict };
      const { tier, newMedal } = verdict;
      Object.assign(panel.dataset, { tier, medal: newMedal ?? '' });
      if (tier === 'record') fill(emblem, icon('crown'));
      else if (newMedal) fill(emblem, medalIcon(newMedal));
      else if (tier === 'best') fill(emblem, icon('clock'));
      setText(title, verdict.title);
      fill(change, changeLine(win));
      fill(
        details,
        h('dl', { class: 'run-facts' }, rankFact(win), targetFact(win)),
        medalLadder(targets.medals),
      );
      for (const addition of ADDITIONS) addRow(addition(win));
      if (fresh) celebrate(now.stage, element, verdict);
    },
  };
}
