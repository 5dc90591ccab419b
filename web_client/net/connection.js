// A room's feed over a WebSocket that looks after itself. See docs/reference/protocol.md.
import { Alarm, systemClock } from '../lib/clock.js';
import { Emitter } from '../lib/emitter.js';
import { Playback } from '../wire/playback.js';
import { VersionError, WireError, readRecords } from '../wire/records.js';
import { View } from '../wire/view.js';
import { Heartbeat } from './heartbeat.js';
import { OutageWatch, probeServer } from './outage.js';
import { RateMeter } from './rate.js';

/** @import { Clock } from '../lib/clock.js' */

/** @typedef {'connecting' | 'live' | 'reconnecting' | 'gone'} ConnectionState */

/**
 * @typedef {object} CloseReason
 * @property {number} code the WebSocket close code
 * @property {string} error the protocol's error code, `version`, `silent` or empty
 * @property {string} message for a person
 */

/**
 * @typedef {object} ConnectionEvents
 * @property {ConnectionState} state
 * @property {{code: string, message: string}} error from the server; `refused` closes nothing
 * @property {any} message every text message, parsed
 * @property {number} ping a new measurement, in ms
 */

/**
 * @typedef {object} ConnectionOptions
 * @property {View} [view]
 * @property {Clock} [clock]
 * @property {Pick<Document, 'baseURI' | 'hidden' | 'addEventListener'>} [page]
 * @property {(url: string) => WebSocket} [openSocket]
 * @property {(baseUri: string) => Promise<boolean>} [probe] whether the server can be reached
 * @property {() => number} [random] from 0 to 1, to spread reconnections
 */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 8000;
/** A socket that lasted this long was sound, so its loss starts the waits afresh. */
const STABLE_MS = 5000;
const RESYNC_EVERY_MS = 2000;
const NORMAL_CLOSE = 1000;
const ABNORMAL_CLOSE = 1006;

/** Closes that trying again would not mend, and what to say if the server gave no message. */
const FINAL_CLOSES = new Map([
  [1003, 'The server refused a message.'],
  [1007, 'The server refused a message.'],
  [1008, 'The server refused a message.'],
  [1009, 'A message was too large.'],
  [4001, 'You joined this room from somewhere else.'],
  [4003, 'You were removed from the room.'],
  [4004, 'This room does not exist, or has closed.'],
  [4009, 'There is no free seat.'],
]);

/**
 * Watches a room, from construction until `close`.
 * @extends {Emitter<ConnectionEvents>}
 */
export class Connection extends Emitter {
  /** @type {ConnectionState} */
  state = 'connecting';
  /** @type {CloseReason | null} why it is reconnecting or gone */
  closeReason = null;
  /** @type {number | null} */
  pingMs = null;

