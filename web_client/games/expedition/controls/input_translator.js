/** Turns keys, sticks and a pointer into the expedition's orders. No DOM. */
import { Counter, TURN } from '../numbers.js';

/** @import { Board } from '../../../wire/view.js' */
/** To the right and down; a stick's rim is at 1. @typedef {{x: number, y: number}} Lean */

/** The second arrow of a diagonal throw may come this much after the first. */
export const CHORD_MS = 45;
/** While a throw is held, each boomerang in hand leaves this long after the last. */
export const REPEAT_MS = 180;

const WALK_DEAD_ZONE = 0.25;
const AIM_DEAD_ZONE = 0.4;
/** A stick turns only this many eighths past a boundary, so that it does not flutter on one. */
const TURN_SLACK = 0.1;

/** @param {Lean} lean */
const angleOf = ({ x, y }) =>
  (Math.round((Math.atan2(x, -y) / (2 * Math.PI)) * TURN) + TURN) % TURN;

/** @type {(lean: Lean | undefined, current: number) => number} 0 stands; 1 to 8 run clockwise. */
function directionOf(lean, current) {
  if (!lean) return 0;
  const eighths = angleOf(lean) / (TURN / 8);
  const off = Math.abs(((eighths - (current - 1) + 12) % 8) - 4);
  return current && off < 0.5 + TURN_SLACK ? current : 1 + (Math.round(eighths) % 8);
}

/** @type {(leans: Lean[], deadZone: number) => Lean | undefined} */
const firstPast = (leans, deadZone) => leans.find(({ x, y }) => Math.hypot(x, y) > deadZone);

export class InputTranslator {
  #send;
  #board;
  #now;
  /** @type {Set<string>} */
  #keys = new Set();
  /** @type {Record<'walk' | 'aim', Map<string, Lean>>} By source. */
  #sticks = { walk: new Map(), aim: new Map() };
  #direction = 0;
  /** A throw by arrows that waits for the rest of its chord.
   * @type {{keys: Set<string>, dueMs: number} | null} */
  #chord = null;
  #thrownMs = -Infinity;

  /**
   * @param {(order: import('./order_inputs.js').Order) => void} send
   * @param {() => Board | undefined} board None while the controls are the menus'.
   * @param {() => number} now In ms.
   */
  constructor(send, board, now) {
    this.#send = send;
    this.#board = board;
    this.#now = now;
  }

  /** @type {(key: string, state: string) => void} */
  key(key, state) {
    if (state === 'released') this.#keys.delete(key);
    else this.#keys.add(key);
    this.#steer();
    if (state !== 'pressed') return;
    if (key === 'dash' && this.#board()) this.#send({ type: 'dash' });
    if (key === 'throw') this.#throw(this.#ahead());
    if (!key.startsWith('throw_')) return;
    this.#chord ??= { keys: new Set(this.#keys), dueMs: this.#now() + CHORD_MS };
    this.#chord.keys.add(key);
  }

  /** An aim throws as it leaves the middle. @type {(use: 'walk' | 'aim', source: string, lean: Lean) => void} */
  stick(use, source, lean) {
    const before = this.#stickAim();
    this.#sticks[use].set(source, lean);
    this.#steer();
    if (before === undefined) this.#throw(this.#stickAim());
  }

  releaseAll() {
    for (const held of [this.#keys, this.#sticks.walk, this.#sticks.aim]) held.clear();
    this.#chord = null;
    this.#steer();
  }

  /** Call it every frame. */
  update() {
    this.#steer();
    const counters = this.#board()?.counters ?? [];
    const armed = counters[Counter.HELD] > 0 || counters[Counter.HELD_HEAVY] > 0;
    if (this.#chord) {
      if (this.#now() < this.#chord.dueMs) return;
      this.#throw(arrowAim(this.#chord.keys));
      this.#chord = null;
    } else if (armed && this.#now() >= this.#thrownMs + REPEAT_MS) {
      const ahead = this.#keys.has('throw') ? this.#ahead() : undefined;
      this.#throw(this.#stickAim() ?? arrowAim(this.#keys) ?? ahead);
    }
  }

  #steer() {
    const leans = [...this.#sticks.walk.values(), leanOf(this.#keys, 'walk')];
    const lean = this.#board() && firstPast(leans, WALK_DEAD_ZONE);
    const direction = directionOf(lean, this.#direction);
    if (direction !== this.#direction) this.#send({ type: 'steer', direction });
    this.#direction = direction;
  }

  #stickAim() {
    const lean = firstPast([...this.#sticks.aim.values()], AIM_DEAD_ZONE);
    return lean && angleOf(lean);
  }

  #ahead() {
    return this.#direction ? (this.#direction - 1) * (TURN / 8) : this.#board()?.actors[0].facing;
  }

  /** @param {number | undefined} aim */
  #throw(aim) {
    if (aim === undefined || !this.#board()) return;
    this.#thrownMs = this.#now();
    this.#send({ type: 'throw', aim });
  }
}

/** @type {(keys: Set<string>, verb: 'walk' | 'throw') => Lean} */
function leanOf(keys, verb) {
  /** @param {string} way */
  const held = (way) => Number(keys.has(`${verb}_${way}`));
  return { x: held('right') - held('left'), y: held('down') - held('up') };
}

/** @param {Set<string>} keys */
function arrowAim(keys) {
  const lean = firstPast([leanOf(keys, 'throw')], 0);
  return lean && angleOf(lean);
}
