/** The drafts kept in this browser. Each has its own storage key, so tabs never undo each other. */

/** @import { Draft } from './draft.js' */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {Draft} draft
 * @property {number} level The difficulty at which it is tried.
 * @property {number} editedAt
 * @property {{key: string, match?: string, solve?: string}} [proof] A win, on the cave with `key`.
 * @property {number} [published] The number of the published cave that it is a version of.
 */

const PREFIX = 'cavecast.v1.draft.';

/** @param {string} id */
export const storageKey = (id) => PREFIX + id;

/** @type {(entry: any) => entry is Entry} */
const isEntry = (entry) =>
  typeof entry?.draft?.grid === 'string' &&
  entry.draft.grid.length === entry.draft.width * entry.draft.height &&
  entry.draft.keys instanceof Object;

export class DraftStore {
  #storage;
  /** @type {Map<string, Entry>} What storage refused lasts as long as the page. */
  #unsaved = new Map();

  /** @param {() => Storage} storage A function, as even naming a blocked storage throws. */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @type {(id: string) => Entry | undefined} A damaged entry is left alone, and not given. */
  get(id) {
    try {
      const entry =
        this.#unsaved.get(id) ?? JSON.parse(this.#storage().getItem(storageKey(id)) ?? '');
      return isEntry(entry) ? entry : undefined;
    } catch {
      return undefined;
    }
  }

  /** The latest edited comes first. */
  list() {
    const ids = new Set([...this.#unsaved.keys(), ...this.#storedIds()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.editedAt - a.editedAt);
  }

  /** @type {(draft: Draft, more?: Partial<Entry>) => Entry} */
  add(draft, more = {}) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join('');
    const entry = { id, draft, level: 1, editedAt: Date.now(), ...more };
    this.save(entry);
    return entry;
  }

  /** @param {Entry} entry */
  save(entry) {
    try {
      this.#storage().setItem(storageKey(entry.id), JSON.stringify(entry));
      this.#unsaved.delete(entry.id);
    } catch {
      this.#unsaved.set(entry.id, entry);
    }
  }

  /** @param {string} id */
  isSaved(id) {
    return !this.#unsaved.has(id);
  }

  get allSaved() {
    return this.#unsaved.size === 0;
  }

  /** @param {string} id */
  remove(id) {
    this.#unsaved.delete(id);
    if (this.get(id)) this.#storage().removeItem(storageKey(id));
    for (const entry of [...this.#unsaved.values()]) this.save(entry);
  }

  #storedIds() {
    try {
      const storage = this.#storage();
      const keys = Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '');
      return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }
}
