/** Turns buttons going down and up, on any device, into a game's keys. No DOM. */

/** A touch this long is always one step. A thumb lifts more slowly than a finger leaves a key. */
export const TOUCH_TAP_MS = 160;

/**
 * @typedef {object} KeySink
 * @property {(key: string, state: 'pressed' | 'released', tapMs?: number) => void} key
 * @property {() => void} releaseAll
 *
 * @typedef {ReturnType<typeof createKeys>} Keys
 */

/**
 * @param {KeySink} sink
 * @param {() => number} tapMs The longest press that is one step, as the player has set it.
 */
export function createKeys(sink, tapMs) {
  /** @type {Map<string, string>} The key that each source (a physical button) holds down. */
  const sources = new Map();

  /** @param {string} key */
  const isDown = (key) => [...sources.values()].includes(key);

  return {
    /**
     * Says what a source holds now. A key is down while any source holds it.
     * @param {string} source
     * @param {string | null} key
     */
    set(source, key, leastTapMs = 0) {
      const previous = sources.get(source) ?? null;
      if (previous === key) return;
      sources.delete(source);
      if (previous && !isDown(previous)) sink.key(previous, 'released');
      if (!key) return;
      if (!isDown(key)) sink.key(key, 'pressed', Math.max(leastTapMs, tapMs()));
      sources.set(source, key);
    },

    releaseAll() {
      if (sources.size === 0) return;
      sources.clear();
      sink.releaseAll();
    },
  };
}
