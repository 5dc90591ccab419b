// Who this browser is: a secret token and a nickname, kept in localStorage.

const TOKEN_KEY = 'cavecast.v1.token';
const NAME_KEY = 'cavecast.v1.name';
const ACCOUNT_KEY = 'cavecast.v1.account';
const GUEST_KEY = 'cavecast.v1.guest';
const PROFILE_KEY = 'cavecast.v1.profile';
const UNCONFIRMED_KEY = 'cavecast.v1.unconfirmed';
const TOKEN_PATTERN = /^[\w-]{32,128}$/;
const TOKEN_BYTES = 20;
/** In letters, as lib/letters.js counts them. */
export const MAX_NAME_LENGTH = 20;

/** @param {string | null} key Of localStorage. */
export const saysWhoPlays = (key) => key === TOKEN_KEY || key === NAME_KEY || key === ACCOUNT_KEY;

export class Identity {
  #storage;
  #crypto;
  /** @type {Map<string, string>} what a blocked or full storage refused, kept for this page */
  #unsaved = new Map();

  /**
   * @param {object} [options]
   * @param {() => Pick<Storage, 'getItem' | 'setItem'>} [options.storage] may throw
   * @param {Pick<Crypto, 'getRandomValues'>} [options.crypto]
   */
  constructor({ storage = () => localStorage, crypto = globalThis.crypto } = {}) {
    this.#storage = storage;
    this.#crypto = crypto;
  }

  /** Drawn on first use. */
  get token() {
    const saved = this.#read(TOKEN_KEY);
    if (TOKEN_PATTERN.test(saved)) return saved;
    const token = this.#drawToken();
    this.#write(TOKEN_KEY, token);
    return token;
  }

  /** False with no token, and for one that was drawn before the server could say whether its cookie
   * holds an earlier one. */
  get confirmed() {
    return TOKEN_PATTERN.test(this.#read(TOKEN_KEY)) && !this.#read(UNCONFIRMED_KEY);
  }

  set confirmed(confirmed) {
    this.#write(UNCONFIRMED_KEY, confirmed ? '' : 'yes');
  }

  /** The player's id if they have claimed their name, and otherwise empty. */
  get account() {
    return this.#read(ACCOUNT_KEY);
  }

  set account(id) {
    if (id !== this.account) this.#write(ACCOUNT_KEY, id);
  }

  get claimed() {
    return this.account !== '';
  }

  /** Whether the server has said that it has a name for them, so that others can find them. */
  get hasProfile() {
    return this.#read(PROFILE_KEY) !== '';
  }

  set hasProfile(has) {
    if (has !== this.hasProfile) this.#write(PROFILE_KEY, has ? 'yes' : '');
  }

  /** Empty until one is chosen. */
  get name() {
    return this.#read(NAME_KEY);
  }

  set name(name) {
    this.#write(NAME_KEY, name.trim());
  }

  /**
   * Becomes the player whose token was copied from another browser.
   * @param {string} text
   * @returns {boolean} false if it is no token, and then nothing changes
   */
  importToken(text) {
    const token = text.trim();
    if (!TOKEN_PATTERN.test(token)) return false;
    this.#write(TOKEN_KEY, token);
    this.account = '';
    return true;
  }

  /** Remembers this guest, before signing in as someone else. */
  setAside() {
    this.#write(GUEST_KEY, `${this.token} ${this.name}`);
  }

  /** Becomes the guest who was set aside, or else a new one.
   * @returns {string} Their name, or ''. */
  takeUpGuest() {
    const [token, ...name] = this.#read(GUEST_KEY).split(' ');
    this.#write(GUEST_KEY, '');
    this.#write(TOKEN_KEY, TOKEN_PATTERN.test(token) ? token : this.#drawToken());
    this.account = '';
    return name.join(' ');
  }

  #drawToken() {
    const bytes = this.#crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  }

  /** @param {string} key */
  #read(key) {
    try {
      return this.#unsaved.get(key) ?? this.#storage().getItem(key) ?? '';
    } catch {
      return '';
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  #write(key, value) {
    try {
      this.#storage().setItem(key, value);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}
