/**
 * Keeps the settings and drafts in a browser's storage in step with an account's. It remembers how
 * each stood when both sides last agreed, which tells an edit from a deletion, and shows when both
 * have changed. An edit always beats a deletion, and of two edits to a draft both are kept.
 */

/** @import { Api } from '../net/api.js' */

/**
 * @typedef {object} Agreed
 * @property {string} revision The server's.
 * @property {string} print Of the text here; see `printOf`.
 */

export const SETTINGS_KEY = 'cavecast.settings.1';
const DRAFT_PREFIX = 'cavecast.v1.draft.';
const SOURCE_PREFIX = 'cavecast.v1.source.';
const AGREED_PREFIX = 'cavecast.v1.synced.';
const ROUTE = 'api/me/synced';

/** @param {string} key */
const isSynced = (key) =>
  key === SETTINGS_KEY || key.startsWith(DRAFT_PREFIX) || key.startsWith(SOURCE_PREFIX);

/** Settings are kept whole, to be merged field by field. Browsers offer a real hash only over HTTPS.
 * @type {(key: string, text: string | null) => string} */
function printOf(key, text) {
  if (text === null || key === SETTINGS_KEY) return text ?? '';
  let [first, second] = [0x811c9dc5, 1];
  for (let i = 0; i < text.length; i++) {
    first = Math.imul(first ^ text.charCodeAt(i), 0x01000193);
    second = Math.imul(second ^ (first >>> 13), 0x5bd1e995) + 1;
  }
  return `${text.length} ${first} ${second}`;
}

/** @type {(text: string) => Record<string, any>} Empty if it is damaged. */
function objectIn(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The account's, with what was changed here since `base`. On signing in there is no base.
 * @type {(ours: string, theirs: string, base: string) => string} */
function mergeSettings(ours, theirs, base) {
  const [before, merged] = [objectIn(base), objectIn(theirs)];
  for (const [name, value] of Object.entries(objectIn(ours))) {
    if (!(name in merged) || (base && !same(value, before[name]))) merged[name] = value;
  }
  return JSON.stringify(merged);
}

export class StorageSync {
  #storage;
  #api;
  #agreedPrefix;
  #onChange;

  /**
   * @param {object} options
   * @param {Storage} options.storage
   * @param {Api} options.api With a token that does not change.
   * @param {string} options.player
   * @param {(key: string) => void} options.onChange Told of each key that this changes in storage.
   */
  constructor({ storage, api, player, onChange }) {
    this.#storage = storage;
    this.#api = api;
    this.#agreedPrefix = `${AGREED_PREFIX}${player}.`;
    this.#onChange = onChange;
  }

  /** One item's failure does not hold up the others; the first is thrown at the end. */
  async run() {
    const before = new Map(this.#keys().map((key) => [key, this.#agreed(key)]));
    /** @type {{items: {key: string, revision: string}[]}} */
    const { items } = await this.#api.get(ROUTE);
    const listed = new Map(items.map(({ key, revision }) => [key, revision]));
    const pending = new Set([...before.keys(), ...[...listed.keys()].filter(isSynced)]);
    const failures = [];
    for (const key of pending) {
      const agreed = this.#agreed(key);
      // Another tab has been at it since the list was made.
      if (agreed.revision !== (before.get(key)?.revision ?? '')) continue;
      try {
        const copy = await this.#syncOne(key, agreed, listed.get(key) ?? '');
        if (copy) pending.add(copy);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  /**
   * Forgets the account.
   * @param {boolean} clear Whether to take its drafts out of storage. If any has changes that the
   *   account lacks, it stays, and so does the set that it came from.
   */
  leave(clear) {
    const keys = this.#keys();
    const isAgreed = (/** @type {string} */ key) =>
      printOf(key, this.#storage.getItem(key)) === this.#agreed(key).print;
    const needed = keys
      .filter((key) => key.startsWith(DRAFT_PREFIX) && !isAgreed(key))
      .map((key) => SOURCE_PREFIX + objectIn(this.#storage.getItem(key) ?? '').source?.id);
    for (const key of keys) {
      const goes = clear && key !== SETTINGS_KEY && isAgreed(key) && !needed.includes(key);
      // First, or another tab could take the draft for deleted.
      this.#storage.removeItem(this.#agreedPrefix + key);
      if (goes) this.#write(key, null);
    }
  }

  /** @type {(key: string, agreed: Agreed, revision: string) => Promise<string | void>} Gives the key of any copy made. */
  async #syncOne(key, agreed, revision) {
    const ours = this.#storage.getItem(key);
    const changedHere = printOf(key, ours) !== agreed.print;
    if (revision === agreed.revision)
      return changedHere ? this.#send(key, ours, revision) : undefined;
    if (!revision && changedHere && ours !== null) return this.#send(key, ours, '');

    const theirs = revision ? await this.#api.get(this.#url(key)) : { revision, text: null };
    if (this.#storage.getItem(key) !== ours) return; // that edit asks for another run
    if (!changedHere || ours === null || ours === theirs.text) {
      this.#write(key, theirs.text);
      return this.#agree(key, theirs.text, theirs.revision);
    }
    const copy = key.startsWith(DRAFT_PREFIX) ? this.#keepCopy(ours, theirs) : undefined;
    const merged = key === SETTINGS_KEY ? mergeSettings(ours, theirs.text, agreed.print) : ours;
    this.#write(key, merged);
    await this.#send(key, merged, theirs.revision);
    return copy;
  }

  /** Its id comes from the revision, so that trying again makes no second copy.
   * @type {(ours: string, theirs: {text: string, revision: string}) => string | undefined} */
  #keepCopy(ours, { text, revision: id }) {
    const entry = objectIn(text);
    if (!entry.draft?.keys || same(entry.draft, objectIn(ours).draft)) return undefined;
    entry.draft.keys.Name = `${entry.draft.keys.Name ?? 'Untitled cave'} (other device)`;
    this.#write(DRAFT_PREFIX + id, JSON.stringify({ ...entry, id }));
    return DRAFT_PREFIX + id;
  }

  /** @type {(key: string, text: string | null, base: string) => Promise<void>} */
  async #send(key, text, base) {
    const url = this.#api.url(this.#url(key), { base });
    const { revision } = await (text === null
      ? this.#api.delete(url)
      : this.#api.upload(url, new Blob([text])));
    this.#agree(key, text, revision);
  }

  /** @type {(key: string, text: string | null) => void} Throws if storage is full. */
  #write(key, text) {
    if (text === this.#storage.getItem(key)) return;
    if (text === null) this.#storage.removeItem(key);
    else this.#storage.setItem(key, text);
    this.#onChange(key);
  }

  /** @type {(key: string, text: string | null, revision: string) => void} */
  #agree(key, text, revision) {
    const note = JSON.stringify({ revision, print: printOf(key, text) });
    if (text === null) this.#storage.removeItem(this.#agreedPrefix + key);
    else this.#storage.setItem(this.#agreedPrefix + key, note);
  }

  /** @type {(key: string) => Agreed} */
  #agreed(key) {
    const note = objectIn(this.#storage.getItem(this.#agreedPrefix + key) ?? '');
    return { revision: '', print: '', ...note };
  }

  /** Those in storage, and those that were. */
  #keys() {
    const stored = Array.from({ length: this.#storage.length }, (_, i) => this.#storage.key(i));
    return [...new Set(stored.map((key) => key?.replace(this.#agreedPrefix, '') ?? ''))].filter(
      isSynced,
    );
  }

  /** @param {string} key */
  #url(key) {
    return `${ROUTE}/${encodeURIComponent(key)}`;
  }
}