  #url;
  #openSocket;
  #random;
  #playback;
  #heartbeat;
  #received;
  #retry;
  #resync;
  #outage;
  #lifetime = new AbortController();
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{code: string, message: string} | null} the error that explains the coming close */
  #lastError = null;
  #failures = 0;
  #liveSinceMs = Infinity;
  #resyncAskedMs = -Infinity;

  /**
   * @param {string} roomId
   * @param {ConnectionOptions} [options]
   * @param {'watch' | 'play'} [role]
   */
  constructor(roomId, options = {}, role = 'watch') {
    super();
    const { view = new View(), clock = systemClock, page = document } = options;
    const url = new URL(`ws/${role}/${encodeURIComponent(roomId)}`, page.baseURI);
    this.view = view;
    this.#url = url.href.replace(/^http/, 'ws');
    /** @protected */
    this.clock = clock;
    /** @protected */
    this.page = page;
    this.#openSocket = options.openSocket ?? ((/** @type {string} */ to) => new WebSocket(to));
    this.#random = options.random ?? Math.random;
    this.#playback = new Playback({ apply: (record) => this.apply(record) }, clock);
    this.#received = new RateMeter(clock);
    this.#retry = new Alarm(clock, () => this.#connect());
    const { probe = probeServer } = options;
    this.#outage = new OutageWatch(
      clock,
      () => probe(page.baseURI),
      () => this.#retryNow(),
    );
    this.#resync = new Alarm(clock, () => {
      this.#resyncAskedMs = clock.now();
      this.send({ type: 'resync' });
      this.#askForSnapshot(); // again, unless one comes first
    });
    this.#heartbeat = new Heartbeat(clock, {
      steady: role === 'play',
      ping: (id) => this.send({ type: 'ping', id }),
      onSilence: () => this.#lose(ABNORMAL_CLOSE, 'silent'),
    });

    const { signal } = this.#lifetime;
    const bufferIfSeen = () => this.#playback.setBuffered(role === 'watch' && !page.hidden);
    const onVisibility = () => {
      bufferIfSeen();
      if (!page.hidden) this.#wake();
    };
    page.addEventListener('visibilitychange', onVisibility, { signal });
    const subscriptions = [
      view.on('desync', () => this.#askForSnapshot()),
      view.on('reset', () => this.#resync.clear()),
    ];
    for (const stop of subscriptions) signal.addEventListener('abort', stop);
    bufferIfSeen();
    this.#connect();
  }

  /** The room time now on show. */
  get roomTimeMs() {
    return this.#playback.roomTimeMs;
  }

  get bufferMs() {
    return this.#playback.bufferMs;
  }

  get bytesPerSecond() {
    return this.#received.perSecond;
  }

  /**
   * @param {{type: string} & Record<string, unknown>} message
   * @returns {boolean} false if there is no open socket; nothing is kept for later
   */
  send(message) {
    const socket = this.#socket;
    if (!socket || socket.readyState !== socket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  close() {
    this.#finish({ code: NORMAL_CLOSE, error: '', message: 'The connection was closed.' });
  }

  /**
   * Runs when a socket opens, before anything else is sent on it.
   * @protected
   */
  greet() {}

  /**
   * @protected
   * @param {import('../wire/records.js').WireRecord} record whose time has come
   */
  apply(record) {
    this.view.apply(record);
  }

  #connect() {
    const socket = this.#openSocket(this.#url);
    this.#retry.clear();
    this.#socket = socket;
    this.#lastError = null;
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => this.greet();
    socket.onmessage = ({ data }) => this.#onMessage(data);
    socket.onerror = () => {}; // a close always follows
    socket.onclose = ({ code }) => this.#lose(code);
    this.#heartbeat.start();
  }

  /** A locked screen stops timers and can kill a socket unseen, so check on it straight away. */
  #wake() {
    if (!this.#socket) this.#connect();
    else if (this.state === 'live') this.#heartbeat.probe();
  }

  /** A socket that began to connect during the outage may hang on for seconds, so it is replaced. */
  #retryNow() {
    if (this.#socket && this.#socket.readyState === this.#socket.OPEN) return;
    this.#dropSocket();
    this.#connect();
  }

  /** @param {string | ArrayBuffer} data */
  #onMessage(data) {
    this.#heartbeat.heard();
    this.#received.add(typeof data === 'string' ? data.length : data.byteLength);
    if (typeof data === 'string') this.#onText(JSON.parse(data));
    else this.#onRecords(new Uint8Array(data));
  }

  /** @param {any} message */
  #onText(message) {
    if (message.type === 'pong') this.#onPong(message.id);
    if (message.type === 'error') {
      if (message.code !== 'refused') this.#lastError = message;
      this.emit('error', message);
    }
    this.emit('message', message);
  }

  /** @param {number} id */
  #onPong(id) {
    const pingMs = this.#heartbeat.roundTripMs(id);
    if (pingMs === null) return;
    this.pingMs = pingMs;
    this.emit('ping', pingMs);
  }

  /** @param {Uint8Array} bytes */
  #onRecords(bytes) {
    try {
      this.#playback.receive(readRecords(bytes));
    } catch (error) {
      if (!(error instanceof WireError)) throw error;
      if (error instanceof VersionError) {
        this.#finish({ code: NORMAL_CLOSE, error: 'version', message: error.message });
      } else {
        this.#askForSnapshot();
      }
      return;
    }
    if (this.state === 'live' || !this.#socket) return;
    this.#playback.flush(); // the first snapshot is shown at once
    this.#liveSinceMs = this.clock.now();
    this.#heartbeat.probe();
    this.#outage.stop();
    this.#setState('live', null);
  }

  #askForSnapshot() {
    this.#resync.set(this.#resyncAskedMs + RESYNC_EVERY_MS - this.clock.now());
  }

  /**
   * @param {number} code
   * @param {string} [error]
   */
  #lose(code, error = this.#lastError?.code ?? '') {
    const message =
      this.#lastError?.message ?? FINAL_CLOSES.get(code) ?? 'The connection was lost.';
    if (FINAL_CLOSES.has(code)) return this.#finish({ code, error, message });
    if (this.clock.now() - this.#liveSinceMs >= STABLE_MS) this.#failures = 0;
    this.#liveSinceMs = Infinity;
    this.#dropSocket();
    const longestMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retry.set((longestMs * (1 + this.#random())) / 2);
    if (this.state === 'live') this.#outage.start();
    this.#setState('reconnecting', { code, error, message });
  }

  /** @param {CloseReason} reason */
  #finish(reason) {
    if (this.#lifetime.signal.aborted) return;
    this.#lifetime.abort();
    this.#outage.stop();
    this.#retry.clear();
    this.#dropSocket();
    this.#setState('gone', reason);
  }

  #dropSocket() {
    const socket = this.#socket;
    this.#socket = null;
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close(NORMAL_CLOSE);
    }
    this.#playback.flush();
    this.#heartbeat.stop();
    this.#resync.clear();
    this.pingMs = null;
  }

  /**
   * @param {ConnectionState} state
   * @param {CloseReason | null} reason
   */
  #setState(state, reason) {
    if (this.state === 'gone') return; // a listener of the view may have closed it just now
    this.state = state;
    this.closeReason = reason;
    this.emit('state', state);
  }
}
