/** Turns buttons going down and up, on any device, into a game's keys. No DOM. */

/** The longest touch that is one step. A thumb lifts more slowly than a finger leaves a key. */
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
 * @param {() => number} usualTapMs For keyboards and gamepads.
 */
export function createKeys(sink, usualTapMs) {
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
    set(source, key, tapMs = usualTapMs()) {
      const previous = sources.get(source) ?? null;
      if (previous === key) return;
      sources.delete(source);
      if (previous && !isDown(previous)) sink.key(previous, 'released');
      if (!key) return;
      if (!isDown(key)) sink.key(key, 'pressed', tapMs);
      sources.set(source, key);
    },

    releaseAll() {
      if (sources.size === 0) return;
      sources.clear();
      sink.releaseAll();
    },
  };
}
