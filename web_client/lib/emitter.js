/**
 * Typed subscriptions. Listeners run at once, in the order they were added.
 * @template Events what each event's name carries
 */
export class Emitter {
  /** @type {Map<keyof Events, ((detail: any) => void)[]>} */
  #listeners = new Map();

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   * @returns {() => void} ends the subscription
   */
  on(name, listener) {
    const current = () => this.#listeners.get(name) ?? [];
    this.#listeners.set(name, [...current(), listener]);
    return () => {
      const others = current().filter((other) => other !== listener);
      this.#listeners.set(name, others);
    };
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  emit(name, detail) {
    for (const listener of this.#listeners.get(name) ?? []) listener(detail);
  }
}
