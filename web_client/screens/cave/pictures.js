/** The cave as it starts, and a small picture for each difficulty to choose by. */
import { drawThumbnail } from '../../games/caves/painter/thumbnail.js';
import { LEVELS, badge } from '../../lib/components.js';
import { fill, h } from '../../lib/dom.js';
import { caveName } from '../../session/documents.js';
import { api } from '../../session/player.js';

/** @import { FullCave } from './cave.js' */

/** @type {(atLevel: Promise<any>, attributes: Record<string, string>) => HTMLCanvasElement} */
function picture(atLevel, attributes) {
  const canvas = h('canvas', { class: 'thumbnail', width: 1, height: 1, ...attributes });
  void atLevel.then((cave) => cave?.grid && drawThumbnail(canvas, cave));
  return canvas;
}

/** @type {(cave: FullCave, level: number, onChoose: (level: number) => void) => HTMLElement} */
export function pictures(cave, level, onChoose) {
  if (!cave.playable) {
    const refusal = [badge('Not playable', 'bad'), cave.reason];
    return h('p', { class: 'thumbnail cave-pictures cave-unplayable' }, refusal);
  }
  // One that cannot be had stays dark.
  const atLevels = LEVELS.map(async (each) =>
    each === level ? cave : api.get(`api/caves/${cave.key}`, { level: each }).catch(() => null),
  );
  const large = h('div', { class: 'cave-picture' });

  /** @param {number} chosen */
  function show(chosen) {
    const label = `${caveName(cave)} at difficulty ${chosen}`;
    fill(large, picture(atLevels[chosen - 1], { role: 'img', 'aria-label': label }));
    choices.forEach((choice, i) => choice.setAttribute('aria-pressed', `${LEVELS[i] === chosen}`));
  }

  const choices = LEVELS.map((each) => {
    const onclick = () => {
      show(each);
      onChoose(each);
    };
    const small = picture(atLevels[each - 1], { 'aria-hidden': 'true' });
    return h('button', { class: 'card', onclick }, small, h('span', {}, each));
  });
  show(level);
  return h(
    'div',
    { class: 'stack tight cave-pictures' },
    large,
    h('span', { class: 'label' }, 'Difficulty', cave.levels === 1 && ' · all five play alike'),
    h('div', { class: 'cave-levels', role: 'group', 'aria-label': 'Difficulty' }, choices),
  );
}
