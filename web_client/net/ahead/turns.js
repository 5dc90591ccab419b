// Plays one round ahead of the server: at each turn's moment it reads the controls, sends that
// input with the turn's number, and shows its outcome from the latest forecast. The turns go on
// when a forecast lacks an outcome; the picture then waits, and catches up.
import { Alarm } from '../../lib/clock.js';
import { BoardAhead } from './board_ahead.js';
import { HeardCues } from './heard_cues.js';
import { STEERING_RATE } from './lead.js';
import { MinerAhead } from './miner_ahead.js';
import { STILL, TurnLog } from './turn_log.js';

/** @import { Clock } from '../../lib/clock.js' */
/** @import { Forecast } from '../../wire/forecast.js' */
/** @import { WireRecord } from '../../wire/records.js' */
/** @import { View } from '../../wire/view.js' */
/** @import { Corrections } from './board_ahead.js' */
/** @import { Lead } from './lead.js' */
/** @import { TurnInput } from './turn_log.js' */

/**
 * A game's controls, read once a turn.
 * @typedef {object} InputSource
 * @property {(moment: {turn: number, nextMs: number, diagonals: boolean}) => TurnInput} take
 *   `nextMs` is the earliest time at which it will be read again.
 * @property {() => void} forgetTaps
 *
 * @typedef {object} AheadStats
 * @property {number} leadMs how far the turns are ahead of the feed as it arrives
 * @property {number} depth of the latest forecast
 * @property {number} turns
 * @property {number} lateTurns whose outcome was not there to be shown
 * @property {number} feltMs how long the picture has lately trailed the turns
 * @property {Corrections} corrections
 *
 * @typedef {object} Player
 * @property {View} view
 * @property {Clock} clock
 * @property {AheadStats} stats
 * @property {() => InputSource | undefined} source
 * @property {() => boolean} isHidden
 * @property {(message: {type: string} & Record<string, unknown>) => void} send
 */

/** An input that says nothing new is sent this often, to time the trip and ask for forecasts. */
const REPORT_EVERY_MS = 200;
/** With no forecast for this long the turns stop, and presses wait in the controls. */
const PATIENCE_MS = 1500;
/** A timer that fires up to this late counts as jitter, and so widens the margin. */
const TIMER_JITTER_MS = 25;
/** A press that was lost with a socket is made again, unless the player has had time to give it up. */
const RESEND_WITHIN_MS = 5000;
/** Whatever a board asks for, as on the server. */
const SHORTEST_TURN_MS = 10;
const FELT_WEIGHT = 0.05;

export class Turns {
  round;
  #player;
  #log;
  #alarm;
  #cues = new HeardCues();
  /** @type {{forecast: Forecast, arrivedMs: number, lead: Lead} | null} Null while none runs. */
  #latest = null;
  /** @type {BoardAhead | MinerAhead | null} */
  #ahead = null;
  #heardTurn;
  #timedTurn = 0;
  #reportedMs = -Infinity;
  #heldUntilMs = -Infinity;
  #newSocket = false;
  /** @type {TurnInput[]} */
  #lostPresses = [];

  /**
   * @param {Player} player
   * @param {Forecast} first of the round
   */
  constructor(player, { round, turn, heardTurn }) {
    this.round = round;
    this.#player = player;
    this.#log = new TurnLog(Math.max(turn, heardTurn));
    this.#heardTurn = heardTurn;
    this.#alarm = new Alarm(player.clock, () => this.#run(TIMER_JITTER_MS));
  }

  /** How far the picture's time is ahead of the feed's. */
  get aheadMs() {
    const { leadMs, feltMs } = this.#player.stats;
    return this.#latest && this.#ahead instanceof BoardAhead ? Math.max(0, leadMs - feltMs) : 0;
  }

  /** @param {WireRecord} record A tick of any board. False if it is left for the View. */
  take(record) {
    return this.#ahead?.take(record) ?? false;
  }

