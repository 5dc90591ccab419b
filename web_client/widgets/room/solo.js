/** A solo room. The game's flow says what to show and send; this draws it and sends it. */
import { h } from '../../lib/dom.js';
import { plural } from '../../lib/format.js';
import { namer } from '../../session/documents.js';
import { keepAside } from './aside.js';
import { leave } from './leave.js';
import { choice, choices, roomPanel, savedLine } from './panel.js';

/** @import { Choice, Moment, Panel } from '../../games/game.js' */
/** @import { Flow, Situation } from './flows.js' */

/** @param {Moment | undefined} moment Why its player is out of play. */
export const fate = (moment) =>
  moment?.game.fate(moment.board, moment.actor, namer(moment.room, moment.board)) ||
  'the miner was lost';

/** @param {NonNullable<Panel['figures']>} pairs */
const figureList = (pairs) =>
  h(
    'dl',
    { class: 'room-figures' },
    pairs.map(([label, value]) =>
      h('div', {}, h('dt', { class: 'label' }, label), h('dd', {}, value)),
    ),
  );

/** @type {(now: Situation, offered: Choice, classes: string) => HTMLElement} */
function choiceButton(now, { label, action }, classes) {
  if (typeof action === 'string') return choice(label, action, classes);
  return choice(label, () => (action.type === 'leave' ? leave(now) : now.send(action)), classes);
}

/** @param {Situation} now Warns of the pause that would make the game unranked. */
function pausesNote({ room: { pauses, paused, phase, ranked }, seat }) {
  if (!pauses || !paused || phase !== 'playing' || seat === null) return null;
  const left = pauses.allowed - pauses.used;
  /** @type {(text: string, tone?: string) => HTMLElement} */
  const note = (text, tone = 'muted') => h('p', { class: `room-note ${tone}` }, text);
  if (left < 0) return note(`Paused more than ${pauses.allowed} times, so this game is unranked.`);
  if (!ranked) return null;
  return left === 0
    ? note('Pause once more, and this game is unranked.', 'room-warning')
    : note(`This game stays ranked for ${plural(left, 'more pause')}.`);
}

/** @type {(now: Situation, panel: Panel) => HTMLElement} */
function drawPanel(now, panel) {
  const seated = now.seat !== null;
  const buttons = panel.choices
    .filter(({ forSpectators }) => seated || forSpectators)
    .map((offered, i) => choiceButton(now, offered, seated && i === 0 ? 'primary' : ''));
  return roomPanel(
    panel.title,
    `${panel.tone ?? ''} ${panel.low ? 'low' : ''}`,
    panel.cause && h('p', { class: 'muted room-fate' }, panel.cause),
    panel.note && h('p', { class: 'muted' }, panel.note),
    pausesNote(now),
    panel.figures && figureList(panel.figures),
    panel.error && h('p', { class: 'error-text' }, panel.error),
    panel.showsSaving && savedLine(now.room),
    buttons.length > 0 && choices(buttons),
  );
}

/** @type {Flow} */
export const solo = {
  panel(now) {
    const { room, game, stage, standings } = now;
    const moment = stage.moment();
    const state = { room, board: moment?.board, standing: standings[0], fate: fate(moment) };
    const panel = game.flow.panel(state);
    if (!panel) return null;
    const element = drawPanel(now, panel);
    return room.paused ? keepAside(element, stage) : element;
  },

  commands: ({ room, game, send }) =>
    Object.fromEntries(
      Object.entries(game.flow.commands(room)).map(([name, message]) => [
        name,
        () => message && send(message),
      ]),
    ),

  onAway({ room, game, send }) {
    const message = game.flow.away(room);
    if (message) send(message);
  },
};
