// What an expedition's events look like. Words stay under reduced motion; the rest is cosmetic.
import { INKS } from '../../../engine/render/palette.js';
import { Particles } from '../../../engine/render/particles.js';
import { Action, Event, Kind, Terrain, isBoomerang } from '../numbers.js';
import { WARES } from './appearances.js';
import { drawFigure } from './figures.js';

/** @import { Point } from '../../../engine/render/camera.js' */
/** @import { Context } from '../../../engine/render/canvas.js' */
/** @import { Palette } from '../../../engine/render/sprite.js' */
/** @import { BoardEvent } from '../../../wire/view.js' */
/** @import { Time } from './appearances.js' */
/** @import { Brush } from './brush.js' */
/** @import { Figure } from './timeline.js' */

const BURSTS = {
  puff: { count: 6, speed: 2, gravity: 0, lifeMs: 320, size: 1 / 8 },
  sparks: { count: 9, speed: 6, gravity: 4, lifeMs: 280, size: 1 / 10 },
  debris: { count: 14, speed: 4, gravity: 10, lifeMs: 480, size: 1 / 7 },
  splash: { count: 26, speed: 5.5, gravity: 9, lifeMs: 620, size: 1 / 6 },
  motes: { count: 16, speed: 2.6, gravity: -4, lifeMs: 700, size: 1 / 8 },
  confetti: { count: 70, speed: 8, gravity: 8, lifeMs: 1500, size: 1 / 7 },
};

/** Palette letters for the pieces of each kind. @type {Record<number, string>} */
const REMAINS = {
  [Kind.SLIME]: 'jik',
  [Kind.RED_SLIME]: 'yxz',
  [Kind.JUMPER]: 'PQV',
  [Kind.SHIELDER]: 'CBe',
  [Kind.THIEF]: 'fBaR',
  [Kind.KEEPER]: 'NVU',
};

/**
 * @typedef {object} Reaction
 * @property {[keyof BURSTS, string]} [burst] With its colours as palette letters.
 * @property {[number, string]} [ring] How many cells it spreads, and its colour.
 * @property {[string, string]} [words] With their colour.
 * @property {number} [shake] In cells.
 * @property {string} [caption]
 */

/** From an event's value. @type {Record<number, (value: number) => Reaction>} */
const REACTIONS = {
  [Event.DROP]: () => ({ burst: ['puff', '5'] }),
  [Event.BOUNCE]: () => ({ burst: ['puff', 'dc'] }),
  [Event.DEFLECT]: () => ({ burst: ['sparks', 'FYD'], ring: [0.7, INKS.F] }),
  [Event.HIT]: (kind) => ({ burst: ['sparks', `W${REMAINS[kind]}`] }),
  [Event.KILL]: (kind) => ({ burst: ['splash', REMAINS[kind]], ring: [1, INKS.W], shake: 0.05 }),
  [Event.HURT]: () => ({ burst: ['debris', 'RzK'], ring: [1.4, INKS.R], shake: 0.16 }),
  [Event.DEATH]: () => ({ burst: ['splash', 'RIW'], ring: [4, INKS.R], shake: 0.25 }),
  [Event.DASH]: () => ({ burst: ['puff', 'UD'] }),
  [Event.DASH_READY]: () => ({ ring: [1, INKS.D] }),
  [Event.SMASH]: (terrain) => ({ burst: ['debris', terrain === Terrain.GROWTH ? 'tus' : 'dcb'] }),
  [Event.COIN]: (worth) => ({ burst: ['puff', 'YW'], words: [`+${worth}`, INKS.Y] }),
  [Event.HEAL]: () => ({ burst: ['motes', 'RzF'] }),
  [Event.BUY]: (ware) => ({ burst: ['motes', 'YWO'], words: [`${WARES[ware].name}!`, INKS.G] }),
  [Event.REFUSE]: (lacking) => ({ words: [lacking ? `Need ${lacking} more` : 'No need', INKS.O] }),
  [Event.LAND]: () => ({ burst: ['puff', '54'], ring: [0.9, INKS.U] }),
  [Event.PORTAL]: () => ({ burst: ['motes', 'QPF'], ring: [4, INKS.Q], caption: 'A portal opens' }),
  [Event.STEAL]: () => ({ burst: ['debris', 'RYW'] }),
  [Event.ENRAGE]: () => ({ ring: [7, INKS.R], shake: 0.35, caption: 'Magpie is furious!' }),
  [Event.WIN]: () => ({ burst: ['confetti', 'YGQDO'], ring: [6, INKS.Y] }),
};

