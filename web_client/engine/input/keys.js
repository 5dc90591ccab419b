/** Turns buttons going down and up, on any device, into the protocol's key states. No DOM. */

/** Longer than any tap: see "Keys" in docs/protocol.md. */
export const HOLD_MS = 160;

const DIRECTIONS = ['up', 'down', 'left', 'right'];

/**
 * @typedef {object} KeySink
 * @property {(key: any, state: 'pressed' | 'held' | 'released') => void} key
 * @property {() => void} releaseAll
 *
 * @typedef {ReturnType<typeof createKeys>} Keys
 */

/** @param {KeySink} sink */
export function createKeys(sink) {
  /** @type {Map<string, string>} The key that each source (a physical button) holds down. */
  const sources = new Map();
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  const holdTimers = new Map();

  /** @param {string} key */
  const isDown = (key) => [...sources.values()].includes(key);

  /** @param {string} key */
  function press(key) {
    sink.key(key, 'pressed');
    if (!DIRECTIONS.includes(key)) return;
    holdTimers.set(
      key,
      setTimeout(() => sink.key(key, 'held'), HOLD_MS),
    );
  }

  /** @param {string} key */
  function release(key) {
    clearTimeout(holdTimers.get(key));
    sink.key(key, 'released');
  }

  return {
    /**
     * Says what a source holds now. A key is down while any source holds it.
     * @param {string} source
     * @param {string | null} key
     */
    set(source, key) {
      const previous = sources.get(source) ?? null;
      if (previous === key) return;
      sources.delete(source);
      if (previous && !isDown(previous)) release(previous);
      if (!key) return;
      if (!isDown(key)) press(key);
      sources.set(source, key);
    },

    releaseAll() {
      if (sources.size === 0) return;
      holdTimers.forEach((timer) => clearTimeout(timer));
      sources.clear();
      sink.releaseAll();
    },
  };
}
