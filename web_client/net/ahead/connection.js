// A seat whose player does not feel the ping: it asks for forecasts, and plays each round ahead of
// the server. See docs/reference/protocol.md.
import { FORECAST_KIND, readForecast } from '../../wire/forecast.js';
import { Kind } from '../../wire/records.js';
import { PlayConnection } from '../play.js';
import { Lead } from './lead.js';
import { Turns } from './turns.js';

/** @import { Forecast } from '../../wire/forecast.js' */
/** @import { WireRecord } from '../../wire/records.js' */
/** @import { ConnectionOptions } from '../connection.js' */
/** @import { Credentials } from '../play.js' */
/** @import { AheadStats, InputSource } from './turns.js' */

/** Stands in for the ping until one has been measured. */
const LIKELY_PING_MS = 100;
const FIRST_MARGIN_MS = 30;
/** A pause that has not been granted this long after it should have been was refused. */
const PAUSE_PATIENCE_MS = 250;

export class AheadConnection extends PlayConnection {
  /** @type {InputSource | undefined} Whoever reads the controls sets it. */
  inputs;
  /** @type {AheadStats} */
  ahead = {
    leadMs: 0,
    depth: 0,
    turns: 0,
    lateTurns: 0,
    feltMs: 0,
    corrections: { any: 0, own: 0 },
  };

  /** @type {Turns | null} */
  #turns = null;
  /** @type {Lead | null} */
  #lead = null;

  /**
   * @param {string} roomId
   * @param {Credentials} credentials
   * @param {ConnectionOptions} [options]
   */
  constructor(roomId, credentials, options) {
    super(roomId, credentials, options);
    this.on('state', (state) => {
      if (state === 'live') return;
      this.#turns?.drop();
      this.#lead = null;
    });
  }

  /** Ghosts and timers keep step with the picture. */
  get roomTimeMs() {
    return super.roomTimeMs + (this.#turns?.aheadMs ?? 0);
  }

  /** @type {PlayConnection['send']} */
  send(message) {
    if (message.type === 'pause') {
      this.#turns?.hold(message.paused ? this.ahead.leadMs + PAUSE_PATIENCE_MS : 0);
    }
    return super.send(message);
  }

  /** @protected */
  greet() {
    super.greet();
    this.send({ type: 'forecasts' });
  }

  /**
   * @protected
   * @param {WireRecord} record
   */
  apply(record) {
    const { kind } = record;
    if (kind === FORECAST_KIND) return this.#follow(readForecast(record));
    if (kind === Kind.RESET || kind === Kind.BOARDS) this.#turns?.stop();
    const isTick = kind === Kind.KEYFRAME || kind === Kind.DELTA;
    if (!(isTick && this.#turns?.take(record))) super.apply(record);
    if (kind !== Kind.DOCUMENT) return;
    const room = this.view.documents.get('room');
    if (room?.phase !== 'playing') this.#turns?.stop();
    else if (room.paused) this.#turns?.pause();
  }

  /** @param {Forecast} forecast */
  #follow(forecast) {
    const room = this.view.documents.get('room');
    if (room?.round !== forecast.round || room.phase !== 'playing' || room.paused) return;
    const feedMs = forecast.timeMs - this.clock.now();
    if (!this.#lead?.isAheadOf(feedMs)) {
      this.#lead = new Lead(feedMs, (this.pingMs ?? LIKELY_PING_MS) + FIRST_MARGIN_MS);
    }
    if (this.#turns?.round !== forecast.round) {
      const player = {
        view: this.view,
        clock: this.clock,
        stats: this.ahead,
        source: () => this.inputs,
        isHidden: () => this.page.hidden,
        send: this.send.bind(this),
      };
      this.#turns = new Turns(player, forecast);
      // After a rewind, the press that sets the game going is its first move.
      if (!room.practice) this.inputs?.forgetTaps();
    }
    this.#turns.follow(forecast, this.#lead);
  }
}
