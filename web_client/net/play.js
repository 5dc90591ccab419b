// A connection that holds a seat. After a drop it joins again with the same token, which takes the
// seat back.
import { Connection } from './connection.js';

/** @import { ConnectionOptions } from './connection.js' */

/** @typedef {{token: string, name: string, bot?: boolean, miner?: string}} Credentials */

export class PlayConnection extends Connection {
  /** @type {number | null} set before the state is first `live` */
  seat = null;
  /** @type {string | null} the public id */
  player = null;

  #credentials;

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

  /** Gives up the seat, which `close` alone keeps for a while. */
  leave() {
    this.send({ type: 'leave' });
    this.close();
  }

  /** @protected */
  greet() {
    const { token, name, bot = false, miner } = this.#credentials;
    this.send({ type: 'join', token, name, bot, miner: miner || undefined });
  }
}