const RING_MS = 360;
const WORDS_MS = 900;
const AFTERIMAGE_MS = 200;
const SHAKE_MS = 110;
const CAPTION_MS = 2400;

/** @typedef {(context: Context, brush: Brush, age: number) => void} Paint `age` is from 0 to 1. */

export class Effects {
  calm = false;
  #palette;
  #particles = new Particles();
  /** @type {{paint: Paint, under: boolean, ageMs: number, lifeMs: number}[]} */
  #fading = [];
  #shake = 0;
  #caption = { text: '', leftMs: 0 };

  /** @param {Palette} palette */
  constructor(palette) {
    this.#palette = palette;
  }

  get caption() {
    return this.#caption.leftMs > 0 ? this.#caption.text : '';
  }

  set caption(text) {
    this.#caption = { text, leftMs: CAPTION_MS };
  }

  /** @type {(event: BoardEvent, at: Point) => void} */
  react({ kind, value }, at) {
    const { burst, ring, words, shake = 0, caption } = REACTIONS[kind]?.(value) ?? {};
    if (caption) this.caption = caption;
    if (words) {
      this.#add(WORDS_MS, false, (context, brush, age) => {
        const rise = this.calm ? 0 : 0.7 * Math.sqrt(age);
        brush.label(context, words[0], { x: at.x, y: at.y - 0.8 - rise }, words[1]);
      });
    }
    if (this.calm) return;
    this.#shake = Math.max(this.#shake, shake);
    if (burst) {
      const colors = [...burst[1]].map((letter) => this.#palette[letter]);
      this.#particles.emit({ ...BURSTS[burst[0]], colors }, at.x, at.y - 0.2);
    }
    if (ring) {
      this.#add(RING_MS, true, (context, brush, age) =>
        brush.ring(context, at, ring[0] * Math.sqrt(age), ring[1], 1 - age),
      );
    }
  }

  /** Leaves an afterimage of a dash or a flying boomerang. @type {(figure: Figure, time: Time) => void} */
  trace(figure, time) {
    const dashing = figure.kind === Kind.MINER && figure.action === Action.RUSHING;
    const flying = isBoomerang(figure.kind) && figure.action === Action.MOVING;
    if (this.calm || !(dashing || flying)) return;
    const [color, strength] = dashing ? [INKS.D, 0.55] : [INKS.W, 0.2];
    this.#add(AFTERIMAGE_MS, true, (context, brush, age) =>
      drawFigure(context, brush, figure, time, { color, alpha: strength * (1 - age) }),
    );
  }

  /** True while anything is in sight. @param {number} elapsedMs */
  advance(elapsedMs) {
    const busy = this.#fading.length > 0 || this.caption !== '';
    this.#fading = this.#fading.filter((item) => (item.ageMs += elapsedMs) < item.lifeMs);
    this.#caption.leftMs -= elapsedMs;
    this.#shake *= -Math.exp(-elapsedMs / SHAKE_MS);
    return this.#particles.advance(elapsedMs) > 0 || busy;
  }

  /** @param {number} tile In device pixels, as the result is. */
  jolt(tile) {
    return Math.trunc(this.#shake * tile);
  }

  /** @type {(context: Context, brush: Brush, layer: 'under' | 'over') => void} As to the actors. */
  draw(context, brush, layer) {
    if (layer === 'over') this.#particles.draw(context, brush.camera);
    for (const { paint, under, ageMs, lifeMs } of this.#fading) {
      if (under === (layer === 'under')) paint(context, brush, ageMs / lifeMs);
    }
  }

  /** @type {(lifeMs: number, under: boolean, paint: Paint) => void} */
  #add(lifeMs, under, paint) {
    this.#fading.push({ paint, under, lifeMs, ageMs: 0 });
  }
}
