/** A Clock of web_client/lib/clock.js that moves only when told to. */
export class FakeClock {
  #nowMs = 0;
  #timers = new Set();

  get pendingTimers() {
    return this.#timers.size;
  }

  now() {
    return this.#nowMs;
  }

  after(delayMs, action) {
    const timer = { atMs: this.#nowMs + Math.ceil(delayMs), action };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  }

  advance(ms) {
    const endMs = this.#nowMs + ms;
    for (;;) {
      const [next] = [...this.#timers].sort((a, b) => a.atMs - b.atMs);
      if (!next || next.atMs > endMs) break;
      this.#timers.delete(next);
      this.#nowMs = next.atMs;
      next.action();
    }
    this.#nowMs = endMs;
  }
}
