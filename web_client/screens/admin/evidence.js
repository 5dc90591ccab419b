/** What the server saw, for each kind of report. */
import { drawThumbnail } from '../../games/caves/painter/thumbnail.js';
import { button } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { formatDuration, plural } from '../../lib/format.js';
import { icon } from '../../lib/icons.js';
import { route } from '../../session/router.js';
import { matchTitle } from '../../widgets/matches/match.js';

/** @import { Child } from '../../lib/dom.js' */
/** @typedef {{name: string, text: string}} Line */
/** @typedef {(evidence: any, player: string | null) => Child} Show */

/** @type {(line: Line, classes: string) => HTMLElement} */
const chatLine = ({ name, text }, classes) =>
  h('p', { class: classes }, h('bdi', {}, `${name}:`), ' ', h('bdi', {}, text));

/** @param {Line} line */
const nearbyLine = (line) => chatLine(line, 'muted');

/** @type {Show} */
export const showChat = ({ line, before, after }) => [
  before.map(nearbyLine),
  chatLine(line, 'report-line'),
  after.map(nearbyLine),
];

/** @type {Show} */
export const showName = ({ name }) => h('p', { class: 'report-name', dir: 'auto' }, name);

/** @type {Show} */
export function showCave(cave) {
  const picture = h('canvas', { class: 'thumbnail', role: 'img', 'aria-label': 'The cave' });
  drawThumbnail(picture, cave);
  const texts = [cave.hint, cave.story, cave.remark].filter(Boolean);
  return [
    h(
      'p',
      {},
      h('b', { dir: 'auto' }, cave.name),
      h('span', { class: 'muted' }, ` in ${cave.set_name}`),
    ),
    picture,
    texts.map((text) => h('p', { dir: 'auto' }, text)),
  ];
}

/** @type {(label: string, match: string) => HTMLElement} A new tab, so the queue keeps its place. */
const watch = (label, match) =>
  button([icon('play'), label], route(['replay', match]), 'small', { target: '_blank' });

/** @type {(match: any, player: string | null) => HTMLElement} */
function runLine(match, player) {
  const seat = match.seats.find((/** @type {any} */ each) => each.player === player);
  return h(
    'p',
    {},
    h('span', { class: 'report-name' }, formatDuration(seat?.time_ms ?? match.duration_ms)),
    ` in ${matchTitle(match)}, difficulty ${match.level}${match.ranked ? '' : ', unranked'}`,
  );
}

/** @type {Show} */
export const showRun = (match, player) => [
  runLine(match, player),
  match.imported &&
    h('p', { dir: 'auto' }, `Uploaded as ${match.seats[0].name}. ${match.imported.comment}`),
  h('div', { class: 'row' }, watch('Watch', match.id)),
];

/** @type {Show} */
export function showCopy(match, player) {
  const { source, name, time_ms, match: original } = match.original;
  const whose = original ? `${name}’s earlier ${formatDuration(time_ms)}` : `the ${source}’s win`;
  return [
    runLine(match, player),
    h('p', {}, `The same inputs as ${whose}, through ${plural(match.legs - 1, 'turn')}.`),
    h(
      'div',
      { class: 'row tight' },
      watch('Watch', match.id),
      original && watch('The original', original),
    ),
  ];
}
