/** The drafts kept in this browser. Each has its own storage key, so tabs never undo each other. */

/** @import { Draft } from './draft.js' */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {Draft} draft
 * @property {number} level The difficulty at which it is tried.
 * @property {number} editedAt
 * @property {Proof} [proof]
 * @property {number} [published] The number of the published cave that it is a version of.
 * @property {number} [version] Which of that cave's versions it came from, or became.
 * @property {string} [after] Whom to credit on publishing, in place of the draft's Author.
 * @property {Source} [source]
 *
 * @typedef {object} Proof A win on the cave with `key`, in one of three places.
 * @property {string} key
 * @property {string} [match]
 * @property {string} [solve]
 * @property {number} [published]
 *
 * @typedef {object} Source Where in an imported set a draft belongs.
 * @property {string} id Of the set's text, which is stored once for all its drafts.
 * @property {string} name
 * @property {number} count Of the set's caves.
 * @property {number} cave
 * @property {number} level
 */

const PREFIX = 'cavecast.v1.draft.';
const SOURCE_PREFIX = 'cavecast.v1.source.';

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join('');

/** @param {string} id */
export const storageKey = (id) => PREFIX + id;

/** @type {(entry: any) => entry is Entry} */
const isEntry = (entry) =>
  typeof entry?.draft?.grid === 'string' &&
  entry.draft.grid.length === entry.draft.width * entry.draft.height &&
  entry.draft.keys instanceof Object;

export class DraftStore {
  #storage;
  /** Called after each change that this makes in storage. */
  onChange = () => {};
  /** @type {Map<string, string>} By storage key. What storage refused lasts as long as the page. */
  #unsaved = new Map();

  /** @param {() => Storage} storage A function, as even naming a blocked storage throws. */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @type {(id: string) => Entry | undefined} A damaged entry is left alone, and not given. */
  get(id) {
    try {
      const entry = JSON.parse(this.#read(storageKey(id)) ?? '');
      return isEntry(entry) ? entry : undefined;
    } catch {
      return undefined;
    }
  }

  /** The latest edited comes first. */
  list() {
    return this.#ids(PREFIX)
      .flatMap((id) => this.get(id) ?? [])
      .sort((a, b) => b.editedAt - a.editedAt);
  }

  /** @type {(draft: Draft, more?: Partial<Entry>) => Entry} */
  add(draft, more = {}) {
    const entry = { id: newId(), draft, level: 1, editedAt: Date.now(), ...more };
    this.save(entry);
    return entry;
  }

  /** @param {Entry} entry */
  save(entry) {
    this.#write(storageKey(entry.id), JSON.stringify(entry));
  }

  /** @type {(text: string) => string} Keeps a set's text, until its last draft goes. Gives its id. */
  addSource(text) {
    const id = this.#ids(SOURCE_PREFIX).find((known) => this.sourceText(known) === text) ?? newId();
    this.#write(SOURCE_PREFIX + id, text);
    return id;
  }

  /** @param {string} id */
  sourceText(id) {
    return this.#read(SOURCE_PREFIX + id);
  }

  /** @param {string} id */
  isSaved(id) {
    return !this.#unsaved.has(storageKey(id));
  }

  /** @param {Entry} entry Whether the set that it came from would outlast the page. */
  isSourceSaved({ source }) {
    return !source || !this.#unsaved.has(SOURCE_PREFIX + source.id);
  }

  get allSaved() {
    return this.#unsaved.size === 0;
  }

  /** @param {string} id */
  remove(id) {
    const sourceId = this.get(id)?.source?.id;
    this.#erase(storageKey(id));
    if (sourceId && !this.list().some(({ source }) => source?.id === sourceId)) {
      this.#erase(SOURCE_PREFIX + sourceId);
    }
    for (const [key, text] of [...this.#unsaved]) this.#write(key, text);
  }

  /** @type {(key: string) => string | null} */
  #read(key) {
    try {
      return this.#unsaved.get(key) ?? this.#storage().getItem(key);
    } catch {
      return null;
    }
  }

  /** @type {(key: string, text: string) => void} */
  #write(key, text) {
    try {
      this.#storage().setItem(key, text);
      this.#unsaved.delete(key);
      this.onChange();
    } catch {
      this.#unsaved.set(key, text);
    }
  }

  /** @param {string} key */
  #erase(key) {
    this.#unsaved.delete(key);
    if (this.#read(key) !== null) this.#storage().removeItem(key);
    this.onChange();
  }

  /** @param {string} prefix */
  #ids(prefix) {
    const keys = new Set([...this.#unsaved.keys(), ...this.#storedKeys()]);
    return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }

  #storedKeys() {
    try {
      const storage = this.#storage();
      return Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? '');
    } catch {
      return [];
    }
  }
}