  /** @type {(forecast: Forecast, lead: Lead) => void} */
  follow(forecast, lead) {
    const { view, clock, stats } = this.#player;
    if (!this.#ahead && view.boards[forecast.board]?.tick === forecast.tick) {
      this.#ahead = forecast.minerOnly
        ? new MinerAhead(view, forecast)
        : new BoardAhead(view, forecast, this.#cues, stats.corrections);
    }
    if (!this.#ahead?.follow(forecast)) return;
    if (this.#newSocket) this.#startAfresh(forecast);
    const arrivedMs = clock.now();
    const sentMs = this.#log.readMs(forecast.heardTurn);
    if (sentMs !== undefined && forecast.heardTurn > this.#heardTurn) {
      lead.sample(forecast.heardMs - sentMs);
    }
    this.#heardTurn = forecast.heardTurn;
    this.#latest = { forecast, arrivedMs, lead };
    stats.depth = forecast.common.length;
    const leadMs = lead.offsetMs - (forecast.timeMs - arrivedMs);
    stats.leadMs += (leadMs - stats.leadMs) * (stats.leadMs ? FELT_WEIGHT : 1);
    this.#run(0);
  }

  /** @param {number} durationMs The player has asked for a pause, which will stop the server here. */
  hold(durationMs) {
    this.#standStill();
    this.#heldUntilMs = this.#player.clock.now() + durationMs;
  }

  /** The game is paused. The picture stays where it is, and the server keeps its inputs. */
  pause() {
    this.#standStill();
    this.#alarm.clear();
    this.#latest = null;
    this.#heldUntilMs = -Infinity;
  }

  /** Goes back to the confirmed board, until another forecast comes. */
  stop() {
    this.#alarm.clear();
    this.#ahead?.stop();
    this.#ahead = this.#latest = null;
  }

  /** The socket is gone, and the server has let go of the keys. */
  drop() {
    this.stop();
    this.#newSocket = true;
  }

  /** Or the server would go on with a run, whatever the keys do while they are not read. */
  #standStill() {
    if (this.#latest && this.#log.isNews(STILL)) this.#play(STILL, this.#player.clock.now());
  }

  /** @param {Forecast} forecast The first on a new socket. */
  #startAfresh({ turn, heardTurn }) {
    // A server that has restarted no longer knows which presses it heard.
    const presses = heardTurn < this.#heardTurn ? [] : this.#log.unheardPresses(heardTurn);
    const sinceMs = this.#player.clock.now() - RESEND_WITHIN_MS;
    if (this.#reportedMs < sinceMs) this.#player.source()?.forgetTaps();
    this.#lostPresses = presses
      .filter(([, { readMs = 0 }]) => readMs > sinceMs)
      .map(([, { input }]) => ({ ...input, held: false }));
    this.#log = new TurnLog(Math.max(turn, heardTurn));
    this.#newSocket = false;
  }

  /** @param {number} turn */
  #lengthMs(turn) {
    return Math.max(SHORTEST_TURN_MS, this.#ahead?.lengthMs(turn) ?? 0);
  }

  /** @param {number} turn When its input is to be read. */
  #momentMs(turn) {
    if (!this.#latest || !this.#ahead) return Infinity;
    const { forecast, lead } = this.#latest;
    if (turn <= forecast.turn) return -Infinity;
    let dueMs = forecast.dueMs;
    for (let later = forecast.turn + 2; later <= turn; later++) dueMs += this.#lengthMs(later);
    return dueMs - lead.offsetMs;
  }

  /** @param {number} jitterMs how much of any lateness is the timer's */
  #run(jitterMs) {
    const [log, nowMs] = [this.#log, this.#player.clock.now()];
    if (!this.#latest || nowMs < this.#heldUntilMs) return;
    const { forecast, arrivedMs } = this.#latest;
    const nextArrivalMs = arrivedMs + forecast.dueMs - forecast.timeMs;
    if (nowMs > nextArrivalMs + PATIENCE_MS) return this.#standStill();
    this.#ahead?.show(log);
    // Turns that have gone by unread are played as the server plays them.
    while (log.turn < forecast.turn || this.#momentMs(log.turn + 2) <= nowMs) {
      log.add({ input: log.repeat });
    }
    const momentMs = this.#momentMs(log.turn + 1);
    if (momentMs <= nowMs) this.#takeTurn(Math.max(momentMs, nowMs - jitterMs));
    else this.#ahead?.show(log);
    this.#noteDelay(nowMs);
    if (this.#latest) this.#alarm.set(this.#momentMs(log.turn + 1) - this.#player.clock.now());
  }

  /** @param {number} nowMs */
  #noteDelay(nowMs) {
    const turn = this.#ahead?.turn ?? 0;
    const readMs = this.#log.readMs(turn);
    if (turn <= this.#timedTurn || readMs === undefined) return;
    this.#timedTurn = turn;
    const { stats } = this.#player;
    // Within a timer's jitter it is the page that is slow, and not the ping.
    const delayMs = nowMs - readMs > TIMER_JITTER_MS ? nowMs - readMs : 0;
    stats.feltMs += (delayMs - stats.feltMs) * FELT_WEIGHT;
  }

  /** @param {number} sentMs */
  #takeTurn(sentMs) {
    if (!this.#latest || !this.#ahead) return;
    const [log, ahead, { forecast, lead }] = [this.#log, this.#ahead, this.#latest];
    const { stats } = this.#player;
    const lengthMs = this.#lengthMs(log.turn + 2);
    const nextMs = this.#momentMs(log.turn + 2) - lengthMs * STEERING_RATE;
    const moment = { turn: log.turn + 1, nextMs, diagonals: forecast.diagonals };
    this.#play(this.#lostPresses.shift() ?? this.#player.source()?.take(moment) ?? STILL, sentMs);
    lead.steer(lengthMs);
    ahead.show(log);
    stats.turns++;
    stats.lateTurns += Number(log.turn > ahead.turn);
  }

  /** @type {(input: TurnInput, sentMs: number) => void} */
  #play(input, sentMs) {
    const due = sentMs - this.#reportedMs >= REPORT_EVERY_MS && !this.#player.isHidden();
    const sends = due || this.#log.isNews(input);
    this.#log.add({ input, readMs: sentMs });
    if (sends) this.#send(this.#log.turn, input);
  }

  /** @type {(turn: number, input: TurnInput) => void} */
  #send(turn, input) {
    if (!this.#latest) return;
    const { forecast, arrivedMs } = this.#latest;
    this.#reportedMs = this.#player.clock.now();
    const receipt = { seen: forecast.turn, waited: Math.round(this.#reportedMs - arrivedMs) };
    this.#player.send({ type: 'input', round: this.round, turn, ...input, ...receipt });
  }
}
