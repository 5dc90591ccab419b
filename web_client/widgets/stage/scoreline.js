/** The labelled numbers above the boards. The mode says which; the game says how to read them. */
import { playerColor } from '../../engine/render/player_colors.js';
import { MODE_STATS, modeOf } from '../../games/modes.js';
import { addWhenOffered, fill, h, setText } from '../../lib/dom.js';
import { icon } from '../../lib/icons.js';
import { markedName } from '../../session/documents.js';

/** @import { Display, Moment, Stat } from '../../games/game.js' */
/** @import { Room, Seat } from '../../session/documents.js' */

/** @type {(key: string, stat: Stat) => {element: HTMLElement, draw: (now: Moment) => void}} */
function createStat(key, stat) {
  const label = h('dt', { class: 'label' });
  const value = h('span');
  const element = h(
    'div',
    { class: 'stat', 'data-stat': key },
    label,
    h('dd', {}, stat.icon && icon(stat.icon), value),
  );
  return {
    element,
    draw(now) {
      const text = stat.value(now);
      const tone = stat.tone?.(now) ?? '';
      const classes = `stat ${tone}`;
      element.toggleAttribute('hidden', text === null);
      if (element.className !== classes) element.className = classes;
      setText(label, (tone === 'good' && stat.goodLabel) || stat.label);
      setText(value, text ?? '');
    },
  };
}

export function createScoreline() {
  const line = h('dl', { class: 'scoreline' });
  const element = h('div', { class: 'scorebar' }, line);
  /** @type {(now: Moment) => void} */
  const drawInventory = addWhenOffered(element, ({ game, board }) => game.createInventory?.(board));
  const name = h('dd', { class: 'clip', dir: 'auto' });
  const role = h('dt', { class: 'label' });
  const player = h('div', { class: 'stat-player' }, role, name);
  /** @type {ReturnType<typeof createStat>[]} */
  let stats = [];
  let builtFor = '';

  return {
    element,

    /** @type {(room: Room, game: Display, seat: Seat | undefined, leading: boolean) => void} */
    arrange(room, game, seat, leading) {
      setText(role, leading ? 'Leader' : 'Player');
      player.hidden = !seat;
      setText(name, seat ? markedName(seat) : '');
      name.style.color = playerColor(seat?.seat ?? 0);
      if (builtFor === `${room.game} ${room.mode}`) return;
      builtFor = `${room.game} ${room.mode}`;
      const known = { ...MODE_STATS, ...game.stats };
      const { scoreline, labels } = modeOf(room);
      const keys = scoreline.filter((key) => key in known);
      stats = keys.map((key) =>
        createStat(key, { ...known[key], label: labels?.[key] ?? known[key].label }),
      );
      fill(line, player, ...stats.map((stat) => stat.element));
    },

    /** @param {Moment} now */
    draw(now) {
      for (const stat of stats) stat.draw(now);
      drawInventory(now);
    },
  };
}
