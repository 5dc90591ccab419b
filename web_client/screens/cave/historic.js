/** Runs that were recorded elsewhere: those in the cave's files, and those that players upload. */
import { badge, button, confirmed } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber, plural } from '../../lib/format.js';
import { isDaily } from '../../session/documents.js';
import { api, settleName } from '../../session/player.js';
import { pagedList } from '../../widgets/paged_list.js';
import { playerName } from '../../widgets/player_name.js';
import { reportButton } from '../../widgets/report.js';
import { runButtons } from './cave.js';

/**
 * @typedef {import('../../widgets/matches/match.js').Imported & {match: string, name: string, level: number, won: boolean, time_ms: number, score: number, mine: boolean}} Replay
 * @typedef {{match: string | null, problem: string | null}} Outcome
 */

const PAGE_SIZE = 10;
const MAX_FILE_MIB = 8;

/** @type {(replay: Replay, onRemoved: () => unknown) => HTMLElement} */
function replayRow(replay, onRemoved) {
  const { match, name, date, level, score, comment, uploaded_by: sender } = replay;
  const facts = [date || 'undated', `difficulty ${level}`, `${formatNumber(score)} points`];
  const remove = () => api.delete(`api/me/replays/${match}`).then(onRemoved);
  return h(
    'li',
    { class: 'cave-run imported' },
    h(
      'div',
      {},
      h('b', {}, name),
      ' ',
      badge('Imported', 'cyan'),
      !replay.won && [' ', badge('No exit')],
      h(
        'p',
        { class: 'muted' },
        facts.join(' · '),
        replay.uploaded && [' · uploaded', sender?.name && [' by ', playerName(sender)]],
      ),
      comment && h('p', { class: 'muted' }, h('q', {}, comment)),
    ),
    h('span', { class: 'cave-time' }, formatDuration(replay.time_ms)),
    h(
      'div',
      { class: 'cave-run-actions' },
      runButtons(match, `${name}, imported`),
      replay.uploaded &&
        !replay.mine &&
        reportButton('Report this upload', {
          label: `The upload “${name}”`,
          about: { kind: 'run', match },
        }),
      replay.mine && confirmed('Remove', 'your upload', 'Nobody can watch it any more.', remove),
    ),
  );
}

/** @param {Outcome[]} outcomes */
const report = (outcomes) => [
  h(
    'p',
    {},
    `${plural(outcomes.filter(({ match }) => match).length, 'replay')} verified and added.`,
  ),
  outcomes.map(
    ({ problem }, i) =>
      problem && h('p', { class: 'muted' }, `Replay ${i + 1} was left out: ${problem}.`),
  ),
];

/** @type {(path: string, onAdded: () => unknown) => {button: HTMLElement, rest: HTMLElement}} */
function uploader(path, onAdded) {
  const outcome = h('div', { role: 'status' });

  /** @param {File} file */
  async function send(file) {
    fill(outcome, h('p', { class: 'muted' }, 'Playing it through…'));
    try {
      if (file.size > MAX_FILE_MIB << 20) throw new Error(`it is over ${MAX_FILE_MIB} MiB`);
      await settleName(); // the upload is credited to it
      fill(outcome, report((await api.upload(path, file)).items));
      onAdded();
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      fill(outcome, h('p', { class: 'error-text' }, `${file.name} was not added: ${message}`));
    }
  }

  function onchange() {
    const file = input.files?.[0];
    if (file) void send(file);
    input.value = ''; // or the same file, mended, could not be chosen again
  }

  const input = h('input', { type: 'file', hidden: true, onchange });
  return {
    button: button('Upload a replay', () => input.click(), 'small'),
    rest: h('div', { class: 'cave-upload' }, input, outcome),
  };
}

/** @param {import('./cave.js').FullCave} cave */
export function historicPanel(cave) {
  const path = `api/caves/${cave.key}/replays`;
  const reload = () => list.load({}, 0);
  const list = pagedList({
    path,
    limit: PAGE_SIZE,
    render: (items) =>
      h(
        'ul',
        { class: 'cave-runs' },
        items.map((item) => replayRow(item, reload)),
      ),
    onPage: (offset) => list.load({}, offset),
    empty: () => null,
  });
  const upload = cave.sets.length > 0 && !isDaily(cave) ? uploader(path, reload) : null;
  void reload();
  return h(
    'section',
    { class: 'panel stack' },
    h('div', { class: 'row spread' }, h('h2', {}, 'Historic records'), upload?.button),
    h(
      'p',
      { class: 'muted' },
      'Runs recorded in other programs, and verified here. They are not ranked. To add yours, save ',
      'the cave set with its replay in GDash, and upload that .bd file.',
    ),
    upload?.rest,
    list.element,
  );
}
