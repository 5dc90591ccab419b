// A connection that holds a seat. After a drop it joins again with the same token, which takes the
// seat back.
import { Connection } from './connection.js';

/** @import { ConnectionOptions } from './connection.js' */

/** @typedef {'up' | 'down' | 'left' | 'right' | 'grab' | 'give_up'} Key */
/** @typedef {'pressed' | 'held' | 'released'} KeyState */
/** @typedef {{token: string, name: string, bot?: boolean}} Credentials */

export class PlayConnection extends Connection {
  /** @type {number | null} set before the state is first `live` */
  seat = null;
  /** @type {string | null} the public id */
  player = null;

  #credentials;
  #seq = 0;

  /**
   * @param {string} roomId
   * @param {Credentials} credentials
   * @param {ConnectionOptions} [options]
   */
  constructor(roomId, credentials, options) {
    super(roomId, options, 'play');
    this.#credentials = credentials;
    this.on('ping', (ms) => this.send({ type: 'latency', ms }));
    this.on('message', (message) => {
      if (message.type !== 'seat') return;
      this.seat = message.seat;
      this.player = message.player;
    });
  }

  /**
   * Does nothing without an open socket, since the server has then released every key.
   * @param {Key} key
   * @param {KeyState} state
   */
  key(key, state) {
    this.sendInSequence({ type: 'key', key, state });
  }

  releaseAll() {
    this.sendInSequence({ type: 'release' });
  }

  /** Gives up the seat, which `close` alone keeps for a while. */
  leave() {
    this.send({ type: 'leave' });
    this.close();
  }

  /** @protected */
  greet() {
    const { token, name, bot = false } = this.#credentials;
    this.#seq = 0;
    this.send({ type: 'join', token, name, bot });
  }

  /** @param {{type: string} & Record<string, unknown>} message */
  sendInSequence(message) {
    this.send({ ...message, seq: ++this.#seq });
  }
}
