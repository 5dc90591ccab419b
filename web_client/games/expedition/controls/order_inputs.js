// Turns orders, which come at any time, into one input a turn, as the server does for the messages
// of the same names.

/** @import { TurnInput } from '../../../net/ahead/turn_log.js' */
/** @import { InputSource } from '../../../net/ahead/turns.js' */

/**
 * @typedef {{type: 'steer', direction: number} | {type: 'throw', aim: number} | {type: 'dash'}} Order
 */

const THROW_LIMIT = 4;

/** @implements {InputSource} */
export class OrderInputs {
  #held = 0;
  /** The latest direction since the last turn, even if it was let go. */
  #tapped = 0;
  #dash = false;
  /** @type {number[]} Aims, the oldest first. */
  #throws = [];

  /** @param {Order} order */
  give(order) {
    if (order.type === 'dash') {
      this.#dash = true;
    } else if (order.type === 'steer') {
      this.#held = order.direction;
      this.#tapped = order.direction || this.#tapped;
    } else if (this.#throws.length < THROW_LIMIT) {
      this.#throws.push(order.aim);
    }
  }

  forgetTaps() {
    [this.#tapped, this.#dash, this.#throws] = [0, false, []];
  }

  take() {
    /** @type {TurnInput} */
    const input = { direction: this.#held || this.#tapped };
    if (this.#held) input.held = true;
    if (this.#tapped || this.#dash || this.#throws.length > 0) input.first = true;
    if (this.#dash) input.dash = true;
    if (this.#throws.length > 0) input.aim = this.#throws.shift();
    [this.#tapped, this.#dash] = [0, false];
    return input;
  }
}
