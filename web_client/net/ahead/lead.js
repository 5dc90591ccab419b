// How far ahead of the server the player's clock runs, so that each input arrives just before its
// turn. Everything here is an offset: room time on arrival less this client's time on sending,
// which is the trip to the server plus the constant difference between the two clocks.

const WINDOW_SAMPLES = 48;
const SAFETY_MS = 10;
/** A few samples have not shown the worst yet, so this much is shared out among them. */
const DOUBT_MS = 30;
/** A trip that is this much slower than usual is a spike, which no margin is kept for. */
const WIDEST_JITTER_MS = 70;
const USUAL_SAMPLES = 7;
/** This many late inputs in a row mean that the trip has become longer. */
const LATE_SAMPLES = 2;
/** The clock runs at most this much fast or slow, unless it is wrong by more than JUMP_MS. */
export const STEERING_RATE = 0.04;
const JUMP_MS = 120;
/** The server would ignore inputs from much further ahead, and so never put the lead right. */
const LONGEST_LEAD_MS = 1000;

export class Lead {
  /** A turn's input is sent at its room time less this. */
  offsetMs;
  /** @type {number[]} */
  #samples = [];
  /** The greatest room time less this client's time on arrival: the offset of no lead at all. */
  #feedMs;

  /**
   * @param {number} feedMs that offset, for one record
   * @param {number} leadMs a guess, until an input has been heard
   */
  constructor(feedMs, leadMs) {
    this.#feedMs = feedMs;
    this.offsetMs = feedMs + Math.min(leadMs, LONGEST_LEAD_MS);
  }

  /** @param {number} feedMs False if the feed has overtaken the turns, as after a sleep. */
  isAheadOf(feedMs) {
    this.#feedMs = Math.max(this.#feedMs, feedMs);
    return feedMs < this.offsetMs;
  }

  /** @param {number} offsetMs that one input had */
  sample(offsetMs) {
    this.#samples = [...this.#samples, offsetMs].slice(-WINDOW_SAMPLES);
    const latest = this.#samples.slice(-LATE_SAMPLES);
    const longer = Math.min(...latest) > this.offsetMs;
    if (longer) this.#samples = latest;
    const tooEarly = this.offsetMs - this.#wantedMs() > JUMP_MS;
    if (longer || tooEarly || this.#samples.length === 1) this.offsetMs = this.#wantedMs();
  }

  /** @param {number} elapsedMs */
  steer(elapsedMs) {
    if (this.#samples.length === 0) return;
    const most = elapsedMs * STEERING_RATE;
    this.offsetMs += Math.max(-most, Math.min(most, this.#wantedMs() - this.offsetMs));
  }

  #wantedMs() {
    const recent = this.#samples.slice(-USUAL_SAMPLES).sort((a, b) => a - b);
    const usual = recent[Math.floor((recent.length - 1) / 2)];
    const worst = Math.max(...this.#samples.filter((ms) => ms <= usual + WIDEST_JITTER_MS));
    const wantedMs = worst + SAFETY_MS + DOUBT_MS / this.#samples.length;
    return Math.min(wantedMs, this.#feedMs + LONGEST_LEAD_MS);
  }
}
