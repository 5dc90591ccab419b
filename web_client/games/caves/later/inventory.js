/** Keys, skeletons, what the miner carries, and gravity, for a scoreline or an overlay. */
import { INKS } from '../../../engine/render/palette.js';
import { fill, h } from '../../../lib/dom.js';
import { createIcon } from '../painter/icons.js';
import { unusualIn } from './families.js';
import { groupsOf } from './slots.js';

/** @import { Moment } from '../../game.js' */
/** @import { Group, Slot } from './slots.js' */

/** A slot with no name only keeps its place. @param {Slot} slot */
function drawSlot({ name, sprite, lit, text }) {
  const label = text ? `${name}: ${text}` : name;
  return h(
    'span',
    { class: `slot ${lit ? 'lit' : ''} ${name ? '' : 'unused'}`, role: 'img', 'aria-label': label },
    createIcon(() => sprite, INKS),
    text !== undefined && h('span', {}, text),
  );
}

/** @param {Group} group */
const drawGroup = ({ key, label, slots }) =>
  h(
    'div',
    { 'data-stat': key },
    h('dt', { class: 'label' }, label),
    h('dd', {}, slots.map(drawSlot)),
  );

export function createInventory() {
  const element = h('dl', { class: 'inventory', hidden: true });
  /** @type {unknown[]} */
  let drawnFrom = [];
  let shown = '';

  /** Cheap to call on every frame. @param {Pick<Moment, 'room' | 'board' | 'actor'>} now */
  function draw({ room, board, actor }) {
    const from = [room, board, board.tick, actor];
    if (from.every((part, at) => part === drawnFrom[at])) return;
    drawnFrom = from;
    const groups = board.details ? groupsOf(unusualIn(room.cave), board, actor) : [];
    const slots = groups.flatMap((group) => group.slots);
    const next = slots.map(({ name, text }) => name + text).join();
    if (next === shown) return;
    shown = next;
    element.hidden = slots.length === 0;
    fill(element, groups.map(drawGroup));
  }

  return { element, draw };
}
