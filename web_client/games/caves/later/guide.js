/** Names a cave's unusual elements as it starts, and folds away at the first move or a pause. */
import { fill, h } from '../../../lib/dom.js';
import { createIcon } from '../painter/icons.js';
import { INKS } from '../../../engine/render/palette.js';
import { CaveState, Counter, Pose } from '../numbers.js';
import { themeFor } from '../themes/loader.js';
import { GRAVITY_ARROWS } from './art/machines.js';
import { familyOf, unusualIn } from './families.js';
import { laterIcon } from './icons.js';
import { workingsOf } from './numbers.js';
import { WAYS } from './slots.js';

/** @import { Cave } from '../../../session/documents.js' */
/** @import { Actor } from '../../../wire/view.js' */
/** @import { Moment } from '../../game.js' */

/** Whoever arrives later than this, after the miner has appeared, finds it folded. */
const START_TICKS = 40;
/** @type {number[]} */
const MOVES = [Pose.WALKING, Pose.PUSHING, Pose.GRABBING];

/** @type {(picture: Node, name: string, text: string) => HTMLElement} */
const entry = (picture, name, text) =>
  h('li', {}, picture, h('p', {}, h('b', {}, `${name}.`), ' ', text));

/** @type {(cave: Cave, gravityQuarters?: number) => HTMLElement} */
export function guideList(cave, gravityQuarters = 0) {
  const families = unusualIn(cave).flatMap((element) => familyOf(element) ?? []);
  const theme = themeFor(cave);
  const arrow = () => createIcon(() => GRAVITY_ARROWS[gravityQuarters], INKS);
  return h(
    'ul',
    { class: 'guide-list' },
    gravityQuarters > 0 && entry(arrow(), 'Gravity', `Things fall ${WAYS[gravityQuarters]} here.`),
    families.map(({ first, name, text }) => entry(laterIcon(first, { cave, theme }), name, text)),
  );
}

export function createGuide() {
  const element = h('details', { class: 'guide', hidden: true });
  let shownFor = '';
  /** @type {Actor | undefined} The miner as they started, until their first move. */
  let unmoved;

  /** @param {Moment} now */
  function introduce({ room: { cave, paused }, board, actor }) {
    const list = cave && board.details && guideList(cave, workingsOf(board).quarters);
    const miner = board.actors.find(({ id }) => id === actor);
    const starting = board.counters[Counter.STATE] === CaveState.WAITING;
    const title = `In this cave · ${list?.childElementCount}`;
    fill(element, h('summary', { class: 'label' }, title), list);
    element.hidden = !list?.firstChild;
    element.open = !paused && (starting || board.tick < START_TICKS);
    unmoved = element.open ? miner : undefined;
    element.classList.toggle('high', (miner?.y ?? 0) > board.height / 2);
  }

  /** @param {Moment} now */
  function draw(now) {
    const { room, board, actor } = now;
    if (room.cave && !themeFor(room.cave)) return;
    // A retry is not a new start.
    const cave = `${room.id} ${room.cave?.key} ${Boolean(board.details)}`;
    if (cave !== shownFor) introduce(now);
    shownFor = cave;
    // Open, it would hide the pause's own panel.
    if (room.paused && !element.classList.contains('paused')) element.open = false;
    element.classList.toggle('paused', room.paused);
    const miner = board.actors.find(({ id }) => id === actor);
    if (!unmoved || !miner) return;
    // A replay may skip the move itself.
    const elsewhere = miner.x !== unmoved.x || miner.y !== unmoved.y;
    if (!elsewhere && !MOVES.includes(miner.pose)) return;
    element.open = false;
    unmoved = undefined;
  }

  return { element, draw };
}
