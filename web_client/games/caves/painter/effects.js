// What a cave's events look like. All of it is cosmetic.
import { DIGITS } from '../../../engine/render/lettering.js';
import { Glow } from '../../../engine/render/light.js';
import { INKS } from '../../../engine/render/palette.js';
import { DOWN, Particles } from '../../../engine/render/particles.js';
import { blank, outline, overlay } from '../../../engine/render/sprite.js';
import { CaveEvent, Element as E } from '../numbers.js';

/** @import { Camera } from '../../../engine/render/camera.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Sprite } from '../../../engine/render/sprite.js' */
/** @import { SpriteSheet } from '../../../engine/render/sprite_sheet.js' */
/** @import { BoardEvent } from '../../../wire/view.js' */

/** Colours are palette letters. */
export const BURSTS = {
  dig: { count: 7, colors: '545', speed: 2.2, gravity: 14, lifeMs: 420, size: 1 / 8 },
  dust: { count: 5, colors: 'bc', speed: 1.8, gravity: 3, lifeMs: 330, size: 1 / 10 },
  gem: { count: 14, colors: 'FDC', speed: 3.4, gravity: 4, lifeMs: 560, size: 1 / 8 },
  fire: { count: 36, colors: 'WYOR', speed: 8, gravity: 11, lifeMs: 800, size: 1 / 6 },
  shards: { count: 36, colors: 'FDCP', speed: 8, gravity: 11, lifeMs: 800, size: 1 / 6 },
  magic: { count: 10, colors: 'QPD', speed: 2.6, gravity: -3, lifeMs: 520, size: 1 / 8 },
  confetti: { count: 60, colors: 'YGQDO', speed: 7, gravity: 9, lifeMs: 1400, size: 1 / 7 },
};

const DIGITS_MS = 750;
const BLAST_MS = 380;
const FLASH_MS = 450;
const MOST_AT_ONCE = 6;

/** @type {(effects: Effects, event: BoardEvent) => void} */
const explode = (effects, { x, y, value }) => {
  const gems = value >= E.DIAMOND_BIRTH_1 && value <= E.DIAMOND_BIRTH_5;
  effects.burst(gems ? BURSTS.shards : BURSTS.fire, x, y);
  effects.blast(x, y);
};

/** @type {Record<number, (effects: Effects, event: BoardEvent) => void>} */
const REACTIONS = {
  [CaveEvent.DIAMOND]: (effects, { x, y }) => effects.burst(BURSTS.gem, x, y),
  [CaveEvent.SCORE]: (effects, { x, y, value }) => effects.points(value, x, y),
  [CaveEvent.EXIT_OPEN]: (effects) => effects.flash(),
  [CaveEvent.EXPLOSION]: explode,
  [CaveEvent.LANDING]: (effects, { x, y }) => effects.dust(x, y),
  [CaveEvent.PUSH]: (effects, { x, y }) => effects.dust(x, y),
  [CaveEvent.HATCH]: (effects, { x, y }) => effects.burst(BURSTS.magic, x, y),
  [CaveEvent.MILL]: (effects, { x, y }) => effects.burst(BURSTS.magic, x, y),
  [CaveEvent.EXITED]: (effects, { x, y }) => effects.burst(BURSTS.confetti, x, y),
};

/** @type {(value: number) => Sprite} */
const numeral = (value) => {
  const digits = [...String(value)].map((digit) => DIGITS[Number(digit)]);
  const plate = blank(4 * digits.length + 1, 7);
  return outline(digits.reduce((sum, digit, i) => overlay(sum, digit, 4 * i + 1, 1), plate));
};

/** Counts down each item's time, and drops those that have run out.
 * @type {<Item extends {leftMs: number}>(items: Item[], elapsedMs: number) => Item[]} */
const age = (items, elapsedMs) => items.filter((item) => (item.leftMs -= elapsedMs) > 0);

