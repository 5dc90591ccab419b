/** Who leads and by how much, in words. The server decides both, in the document `lead`. */
import { playerColor } from '../../engine/render/player_colors.js';
import { modeOf } from '../../games/modes.js';
import { h, renderer, setText } from '../../lib/dom.js';
import { formatNumber, isolate, plural } from '../../lib/format.js';
import { entrantOf, roomOf, standingsOf } from '../../session/documents.js';

/** @import { View } from '../../wire/view.js' */

/** @typedef {{seat: number, over: number, by: string, margin: number}} Lead */

/** What follows "leads" or "wins". @type {Record<string, (margin: number, rival: string) => string>} */
const MARGINS = {
  diamonds: (margin) => ` by ${plural(margin, 'diamond')}`,
  time_ms: (margin) => ` by ${(margin / 1000).toFixed(2)} s`,
  cells: (margin) => `, ${plural(margin, 'cell')} nearer the exit`,
  quota: () => ', with the exit open',
  exit: () => ', through the exit',
  stayed: (_, rival) => `, as ${rival} has left`,
  kills: (margin) => ` on a tie-break, by ${plural(margin, 'kill')}`,
  score: (margin) => ` on a tie-break, by ${formatNumber(margin)} in score`,
  deaths: () => ' on a tie-break, with fewer deaths',
};

/** @type {(view: View) => Lead | undefined} None while nobody is ahead alone. */
export const leadOf = (view) => view.documents.get('lead');

/** @type {(view: View) => {seat?: number, name?: string, words: string}} */
export function leadInWords(view) {
  const [room, lead] = [roomOf(view), leadOf(view)];
  const begun = room && room.phase !== 'lobby' && room.phase !== 'countdown';
  if (!begun || modeOf(room).team || standingsOf(view).length < 2) return { words: '' };
  const over = room.phase !== 'playing';
  if (!lead) return { words: over ? 'A tie for first' : 'Neck and neck' };
  const [name, rival] = [lead.seat, lead.over].map((seat) => entrantOf(room, seat)?.name ?? '');
  const margin = MARGINS[lead.by]?.(lead.margin, isolate(rival)) ?? '';
  return { seat: lead.seat, name, words: `${over ? 'wins' : 'leads'}${margin}` };
}

/** @param {View} view A line on how its game is won, and on who is winning it. */
export function createExplainer(view) {
  const goal = h('span', { class: 'explainer-goal' });
  const lead = h('span', { class: 'explainer-lead' });
  const showLead = renderer(lead, (/** @type {ReturnType<typeof leadInWords>} */ now) => [
    now.name && h('b', { class: 'clip', style: { color: playerColor(now.seat ?? 0) } }, now.name),
    now.words && ` ${now.words}`,
  ]);
  let isExitOpen = false;
  function showGoal() {
    const room = roomOf(view);
    const mode = room && modeOf(room);
    setText(goal, (isExitOpen && mode?.openGoal) || mode?.goal || '');
  }
  return {
    element: h('p', { class: 'explainer' }, goal, lead),
    /** @param {boolean} isOpen On the board whose scoreline is shown. */
    showExit(isOpen) {
      if (isOpen === isExitOpen) return;
      isExitOpen = isOpen;
      showGoal();
    },
    /** Call it when a document changes. */
    show() {
      showGoal();
      showLead(leadInWords(view));
    },
  };
}
