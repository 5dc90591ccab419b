/** The queue of reports. It moves only when the moderator acts, so that no tap lands on another report. */
import { badge, button, notice, pager, segmented } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { when } from '../../lib/when.js';
import { adminApi } from '../../session/admin.js';
import { askToBan, askToRename, playerPath } from '../../widgets/moderation/actions.js';
import { restoreMatch, voidMatch } from '../../widgets/moderation/actions.js';
import { showPlayerCard } from '../../widgets/moderation/player_card.js';
import { showCave, showChat, showCopy, showName, showRun } from './evidence.js';
import { PUBLISHED_SET, removeCaveButton } from './published.js';

/** @import { Child } from '../../lib/dom.js' */

/**
 * @typedef {object} Report
 * @property {number} id
 * @property {keyof typeof KINDS} kind
 * @property {string | null} player
 * @property {string | null} name
 * @property {any} evidence
 * @property {string} opened_at
 * @property {'acted' | 'dismissed' | null} outcome
 * @property {number} reporter_count
 * @property {{name: string | null, note: string}[]} reporters
 *
 * @typedef {(what: string, undo?: () => Promise<unknown>) => Promise<void>} Settle Closes the report as acted on.
 * @typedef {(report: Report, settle: Settle) => Child} Remedies
 */

const PAGE_SIZE = 20;

/** @param {Report} report */
const subjectOf = ({ player, name, evidence }) => ({
  player: player ?? '',
  name: evidence.line?.name ?? name ?? evidence.name ?? 'this player',
});

/** @type {(report: Report, outcome: string) => Promise<unknown>} */
const setOutcome = ({ id }, outcome) => adminApi.post(`api/admin/reports/${id}`, { outcome });

/** @type {Remedies} */
function mute(report, settle) {
  const { player, name } = subjectOf(report);
  const path = playerPath(player, 'mute');
  const act = () =>
    adminApi.post(path).then(() => settle(`Muted ${name}`, () => adminApi.delete(path)));
  return button('Mute a day', act, 'primary');
}

/** @type {Remedies} */
const rename = (report, settle) =>
  button('Rename', () => askToRename(subjectOf(report), () => settle('Renamed')), 'primary');

/** @type {Remedies} A cave in a file is the host's to take out. */
const removeCave = ({ evidence }, settle) => [
  evidence.set === PUBLISHED_SET && removeCaveButton(evidence, () => settle('Removed the cave')),
  button('Done', () => settle('Closed')),
];

/** @type {Remedies} */
function voidRun(report, settle) {
  const { id } = report.evidence;
  const act = () => voidMatch(id).then(() => settle(`Voided match ${id}`, () => restoreMatch(id)));
  const ban = () => askToBan(subjectOf(report), () => settle('Banned'), true);
  return [button('Void', act, 'primary'), button('Ban', ban, 'danger')];
}

const KINDS = /** @type {const} */ ({
  chat: { title: 'Chat', sign: 'chat', show: showChat, remedies: mute },
  name: { title: 'Name', sign: 'miner', show: showName, remedies: rename },
  cave: { title: 'Cave', sign: 'gem', show: showCave, remedies: removeCave },
  run: { title: 'Run', sign: 'clock', show: showRun, remedies: voidRun },
  copy: { title: 'Copied run', sign: 'bot', show: showCopy, remedies: voidRun },
});

/** @param {Report} report */
const notes = ({ reporters }) =>
  reporters
    .filter(({ note }) => note)
    .map(({ name, note }) =>
      h(
        'p',
        {},
        h('q', { dir: 'auto' }, note),
        h('span', { class: 'muted' }, ` ${name ?? 'a visitor'}`),
      ),
    );

/** @type {(report: Report, actions: Child, onChange: () => unknown) => HTMLElement} */
function card(report, actions, onChange) {
  const { kind, player, evidence, reporter_count: count } = report;
  const { title, sign, show } = KINDS[kind];
  const who = h('span', { class: 'clip', dir: 'auto' }, subjectOf(report).name);
  return h(
    'li',
    { class: 'panel report', 'data-kind': kind },
    h(
      'div',
      { class: 'report-head' },
      icon(sign),
      h('h2', {}, title),
      player && button([who, icon('next')], () => showPlayerCard(player, onChange), 'quiet small'),
    ),
    h('div', { class: 'report-evidence' }, show(evidence, player)),
    notes(report),
    h(
      'p',
      { class: 'muted' },
      count ? plural(count, 'report') : 'Flagged by the server',
      ' · ',
      when(report.opened_at),
    ),
    h('div', { class: 'report-actions' }, actions),
  );
}

/** @param {() => Promise<void>} onChange */
export function reportsPanel(onChange) {
  let [closed, offset, shown, turn] = [0, 0, 0, 0];
  const latest = h('div', { class: 'row report-latest', role: 'status' });
  const list = h('div', { class: 'stack' });
  const changed = () => Promise.all([load(), onChange()]);

  /** @type {(report: Report, outcome: string) => Settle} */
  const closing = (report, outcome) => async (what, undo) => {
    await setOutcome(report, outcome);
    const takeBack = async () => {
      await undo?.();
      await setOutcome(report, 'open');
      fill(latest);
      await changed();
    };
    const canUndo = undo || outcome === 'dismissed';
    fill(latest, h('span', { class: 'clip' }, what), canUndo && button('Undo', takeBack, 'small'));
    await changed();
  };

  /** @param {Report} report */
  function actions(report) {
    if (!report.outcome) {
      const dismiss = () => closing(report, 'dismissed')('Dismissed');
      return [
        KINDS[report.kind].remedies(report, closing(report, 'acted')),
        button('Dismiss', dismiss),
      ];
    }
    const outcome = report.outcome === 'acted' ? badge('Acted on', 'good') : badge('Dismissed');
    return [outcome, button('Reopen', () => setOutcome(report, 'open').then(changed))];
  }

  /** @returns {Promise<void>} */
  async function load(to = offset) {
    const asked = ++turn;
    const { items, total } = await adminApi.get('api/admin/reports', {
      closed,
      offset: to,
      limit: PAGE_SIZE,
    });
    if (asked !== turn) return;
    if (to > 0 && to >= total) return load(to - PAGE_SIZE);
    [offset, shown] = [to, items.length];
    const cards = items.map((/** @type {Report} */ report) =>
      card(report, actions(report), changed),
    );
    fill(
      list,
      shown
        ? h('ul', { class: 'cards report-cards' }, cards)
        : notice(
            closed ? 'Nothing closed yet' : 'All quiet in the mine',
            'Reports and copied runs show up here.',
          ),
      pager({ offset, limit: PAGE_SIZE, total }, load),
    );
  }

  /** @type {[number, string][]} */
  const states = [
    [0, 'Waiting'],
    [1, 'Closed'],
  ];
  const chooser = segmented('Reports', states, closed, (state) => {
    [closed, offset, shown] = [state, 0, 0];
    onChange();
  });
  return {
    element: h('div', { class: 'stack' }, h('div', { class: 'report-bar' }, chooser, latest), list),
    refresh: async () => (shown ? undefined : load()),
  };
}
