/** The settings that only a cup has. */
import { checkbox, field } from '../../lib/components.js';
import { h } from '../../lib/dom.js';
import { numberInput } from '../../lib/forms.js';

/** @import { CupSettings } from '../../session/tournament/heats.js' */

/** @type {CupSettings} */
export const CUP_DEFAULTS = { heat_size: 8, heat_games: 2, final_games: 3, lower_heats: true };

/**
 * @param {CupSettings} start
 * @param {boolean} started The start fixes them all.
 */
export function createCupFields(start, started) {
  const size = numberInput(start.heat_size, 4, 8);
  const [games, finalGames] = [start.heat_games, start.final_games].map((n) =>
    numberInput(n, 1, 9),
  );
  let lowerHeats = start.lower_heats;
  const element = h(
    'fieldset',
    { class: 'stack', disabled: started },
    h('legend', {}, 'Heats'),
    h(
      'div',
      { class: 'cards' },
      field('Players in a heat', size),
      field('Games in a heat', games),
      field('Games in the final', finalGames),
    ),
    checkbox('A second chance in the lower heats', lowerHeats, (on) => (lowerHeats = on)),
  );
  /** @returns {CupSettings} */
  const read = () => ({
    heat_size: Number(size.value),
    heat_games: Number(games.value),
    final_games: Number(finalGames.value),
    lower_heats: lowerHeats,
  });
  return { element, read };
}
