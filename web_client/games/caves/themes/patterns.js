// What themes are made with: textures that run from cell to cell, and palettes of their own hues.
import { ramp, tintOf } from '../../../engine/render/color.js';
import { blank, overlay, repaint, turn } from '../../../engine/render/sprite.js';
import { cavePalette } from '../art/palette.js';
import { luckAt, memoized } from '../painter/tileset.js';

/** @import { Tint } from '../../../engine/render/color.js' */
/** @import { Palette, Sprite } from '../../../engine/render/sprite.js' */

/** A texture repeats after this many cells, across and down. */
const CELLS = 4;
const SPAN = 16 * CELLS;

/** Cuts a texture into cells. @type {(paint: (x: number, y: number) => string) => (x: number, y: number) => Sprite} */
export function texture(paint) {
  const cell = memoized((key) => {
    const [left, top] = [16 * (key % CELLS), 16 * Math.floor(key / CELLS)];
    return repaint(blank(16, 16), (_clear, x, y) => paint(left + x, top + y));
  });
  return (x, y) => cell((y % CELLS) * CELLS + (x % CELLS));
}

/** A sine that fits a texture a whole number of times.
 * @type {(at: number, times: number, phase?: number) => number} */
export const wave = (at, times, phase = 0) => Math.sin((2 * Math.PI * times * at) / SPAN + phase);

/** @type {(value: number, period: number) => number} Never negative. */
export const wrap = (value, period) => ((value % period) + period) % period;

/**
 * Breaks a texture into uneven plates, and tells of the one at a pixel: how far its edge is, the
 * way from its middle, and its own random number.
 * @param {number} x
 * @param {number} y
 * @param {number} columns of plates
 * @param {number} rows
 */
export function plateAt(x, y, columns, rows) {
  const [width, height] = [SPAN / columns, SPAN / rows];
  let nearest = { distance: Infinity, dx: 0, dy: 0, luck: 0 };
  let second = Infinity;
  for (let around = 0; around < 9; around++) {
    const column = Math.floor(x / width) + (around % 3) - 1;
    const row = Math.floor(y / height) + Math.floor(around / 3) - 1;
    const luck = luckAt(wrap(column, columns), wrap(row, rows));
    const dx = x - (column + 0.15 + (luck % 16) / 22) * width;
    const dy = y - (row + 0.15 + ((luck >> 4) % 16) / 22) * height;
    const distance = Math.hypot(dx, (dy * width) / height);
    second = Math.min(second, Math.max(distance, nearest.distance));
    if (distance < nearest.distance) nearest = { distance, dx, dy, luck: luck >> 8 };
  }
  return { ...nearest, edge: second - nearest.distance };
}

/** A rock whose marks are a quarter turn apart. @type {(rock: Sprite, marks: Sprite) => Sprite[]} */
export const rolling = (rock, marks) =>
  [0, 1, 2, 3].map((quarters) => overlay(rock, turn(marks, quarters)));

/** The ramps that a theme sets: their letters, the cave's colour that sways them, and their lightness.
 * @type {Record<string, [string, number, number[]]>} */
const RAMPS = {
  floor: ['789', 1, [0.15, 0.195, 0.235]],
  dirt: ['12345', 2, [0.27, 0.355, 0.415, 0.465, 0.56]],
  rock: ['abcdef', 3, [0.27, 0.52, 0.66, 0.77, 0.87, 0.95]],
  steel: ['mnopq', 3, [0.2, 0.32, 0.42, 0.54, 0.74]],
  wall: ['rstu', 4, [0.27, 0.51, 0.63, 0.75]],
};
/** Enough that no two caves of a theme are quite alike. */
const CAVES_SHARE = 0.12;

/** @type {(own: Tint, cave: Tint) => Tint} */
function swayed(own, cave) {
  const [red, yellow] = [Math.cos, Math.sin].map(
    (part) =>
      (1 - CAVES_SHARE) * own.chroma * part(own.hue) + CAVES_SHARE * cave.chroma * part(cave.hue),
  );
  return { hue: Math.atan2(yellow, red), chroma: Math.hypot(red, yellow) };
}

/**
 * @param {Record<string, string>} hues a colour for each of the RAMPS
 * @param {Palette} inks ! $ and ^ for what lies in or on dirt, and : and ; for what is far behind
 * @returns {(colors: readonly string[]) => Palette}
 */
export const themePalette = (hues, inks) => (colors) => {
  const ramps = Object.entries(RAMPS).map(([name, [letters, color, levels]]) => {
    const own = tintOf(hues[name], 0.12);
    return ramp(letters, swayed(own, tintOf(colors[color], own.chroma + 0.02)), levels);
  });
  return Object.assign(cavePalette(colors), ...ramps, inks);
};
