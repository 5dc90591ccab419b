// Pixel art as text. A sprite is rows of palette letters; a letter that the palette lacks, by
// custom a dot, is clear.

/** @typedef {readonly string[]} Sprite */
/** @typedef {Record<string, string>} Palette #rrggbb or #rrggbbaa, by letter. */

/** Reads frames that are drawn side by side with a space between them.
 * @type {(text: string) => Sprite[]} */
export const frames = (text) => {
  const lines = text.trim().split(/\s*\n\s*/);
  const rows = lines.map((line) => line.split(' '));
  return rows[0].map((_, frame) => rows.map((row) => row[frame]));
};

/** @type {(sprite: Sprite, paint: (letter: string, x: number, y: number) => string) => Sprite} */
export const repaint = (sprite, paint) =>
  sprite.map((row, y) => [...row].map((letter, x) => paint(letter, x, y)).join(''));

/** @type {(width: number, height: number) => Sprite} */
export const blank = (width, height) => Array(height).fill('.'.repeat(width));

/** @type {(sprite: Sprite) => Sprite} */
export const mirror = (sprite) => repaint(sprite, (_, x, y) => sprite[y][sprite[y].length - 1 - x]);

/** Completes a left half. @type {(half: Sprite) => Sprite} */
export const symmetric = (half) => mirror(half).map((right, y) => half[y] + right);

/** Turns a square sprite clockwise. @type {(sprite: Sprite, quarters: number) => Sprite} */
export const turn = (sprite, quarters) => {
  if (quarters === 0) return sprite;
  const turned = repaint(sprite, (_, x, y) => sprite[sprite.length - 1 - x][y]);
  return turn(turned, quarters - 1);
};

/** Swaps each letter of `from` for its match in `to`.
 * @type {(sprite: Sprite, from: string, to: string) => Sprite} */
export const recolor = (sprite, from, to) =>
  repaint(sprite, (letter) => to[from.indexOf(letter)] ?? letter);

/** Lays `top` over `base`. In `top`, + and - step to the next lighter or darker letter, and ~ cuts
 * a hole that later layers leave open.
 * @type {(base: Sprite, top: Sprite, left?: number, down?: number) => Sprite} */
export const overlay = (base, top, left = 0, down = 0) =>
  repaint(base, (under, x, y) => {
    const over = top[y - down]?.[x - left] ?? '.';
    if (over === '.' || under === '~') return under;
    if (over !== '+' && over !== '-') return over;
    if (under === '.') return under;
    return String.fromCharCode(under.charCodeAt(0) + (over === '+' ? 1 : -1));
  });

/** Draws a line of # round the shape. @type {(sprite: Sprite) => Sprite} */
export const outline = (sprite) => {
  /** @type {(x: number, y: number) => boolean} */
  const filled = (x, y) => (sprite[y]?.[x] ?? '.') !== '.';
  return repaint(sprite, (letter, x, y) => {
    const touches = filled(x - 1, y) || filled(x + 1, y) || filled(x, y - 1) || filled(x, y + 1);
    return letter === '.' && touches ? '#' : letter;
  });
};
