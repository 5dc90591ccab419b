/** One cave, close up, with Play. */
import { loadLater } from '../../games/caves/later_loader.js';
import { button, checkbox, dialog, levelPicker } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { formatDuration, formatNumber } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { caveName, placeInSet } from '../../session/documents.js';
import { openRoom } from '../../session/rooms.js';
import { navigate, route } from '../../session/router.js';
import { caveRoute } from '../../widgets/cave_link.js';
import { medalLadder } from '../../widgets/medals/medals.js';
import { lookForPar } from '../../widgets/medals/par.js';
import { caveThumbnail } from '../../widgets/picker/thumbnail.js';
import { loadProgress } from './progress.js';
import { story } from './set_header.js';

/** @import { Cave } from '../../session/documents.js' */

/** @param {import('./progress.js').Best | undefined} best */
function bestLinks(best) {
  if (!best) return 'Not cleared yet at this difficulty.';
  return [
    'Your best: ',
    h('a', { href: route(['replay', best.score_match]) }, `${formatNumber(best.score)} points`),
    ' and ',
    h('a', { href: route(['replay', best.time_match]) }, formatDuration(best.time_ms)),
  ];
}

/** @type {(cave: Cave, level: number) => {picture: HTMLElement, controls: HTMLElement[]}} */
function playOptions(cave, level) {
  const fields = { set: cave.set, cave: cave.number, level, visibility: 'public' };
  const picture = h('div');
  const ladder = h('div', { class: 'cave-dialog-medals' });
  const best = h('p', { class: 'muted cave-dialog-best' });
  const leaderboard = button([icon('crown'), 'Leaderboard'], '#/leaderboards');

  const practise = () =>
    navigate(route(['practice', cave.set, cave.number], { level: fields.level }));
  const edit = () =>
    navigate(route(['editor', 'copy', cave.set, cave.number], { level: fields.level }));

  /** @param {number} chosen */
  async function showLevel(chosen) {
    fields.level = chosen;
    fill(picture, caveThumbnail(cave, chosen));
    const path = ['leaderboards', 'cave', cave.set, cave.number];
    leaderboard.setAttribute('href', route(path, { level: chosen }));
    const times = await showProgress(chosen);
    if (times?.par_ms !== null) return;
    const isWanted = () => ladder.isConnected && chosen === fields.level;
    lookForPar(cave.key, chosen, isWanted, (par) => par?.time_ms && showProgress(chosen));
  }

  /** @param {number} chosen */
  async function showProgress(chosen) {
    const { bests, medals } = await loadProgress(cave.set, chosen);
    if (chosen !== fields.level) return undefined;
    const times = medals?.items.find(({ key }) => key === cave.key);
    fill(best, bestLinks(bests.find((item) => item.cave === cave.number)));
    fill(ladder, times && medalLadder(times));
    return times;
  }

  showLevel(level);
  const listed = checkbox('List this game, so that anyone can watch', true, (on) => {
    fields.visibility = on ? 'public' : 'unlisted';
  });
  const play = button([icon('play'), 'Play'], () => openRoom(fields), 'primary', {
    autofocus: true,
  });
  const actions = h(
    'div',
    { class: 'row' },
    button([icon('pencil'), 'Edit a copy'], edit),
    leaderboard,
    button('Practise', practise),
    play,
  );
  return {
    picture: h('div', {}, picture, ladder),
    controls: [
      best,
      listed,
      h('div', { class: 'row spread cave-dialog-actions' }, levelPicker(level, showLevel), actions),
    ],
  };
}

/** @param {Cave & {unusual?: number[]}} cave */
function unusualElements(cave) {
  if (!cave.unusual?.length) return null;
  const holder = h('div');
  void loadLater().then((later) => fill(holder, later?.guideList(cave)));
  return holder;
}

/** @type {(cave: import('../../widgets/picker/listing.js').ListedCave, level: number) => void} */
export function caveDialog(cave, level) {
  const options = cave.playable ? playOptions(cave, level) : null;
  const facts = [
    `${cave.set_name}, ${placeInSet(cave)}`,
    cave.credit && `by ${cave.credit}`,
    cave.year,
    `${cave.width}×${cave.height}`,
    cave.intermission && 'intermission',
  ];
  dialog(
    caveName(cave),
    options?.picture ?? h('p', { class: 'error-text' }, `Not playable: ${cave.reason}`),
    h(
      'div',
      {},
      cave.hint && h('p', {}, cave.hint),
      h(
        'p',
        { class: 'muted' },
        facts.filter(Boolean).join(' · '),
        ' · ',
        h('a', { href: caveRoute(cave, level) }, 'Records, replays and more'),
      ),
      story(cave.story),
    ),
    options?.controls,
    unusualElements(cave),
  ).classList.add('cave-dialog');
}
