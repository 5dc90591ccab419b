// Lets each thing that makes a sound do so once, although a tick may be shown from a forecast,
// corrected, and confirmed, and although a late step may be shown again some ticks later.

/** How much play a cue is remembered for after it was taken back. */
const MEMORY_MS = 3000;

export class HeardCues {
  /** @type {{name: string, turn: number}[]} Heard, and not confirmed. */
  #heard = [];

  /**
   * Returns a test to run on the cues of every shown tick that is not confirmed, in order. It is
   * true for those that have not been heard.
   * @param {number} turn
   * @returns {(name: string) => boolean}
   */
  forecast(turn) {
    const unmatched = [...this.#heard];
    return (name) => {
      const isNew = !takeOut(unmatched, name);
      if (isNew) this.#heard.push({ name, turn });
      return isNew;
    };
  }

  /**
   * The same, for a tick that has been confirmed.
   * @param {number} turn
   * @param {number} turnMs how long turns last
   * @returns {(name: string) => boolean}
   */
  confirmed(turn, turnMs) {
    this.#heard = this.#heard.filter((cue) => (turn - cue.turn) * turnMs < MEMORY_MS);
    return (name) => !takeOut(this.#heard, name);
  }
}

/** @type {(cues: {name: string}[], name: string) => boolean} False if it was not there. */
function takeOut(cues, name) {
  const at = cues.findIndex((cue) => cue.name === name);
  if (at >= 0) cues.splice(at, 1);
  return at >= 0;
}
