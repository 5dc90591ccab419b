// Lost games in the caves of pockets.bd, and attempts to save them.
import { apiOf } from './client.js';
import { Route, finish, hatched, openRoom, sit, tap } from './pockets.js';
import { createTournament, until } from './tournament.js';

/** Digs under the loose boulder, and steps down into its way. */
export const UNDER_THE_BOULDER = 'r d';

/** Resolves with the id of the match. */
export async function loseAlone(t, server, who) {
  const client = await sit(t, server, (await openRoom(server, who, {})).id, who);
  const { id } = await finish(client, UNDER_THE_BOULDER);
  client.close();
  return id;
}

/** A tournament whose one game, of Ada and Grace, has just ended. Both stood still at first. */
export async function playLostGame(t, server, settings, options = {}) {
  const { idleMs = 1500, routes = [Route.SECOND_CAVE, Route.SECOND_CAVE] } = options;
  const caves = [{ set: 'pockets', cave: 2 }];
  const event = await createTournament(server, { caves, ...settings });
  const { added } = await event.post('/entrants', { names: 'Ada\nGrace' });
  await event.post('/start');
  const { room } = await until(async () => (await event.get('/me', added[0].token)).game);
  const seats = await Promise.all(added.map(({ token }) => sit(t, server, room, { token })));
  await hatched(seats[0]);
  // Starts in a shared cave are drawn by lot. The first route is for whoever stands lower.
  const [one, other] = seats[0].view.boards[0].actors;
  const [first, second] = other?.y > one.y ? seats.reverse() : seats;
  await first.waitFor(({ view, room }) => view.timeMs - room.started_ms > idleMs);
  tap(first, routes[0]);
  await first.waitFor(({ view }) => view.documents.get('standings').items[0].status === 'exited');
  tap(second, routes[1]);
  await until(async () => (await event.live()).state === 'finished');
  return event;
}

/** Takes a seat in a new room. */
export async function openRescue(t, server, match, who) {
  const { id } = await apiOf(server, who.token).post(`api/matches/${match}/rescues`);
  return sit(t, server, id, who);
}

/** Retries, plays `route`, and resolves with the result once the store has it. */
export async function attempt(client, route) {
  const before = await client.waitFor(({ room }) => room?.rescue.attempt);
  client.send({ type: 'retry' });
  await client.waitFor(({ room }) => room.rescue.attempt > before);
  await hatched(client);
  tap(client, route);
  return client.waitFor(
    ({ room: { rescue } }) => rescue.stored?.saved !== 'pending' && rescue.result,
  );
}
