// One server with every kind of game running on it, and viewers.
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { apiOf, watch } from '../../support/client.js';
import { newPlayer } from '../../support/pockets.js';
import { startServer } from '../../support/server.js';
import { createTournament, until } from '../../support/tournament.js';
import { Player } from './player.js';

const CAVES = fileURLToPath(new URL('caves.bd', import.meta.url));
const BRIEF = { set: 'restarts', cave: 1 };
const ENDLESS = { set: 'restarts', cave: 2 };
const CALL_POLL_MS = 250;

const ROOMS = [
  { name: 'solo', fields: { mode: 'solo', ...BRIEF } },
  { name: 'long solo', fields: { mode: 'solo', ...ENDLESS } },
  { name: 'campaign', fields: { mode: 'solo', set: 'campaign' } },
  { name: 'speedrun', fields: { mode: 'solo', speedrun: true, ...BRIEF } },
  { name: 'remote bot', fields: { mode: 'solo', ...BRIEF }, bot: true },
  { name: 'expedition', fields: { mode: 'expedition' } },
  { name: 'race', fields: { mode: 'race', ...BRIEF }, people: 3 },
  { name: 'bot race', fields: { mode: 'race', set: 'races' }, ownBots: 2 },
  { name: 'coop', fields: { mode: 'coop', ...BRIEF }, people: 2 },
  { name: 'versus', fields: { mode: 'versus', ...BRIEF }, people: 2, ownBots: 1 },
];

export const seatsOf = (room) =>
  JSON.stringify(room.seats.map(({ seat, name, player, bot }) => [seat, name, player, bot]));

export class Site {
  /** `{name, id, token, seats, players}`, for all but the tournaments' games. */
  rooms = [];
  viewers = [];
  /** By token, those who have a seat in a tournament's game. */
  entrants = new Map();
  /** The player who was told of each saved match, by its id. */
  acknowledged = new Map();
  /** In ms since 1970, like a tournament's log. */
  killTimes = [];
  #following = [];
  #closed = false;

  constructor(tally) {
    this.tally = tally;
  }

  get players() {
    return [...this.rooms.flatMap((room) => room.players), ...this.entrants.values()];
  }

  async open() {
    this.server = await startServer({ args: ['--caves', CAVES] });
    for (const kind of ROOMS) await this.#openRoom(kind);
    this.cup = await this.#openTournament('cup', { format: 'round_robin', best_of: 9 }, BRIEF, 4);
    this.heldCup = await this.#openTournament('held', {}, ENDLESS, 2);
    const held = await until(() => this.players.find(({ who }) => who.name === 'held 1')?.client);
    await held.waitFor(({ view }) => view.boards[0]?.tick > 10);
    await this.heldCup.post('/pause');
    this.heldViewer = await watch(this.server, `t-${this.heldCup.id}-g1`);
    await this.heldViewer.waitFor(({ room }) => room?.paused);
    this.heldTick = this.heldViewer.view.boards[0].tick;
    this.viewers.push(this.heldViewer);
    for (const id of ['tv', `t-${this.cup.id}`, ...this.rooms.map((room) => room.id)]) {
      this.viewers.push(await watch(this.server, id));
    }
  }

  async #openRoom({ name, fields, bot, people = 1, ownBots = 0 }) {
    const all = Array.from({ length: people }, (_, n) => ({
      ...newPlayer(`${name} ${n + 1}`),
      bot,
    }));
    const { token } = all[0];
    const capacity = people + ownBots > 1 ? people + ownBots : undefined;
    const { id } = await apiOf(this.server, token).post('api/rooms', { ...fields, capacity });
    const room = { name, id, token, players: [] };
    this.rooms.push(room);
    for (const who of all) room.players.push(await Player.sit(this, id, who));
    const owner = room.players[0].client;
    for (let n = 0; n < ownBots; n++) owner.send({ type: 'add_bot', strength: 'hard' });
    await owner.waitFor(() => owner.room.seats.length === people + ownBots);
    room.seats = seatsOf(owner.room);
    for (const player of room.players) player.begin();
  }

  /** Two people enter, and the server's bots fill the field. */
  async #openTournament(name, settings, cave, players) {
    const event = await createTournament(this.server, { name, caves: [cave], ...settings });
    for (const who of [newPlayer(`${name} 1`), newPlayer(`${name} 2`)]) {
      await event.post('/me', { name: who.name }, who.token);
      this.#following.push(this.#followCalls(event, who));
    }
    if (players > 2) await event.post('/bots', { players });
    await event.post('/start');
    return event;
  }

  /** Joins each game once. From then on the socket has to look after itself. */
  async #followCalls(event, who) {
    for (let joined = null; !this.#closed; await sleep(CALL_POLL_MS)) {
      const me = await event.get('/me', who.token).catch(() => null); // fails during a restart
      if (!me?.game || me.game.room === joined) continue;
      joined = me.game.room;
      this.entrants.get(who.token)?.close();
      this.entrants.delete(who.token);
      const player = await Player.sit(this, joined, who);
      this.entrants.set(who.token, player);
      player.begin();
    }
  }

  /** Seats are kept, so no game ends by this. */
  async closeSockets() {
    this.#closed = true;
    await Promise.allSettled(this.#following);
    for (const client of [...this.players, ...this.viewers]) client.close();
  }
}
