// Finds the end of an outage within about a second. Retrying the socket that often would not do:
// browsers slow down a page whose sockets keep failing, and let only one connect at a time.
import { Alarm } from '../lib/clock.js';

/** @import { Clock } from '../lib/clock.js' */

const PROBE_EVERY_MS = 1000;
const PROBE_TIMEOUT_MS = 4000;
/** By then any seat has lapsed, and the socket's own retries are soon enough. */
const MAX_PROBES = 120;

/** @type {(baseUri: string) => Promise<boolean>} Whether the server, or a relay, answers. */
export const probeServer = (baseUri) =>
  fetch(new URL('api/role', baseUri), {
    cache: 'no-store', // or a browser holds it back until the one before is answered
    signal: AbortSignal.timeout(PROBE_TIMEOUT_MS),
  }).then(
    (response) => response.ok,
    () => false,
  );

export class OutageWatch {
  #alarm;
  /** @type {{probesLeft: number} | null} */
  #outage = null;

  /**
   * @param {Clock} clock
   * @param {() => Promise<boolean>} probe
   * @param {() => void} onReachable Called once an outage at most, so a busy server is not pressed.
   */
  constructor(clock, probe, onReachable) {
    this.#alarm = new Alarm(clock, async () => {
      const outage = this.#outage;
      if (!outage) return;
      if (--outage.probesLeft > 0) this.#alarm.set(PROBE_EVERY_MS);
      if (!(await probe()) || outage !== this.#outage) return;
      this.stop();
      onReachable();
    });
  }

  start() {
    this.#outage = { probesLeft: MAX_PROBES };
    this.#alarm.set(PROBE_EVERY_MS);
  }

  stop() {
    this.#outage = null;
    this.#alarm.clear();
  }
}