export class Effects {
  /** The way that specks fall. */
  down = DOWN;
  #camera;
  #sheet;
  #particles = new Particles();
  /** @type {Glow | undefined} */
  #blastGlow;
  /** @type {{x: number, y: number, leftMs: number}[]} */
  #blasts = [];
  /** @type {{x: number, y: number, leftMs: number, image: HTMLCanvasElement}[]} */
  #numerals = [];
  #flashLeftMs = 0;

  /**
   * @param {Camera} camera
   * @param {SpriteSheet} sheet
   */
  constructor(camera, sheet) {
    this.#camera = camera;
    this.#sheet = sheet;
  }

  /** @param {BoardEvent} event */
  react(event) {
    REACTIONS[event.kind]?.(this, event);
  }

  /**
   * @param {typeof BURSTS.gem} burst
   * @param {number} x
   * @param {number} y
   */
  burst(burst, x, y) {
    if (!this.#camera.sees(x, y)) return;
    const colors = [...burst.colors].map((letter) => this.#sheet.palette[letter]);
    this.#particles.emit({ ...burst, colors }, x + 0.5, y + 0.5, this.down);
  }

  /** At the side of a cell that things fall to, or with a `side` of -1, opposite it.
   * @type {(x: number, y: number, side?: number) => void} */
  dust = (x, y, side = 1) =>
    this.burst(BURSTS.dust, x + 0.4 * side * this.down.x, y + 0.4 * side * this.down.y);

  /** @type {(x: number, y: number) => void} */
  blast = (x, y) => {
    if (!this.#camera.sees(x, y) || this.#blasts.length >= MOST_AT_ONCE) return;
    this.#blasts.push({ x, y, leftMs: BLAST_MS });
  };

  /** @type {(value: number, x: number, y: number) => void} */
  points = (value, x, y) => {
    const legible = this.#camera.sees(x, y) && !this.#camera.distant;
    if (value <= 0 || !legible || this.#numerals.length >= MOST_AT_ONCE) return;
    this.#numerals.push({ x, y, leftMs: DIGITS_MS, image: this.#sheet.image(numeral(value)) });
  };

  flash() {
    this.#flashLeftMs = FLASH_MS;
  }

  /** True if the picture has changed. @param {number} elapsedMs */
  advance(elapsedMs) {
    const busy = this.#blasts.length + this.#numerals.length + this.#flashLeftMs > 0;
    this.#blasts = age(this.#blasts, elapsedMs);
    this.#numerals = age(this.#numerals, elapsedMs);
    this.#flashLeftMs = Math.max(0, this.#flashLeftMs - elapsedMs);
    return this.#particles.advance(elapsedMs) > 0 || busy;
  }

  /** How far the latest blast jolts the picture, in device pixels. */
  jolt() {
    const leftMs = this.#blasts.at(-1)?.leftMs ?? 0;
    return Math.round((this.#camera.tile / 8) * (leftMs / BLAST_MS) * Math.sin(leftMs / 14));
  }

  /** @param {Context} context */
  draw(context) {
    const camera = this.#camera;
    for (const blast of this.#blasts) {
      this.#blastGlow ??= new Glow(INKS.Y, 4 * camera.tile);
      this.#blastGlow.draw(context, camera, blast, blast.leftMs / BLAST_MS);
    }
    this.#particles.draw(context, camera);
    for (const { x, y, leftMs, image } of this.#numerals) {
      const top = camera.screenY(y - 1 + 0.8 * (leftMs / DIGITS_MS) ** 2);
      context.globalAlpha = Math.min(1, leftMs / 200);
      context.drawImage(image, camera.screenX(x + 0.5) - (image.width >> 1), top);
    }
    if (this.#flashLeftMs > 0) {
      context.globalAlpha = 0.6 * (this.#flashLeftMs / FLASH_MS) ** 2;
      context.fillStyle = INKS.W;
      context.fillRect(0, 0, camera.viewport.width, camera.viewport.height);
    }
    context.globalAlpha = 1;
  }
}
