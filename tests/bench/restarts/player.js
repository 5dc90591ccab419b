// A player who plays at random for ever, and remembers what they saw, to judge each restart by it.
import { createHash, randomInt } from 'node:crypto';
import { play } from '../../support/client.js';

const ACT_EVERY_MS = 130;
/** A game whose last tick is older was not running. */
const RUNNING_MS = 300;
const KEYS = ['up', 'down', 'left', 'right', 'right'];
const [FLOOR_COUNTER, PORTAL_KIND, START_PORTAL] = [1, 12, 0];
const EXPEDITION_TICKS = 60;

const hashOf = ({ tick, cells, counters, actors }) =>
  createHash('md5')
    .update(cells)
    .update(JSON.stringify([tick, counters, actors]))
    .digest('hex');

export class Player {
  /** The rounds whose end was shown, and not taken back by a crash. */
  endedRounds = new Set();
  /** Their own board at each tick since the last restart, as `{round, hash, at}`. */
  #moments = [];
  #killedAt = null;
  #floorTicks = 0;
  #timer;

  /** `who` is `{token, name, bot}`. */
  static async sit(site, roomId, who) {
    return new Player(site, await play(site.server, roomId, who), who);
  }

  constructor(site, client, who) {
    Object.assign(this, { site, client, who });
    this.#noteBoard(this.#board);
    client.view.on('delta', ({ board }) => this.#noteBoard(board));
    client.view.on('keyframe', ({ board }) => this.#noteBoard(board));
    client.view.on('document', ({ topic, value }) => topic === 'room' && this.#noteRoom(value));
    client.on('state', (state) => state === 'live' && this.#judgeRestart());
  }

  begin() {
    this.#timer = setInterval(() => this.client.state === 'live' && this.#act(), ACT_EVERY_MS);
  }

  /** A kill before the player is back takes nothing more from them. */
  noteKill(at) {
    this.#killedAt ??= at;
  }

  close() {
    clearInterval(this.#timer);
    this.client.close();
  }

  get #seat() {
    return this.client.room?.seats.find(({ seat }) => seat === this.client.seat);
  }

  get #board() {
    return this.client.view.boards[this.#seat?.board];
  }

  #noteBoard(board) {
    if (!board || board !== this.#board || this.client.state !== 'live') return;
    const { round } = this.client.room;
    this.#moments.push({ round, hash: hashOf(board), at: performance.now() });
  }

  /** The document that numbers a new round comes after its keyframes. */
  #noteRoom(room) {
    if (room?.round !== this.#moments.at(-1)?.round) this.#noteBoard(this.#board);
    if (room?.phase === 'result' && room.match) this.endedRounds.add(room.round);
    if (room?.match?.saved === 'yes') this.site.acknowledged.set(room.match.id, this.client.player);
  }

  /** The game is held until its players are back, so the first snapshot shows what was restored. */
  #judgeRestart() {
    if (this.#killedAt === null) return;
    const { round, phase } = this.client.room;
    const firstLost = this.#moments[this.#countMomentsKept()];
    const wasRunning = this.#killedAt - this.#moments.at(-1)?.at < RUNNING_MS;
    if (firstLost || wasRunning) {
      this.site.tally.lostMs.push(firstLost ? Math.max(0, this.#killedAt - firstLost.at) : 0);
    }
    for (const ended of this.endedRounds) {
      if (ended > round || (ended === round && phase !== 'result')) this.endedRounds.delete(ended);
    }
    this.#moments = [];
    this.#killedAt = null;
    this.#noteBoard(this.#board);
  }

  #countMomentsKept() {
    const { round } = this.client.room;
    const moments = this.#moments;
    const earlier = moments.filter((moment) => moment.round < round).length;
    if (!this.#board || earlier === moments.length) return earlier;
    const hash = hashOf(this.#board);
    const same = moments.findLastIndex((moment) => moment.round === round && moment.hash === hash);
    const where = `${this.who.name}, round ${round}, tick ${this.#board.tick}`;
    this.site.tally.expect('boards', same >= 0, `a board that was never seen: ${where}`);
    return same >= 0 ? same + 1 : moments.length;
  }

  #act() {
    const { client } = this;
    const { phase, paused, resume, mode, tournament } = client.room;
    const isAlone = mode === 'solo' || mode === 'expedition';
    if (phase === 'playing' && !paused) {
      if (mode === 'expedition') this.#explore();
      else this.#tap(KEYS[randomInt(KEYS.length)]);
    } else if (isAlone && phase === 'over') {
      client.send({ type: 'retry' });
    } else if (isAlone && paused && !resume) {
      client.send({ type: 'pause', paused: false });
    } else if (!isAlone && !tournament && phase !== 'playing' && !this.#seat.ready) {
      client.send({ type: 'ready', ready: true });
    }
  }

  #tap(key) {
    this.client.key(key, 'pressed');
    this.client.key(key, 'released');
  }

  /** Walks out of the camp, fights a little, and gives up, which makes a result. */
  #explore() {
    const { client } = this;
    const { actors, counters } = this.#board;
    if (counters[FLOOR_COUNTER] === 0) {
      const portal = actors.find((it) => it.kind === PORTAL_KIND && it.facing === START_PORTAL);
      const turns = portal && Math.atan2(portal.x - actors[0].x, actors[0].y - portal.y) / Math.PI;
      const direction = portal ? 1 + ((Math.round(turns * 4) + 8) % 8) : 0;
      client.sendInSequence({ type: 'steer', direction });
      this.#floorTicks = this.#board.tick;
    } else if (Math.abs(this.#board.tick - this.#floorTicks) > EXPEDITION_TICKS) {
      client.send({ type: 'retry' });
    } else {
      client.sendInSequence({ type: 'steer', direction: randomInt(9) });
      client.sendInSequence({ type: 'throw', aim: randomInt(256) });
    }
  }
}
