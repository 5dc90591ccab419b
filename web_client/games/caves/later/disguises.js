// The disguised elements with marks that give them away, for the editor and for help. In play the
// server sends only what they imitate.
import { overlay, recolor } from '../../../engine/render/sprite.js';
import { tilesetOf, variants } from '../painter/tileset.js';
import { KEYS } from './art/items.js';
import * as marks from './art/marks.js';
import { Element as E } from './numbers.js';

/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { Theme } from '../themes/earth.js' */

/** @type {(theme: Theme) => Record<number, Sprite>} */
function markAll(theme) {
  const {
    WALLS: [WALL],
    STEEL,
    DIAMONDS,
  } = theme.art;
  /** @type {(element: number, mark: Sprite) => Sprite} */
  const marked = (element, mark) => overlay(tilesetOf(theme).loose(element, 0, 0) ?? mark, mark);
  return {
    [E.GLUED_DIRT]: marked(E.DIRT, marks.GLUE),
    [E.GLUED_BOULDER]: marked(E.BOULDER, marks.GLUE),
    [E.GLUED_DIAMOND]: marked(E.DIAMOND, marks.GLUE),
    [E.GLUED_PLAYER]: marked(E.PLAYER, marks.GLUE),
    [E.WAITING_BOULDER]: marked(E.BOULDER, marks.SLEEP),
    [E.FLAT_WALL]: overlay(WALL, marks.FLAT_TOP),
    [E.EATABLE_WALL]: overlay(WALL, marks.BITE),
    [E.FALLING_WALL]: overlay(WALL, marks.DROP),
    [E.FALLING_WALL_FALLING]: overlay(WALL, recolor(marks.DROP, 'W', 'R')),
    [E.WALLED_DIAMOND]: overlay(WALL, marks.niche(DIAMONDS[0])),
    ...Object.fromEntries(
      KEYS.map((key, i) => [E.WALLED_KEY_1 + i, overlay(WALL, marks.niche(key))]),
    ),
    [E.EATABLE_STEEL]: overlay(STEEL, marks.BITE),
    [E.EXPANDING_STEEL_H]: overlay(STEEL, marks.ACROSS),
    [E.EXPANDING_STEEL_V]: overlay(STEEL, marks.ALONG),
    [E.EXPANDING_STEEL]: overlay(overlay(STEEL, marks.ALONG), marks.ACROSS),
    [E.UNKNOWN]: overlay(STEEL, marks.QUERY),
  };
}

export const markedOf = variants(markAll);
